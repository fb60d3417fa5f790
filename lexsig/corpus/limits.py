"""How large a corpus may be."""

MOST_SPELLINGS = 2**30  # a token's code is twice its spelling's number, plus 1 before white space, in 31 bits
MOST_DOCUMENTS = 2**31 - 1
MOST_TOKENS = 2**32 - 1  # the most rows that polars can index
MOST_UNBROKEN_BYTES = 2**30  # with no white space, or in an annotated file no line end


def check_size(*, spellings: int = 0, documents: int = 0, tokens: int = 0, unbroken_bytes: int = 0) -> None:
    """Refuse a corpus as soon as it is known to be too large."""
    if unbroken_bytes > MOST_UNBROKEN_BYTES:
        raise ValueError(f"over {MOST_UNBROKEN_BYTES:,} bytes run on without a break, so this is hardly text")
    for size, limit, name in [
        (spellings, MOST_SPELLINGS, "distinct spellings"),
        (documents, MOST_DOCUMENTS, "documents"),
        (tokens, MOST_TOKENS, "tokens"),
    ]:
        if size > limit:
            raise ValueError(f"a corpus may have at most {limit:,} {name}; count its parts apart, or use a Dask frame")
