"""The accessor methods that look at all rows together: adjusting p-values, and fitting a prior."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

import numpy as np
import polars as pl

from lexsig.core.columns import as_column
from lexsig.core.errors import CountError
from lexsig.core.kinds import as_list, column_names, is_dask, require_columns, to_lazy
from lexsig.core.measure import MEASURES
from lexsig.formulas.adjustment import METHOD, adjusted_log10p
from lexsig.formulas.prior import fitted_strength
from lexsig.frames.base import Frame, FrameMethods
from lexsig.frames.cell_columns import cell_columns
from lexsig.frames.pandas_columns import map_partitions, with_columns
from lexsig.frames.polars_columns import add_fields, as_series
from lexsig.schema import cuts


class FamilyMethods(FrameMethods[Frame]):
    def adjust(
        self,
        test: str,
        method: Literal["bh", "by", "holm", "bonferroni"] = "bh",
        family: str | float = "family",
        by: str | Sequence[str] | None = None,
        name: str | None = None,
    ) -> Frame:
        """Adjust a test's p-values for every hypothesis that could have been tested.

        Adds `<test>_adjusted_p` and `<test>_adjusted_log10p`; `name` replaces `<test>_adjusted`.

        test: The prefix of a test's columns, or a column of p-values, such as the `p` of `context_test`.
        method: Benjamini-Hochberg or Benjamini-Yekutieli for the false discovery rate; Holm or Bonferroni for
            the chance of any false discovery.
        family: A column or a number. It counts the pairs that never occurred too, and so is not the number of
            rows. Every table builder adds it.
        by: Columns whose groups are separate families.

        >>> counts = pl.DataFrame({"f": [17, 1], "f1": [246, 55], "f2": 952, "N": 1_382_828, "family": 10**8})
        >>> counts.assoc.exact_g2().assoc.adjust("exact_g2")["exact_g2_adjusted_log10p"].round(2).to_list()
        [-20.03, 0.0]
        """
        frame: Any = self._frame
        keys = as_list(by)
        columns = column_names(frame)
        source, prefix = _p_column(test, columns)
        if family is None or (isinstance(family, str) and family not in columns):
            raise CountError(
                f"adjust needs the size of the family, and there is no column {family!r}; give family= the number "
                "of hypotheses that could have been tested, such as distinct first words × distinct second words"
            )
        require_columns(frame, keys)
        names = [f"{name or prefix + 'adjusted'}_{field}" for field in ("p", "log10p")]
        adjust = partial(_adjusted, source=source, family=family, method=METHOD.encode("method", method))
        result: Any
        if isinstance(frame, pl.DataFrame | pl.LazyFrame):
            inputs = list(dict.fromkeys([source, family] if isinstance(family, str) else [source]))
            groups = [pl.struct(keys).rank("dense").alias(_GROUP)] if keys else []
            batch = partial(_adjust_batch, adjust, names)
            struct = pl.struct(*inputs, *groups).map_batches(batch, pl.Struct(dict.fromkeys(names, pl.Float64)))
            result = add_fields(frame, struct)
        else:
            add = partial(_adjust_pandas, adjust=adjust, keys=keys, names=names)
            result = map_partitions(frame.repartition(npartitions=1), add) if is_dask(frame) else add(frame)
        return result  # type: ignore[no-any-return]

    def fit_strength(
        self,
        first: str,
        *,
        f: str | None = None,
        f1: str | None = None,
        f2: str | None = None,
        N: str | float | None = None,
    ) -> float:
        """The strength for `bayes_lower` that makes the table likeliest.

        Each first word's second words are taken to be Dirichlet-multinomial around the overall rates f2/N.
        The table must be whole: no rows cut by `min_count`. `first` is the column of first words; the counts
        are found in any notation, or given by name. The result lies between 1e-6 and 1e15.

        >>> pairs = lexsig.datasets.state_of_the_union().assoc.pairs("w1", "w2")
        >>> round(pairs.assoc.fit_strength("w1"), -1)
        140.0
        """
        given = {name: source for name, source in {"f": f, "f1": f1, "f2": f2, "N": N}.items() if source is not None}
        a, b, c, d = cell_columns(self._frame, given)
        words = to_lazy(self._frame, [first]).collect().to_series()
        pairs = pl.DataFrame({"first": words, "f": a, "f1": a + b, "N": a + b + c + d, "f2": a + c}).drop_nulls("N")
        cut = cuts.unexplained(pairs.lazy(), "first", "f1").filter(pl.col("lost") > 0).collect()
        if len(cut):
            raise CountError(
                f"the pairs of {cut['first'].min()!r} do not add up to its f1; "
                "fit the strength on the whole table, before any rows are cut, and name the column of first words"
            )
        return fitted_strength(pairs.select("f", "f1", q=pl.col("f2") / pl.col("N")))


_GROUP = "lexsig group"


def _p_column(test: str, columns: list[Any]) -> tuple[str, str]:
    """The column to read, in log space if there is one, and the prefix of the columns to add."""
    stem = test.removesuffix("log10p") if test.endswith("log10p") else test.removesuffix("p")
    for prefix in (f"{test}_", stem):
        for suffix in ("log10p", "p"):
            if prefix + suffix in columns and prefix[-1:] in ("", "_"):
                return prefix + suffix, prefix
    if test in MEASURES or test not in columns:
        raise ValueError(f"there is no column {test + '_log10p'!r}; run a test first, as in .assoc.exact_g2()")
    return test, f"{test}_"


def _adjusted(frame: Any, groups: Any, source: str, family: str | float, method: int) -> list[Any]:
    values = as_column(source, frame[source]).values.astype(np.float64, copy=False)
    if not source.endswith("log10p"):
        if (values < 0).any():
            raise ValueError(f"{source} is not a column of p-values: it holds {np.nanmin(values)}")
        with np.errstate(divide="ignore"):
            values = np.log10(values)
    sizes = as_column("family", frame[family] if isinstance(family, str) else family).values
    log10p = adjusted_log10p(values, sizes, groups, method)
    return [10.0**log10p, log10p]


def _adjust_batch(adjust: Any, names: list[str], batch: pl.Series) -> pl.Series:
    fields = batch.struct.unnest()
    results = adjust(fields, fields[_GROUP].to_numpy() if _GROUP in fields else None)
    return pl.DataFrame(list(map(as_series, names, results))).to_struct()


def _adjust_pandas(frame: Any, adjust: Any, keys: list[str], names: list[str]) -> Any:
    groups = frame.groupby(keys, dropna=False, observed=True, sort=False).ngroup().to_numpy() if keys else None
    return with_columns(frame, names, adjust(frame, groups))
