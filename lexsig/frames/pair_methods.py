"""The accessor methods that build a table of pairs, and turn one into a matrix."""

from collections.abc import Sequence
from typing import cast

from lexsig.core.kinds import is_dask
from lexsig.counting.options import Options
from lexsig.counting.pairs import Pairing, count_pairs
from lexsig.frames.base import Frame, FrameMethods
from lexsig.frames.dask_pairs import count_dask_pairs
from lexsig.frames.sparse import WordMatrix, word_matrix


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
        *,
        dispersion: bool = False,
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
            dispersion: Add `design_effect` and `dp`, which say how unevenly the documents share each pair.

        >>> import polars as pl
        >>> seen = pl.DataFrame({"verb": ["pay", "pay", "cut"], "object": ["tax", "tax", "cost"]})
        >>> seen.assoc.pairs("verb", "object", count=None).rows()
        [('cut', 'cost', 1, 1, 1, 3, 4), ('pay', 'tax', 2, 2, 2, 3, 4)]
        """
        options = Options.of(by, dispersion=dispersion, min_count=min_count, min_docs=min_docs)
        pairing = Pairing(first, second, count, doc, options)
        build = count_dask_pairs if is_dask(self._frame) else count_pairs
        return cast(Frame, build(self._frame, pairing))

    def to_sparse(self, value: str = "f", first: str | None = None, second: str | None = None) -> WordMatrix:
        """A table of pairs as `(matrix, rows, columns)`: a `scipy.sparse.csr_array`, and its words in sorted lists.

        A pair with no row is 0 in the matrix, and a missing value is NaN.

        Args:
            value: A column, or else a measure, which is computed with its defaults.
            first, second: The columns of the rows' words and of the columns' words, if their names are unusual.

        >>> matrix, rows, columns = lexsig.count_bigrams([["red", "tape", "red", "wine"]]).assoc.to_sparse("f")
        >>> rows, columns, matrix.toarray().tolist()
        (['red', 'tape'], ['red', 'tape', 'wine'], [[0, 1, 1], [1, 0, 0]])
        """
        return word_matrix(self._frame, value, first, second)
