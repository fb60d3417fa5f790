"""A frequency list: its words, their counts, and the size of the corpus that they came from."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.options import Number
from lexsig.schema import columns
from lexsig.schema.contents import number_columns
from lexsig.schema.counts import checked_counts, checked_total, exact_sum, with_roles
from lexsig.schema.cuts import lacks_rare_rows

_SIZE = Number("The number of words in the corpus.", 1, 2**53, whole=True)
# What a relative frequency is out of, by its column's name. `NormFreq` is AntConc's.
_SCALES = {r"million|\bi?pmw?\b|normfreq": 1e6, r"thousand|\b1,?000\b": 1e3, r"per ?cent|%": 1e2}


@dataclass(frozen=True)
class WordList:
    """A checked list. Words may repeat, as they do in a list by document or by tag."""

    rows: pl.DataFrame  # `token`, `count`, and perhaps `doc` and the columns of groups
    listed: int  # the sum of the counts
    stated_size: int | None

    @property
    def size(self) -> int:
        """The number of words in the corpus, as far as it is known."""
        return self.stated_size or self.listed

    @property
    def is_cut(self) -> bool:
        """Whether the size shows that words are missing. Their counts are then unknown, and not 0."""
        return self.size > self.listed

    def require_size(self, argument: str, locate: Callable[[int], str]) -> None:
        """Refuse a list whose sum would pass for the size of its corpus, and is not."""
        if self.stated_size is not None:
            return
        require_every_count(self.rows["count"], locate)
        if lacks_rare_rows(self.rows["count"]):
            raise CountError(
                f"a list of {len(self.rows):,} words has no count of 1, so it was cut and its sum is not the size of "
                f"its corpus; give that size with {argument}=, or whole=True if no word is missing"
            )


def word_list(
    frame: Any,
    token: str | None = None,
    count: str | None = None,
    doc: str | None = None,
    size: int | None = None,
    by: Sequence[str] = (),
) -> WordList:
    """The list in any kind of frame. Its size is `size`, or its column `N`, or follows from relative frequencies."""
    token = columns.token_column(frame, token)
    doc = columns.doc_column(frame, doc)
    roles = {"token": token} | ({"doc": doc} if doc is not None else {}) | {name: name for name in by}
    count = columns.count_column(frame, count, besides=list(roles.values()))
    if count is None:
        rows = with_roles(frame, roles).with_columns(count=pl.lit(1, pl.Int64)).collect()
    else:
        rows = checked_counts(with_roles(frame, roles | {"count": count}), count, lazy=False).collect()
    listed = rows.select(checked_total(exact_sum(pl.col("count")))).item()
    if size is not None:
        size = int(_SIZE.encode("size", size))
    else:
        size = _stated_total(frame, count) or _implied_total(frame, rows["count"], listed)
    if size is not None and size < listed:
        raise CountError(f"the list sums to {listed:,}, which is more than the size of its corpus, {size:,}")
    return WordList(rows, listed, size)


def require_every_count(counts: pl.Series, locate: Callable[[int], str]) -> None:
    """A total that is summed without one of its counts would make every other row look commoner."""
    if counts.has_nulls():
        row = counts.is_null().arg_true()[0]
        raise CountError(f"{locate(row)} has no count; fill it in, or remove the row")


def _stated_total(frame: Any, count: str | None) -> int | None:
    name = columns.named_column(frame, ["N", "n"])
    if name is None or name == count or name not in number_columns(frame):
        return None
    totals = with_roles(frame, {"N": name}).unique().drop_nulls().collect()["N"]
    return int(totals[0]) if len(totals) == 1 else None


def _implied_total(frame: Any, counts: pl.Series, listed: int) -> int | None:
    """The size that a column of relative frequencies was divided by."""
    for name in number_columns(frame):
        plain = columns.plain_name(name)
        if columns.RELATIVE.search(plain) and not columns.OF_DOCUMENTS.search(plain):
            rates = with_roles(frame, {"rate": name}).collect()["rate"].cast(pl.Float64)
            scale, commonest = _scale(plain, rates), rates.arg_max()
            if scale is None or commonest is None or not rates[commonest] or not counts[commonest]:
                continue
            size = counts[commonest] * scale / rates[commonest]
            rounding = size * _last_place(rates) / rates[commonest]
            return listed if abs(size - listed) <= rounding else round(size)
    return None


def _scale(name: str, rates: pl.Series) -> float | None:
    for pattern, scale in _SCALES.items():
        if re.search(pattern, name):
            return scale
    if not re.fullmatch(r"rel(ative)? ?freq(uency)?", name):
        return None
    # Sketch Engine's are per million. Others are shares, or percentages, which a short list cannot tell from those.
    total = float(rates.sum())
    return 1e6 if total > 101 else 1.0 if total <= 1.01 else None


def _last_place(rates: pl.Series) -> float:
    """The unit of the last decimal that the rates were rounded to."""
    decimals = next((places for places in range(12) if (rates.round(places) == rates).all()), 12)
    return 10.0**-decimals
