"""The accessor method that builds a table of pairs."""

from collections.abc import Sequence
from typing import cast

from lexsig.core.kinds import is_dask
from lexsig.counting.pairs import Pairing, count_pairs
from lexsig.frames.base import Frame, FrameMethods
from lexsig.frames.dask_pairs import count_dask_pairs


class PairMethods(FrameMethods[Frame]):
    def pairs(
        self,
        first: str,
        second: str,
        count: str | None = "count",
        by: str | Sequence[str] | None = None,
        doc: str | None = None,
        min_count: int = 1,
        min_docs: int = 0,
    ) -> Frame:
        """One row per distinct pair, sorted, with the frequency signature that the measures read.

        `f` is the pair's count, `f1` and `f2` are its words' totals, and `N` is the total of all pairs.
        `family` is distinct firsts × distinct seconds. A null word is a word like any other. A missing
        count leaves its pair's `f` missing, and the totals sum the counts that are known.

        Args:
            first, second: The columns that hold the two words.
            count: The column of counts, or None if each row is one occurrence.
            by: Columns whose groups each get their own totals.
            doc: The column that names the documents. Adds `docs`, the number that hold the pair.
            min_count, min_docs: Leave out rarer pairs, after the totals are taken.

        >>> import polars as pl
        >>> seen = pl.DataFrame({"verb": ["pay", "pay", "cut"], "object": ["tax", "tax", "cost"]})
        >>> seen.assoc.pairs("verb", "object", count=None).rows()
        [('cut', 'cost', 1, 1, 1, 3, 4), ('pay', 'tax', 2, 2, 2, 3, 4)]
        """
        groups = () if by is None else (by,) if isinstance(by, str) else tuple(by)
        pairing = Pairing(first, second, count, groups, doc, min_count, min_docs)
        build = count_dask_pairs if is_dask(self._frame) else count_pairs
        return cast(Frame, build(self._frame, pairing))
