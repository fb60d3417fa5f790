"""How large a corpus may be."""

MOST_SPELLINGS = 2**30  # a token's code is twice its spelling's number, plus 1 before white space, in 31 bits
MOST_DOCUMENTS = 2**31 - 1
MOST_TOKENS = 2**32 - 1  # the most rows that polars can index
MOST_UNBROKEN_BYTES = 2**30  # in a file with no white space, a line of an annotated file, or a string


def check_size(*, spellings: int = 0, documents: int = 0, tokens: int = 0, unbroken_bytes: int = 0) -> None:
    """Refuse a corpus as soon as it is known to be too large."""
    if unbroken_bytes > MOST_UNBROKEN_BYTES:
        raise ValueError(f"over {MOST_UNBROKEN_BYTES:,} bytes come without a break; cut them into lines or texts")
    for size, limit, name in [
        (spellings, MOST_SPELLINGS, "distinct spellings"),
        (documents, MOST_DOCUMENTS, "documents"),
        (tokens, MOST_TOKENS, "tokens"),
    ]:
        if size > limit:
            raise ValueError(f"a corpus may have at most {limit:,} {name}; count its parts apart, or use a Dask frame")
