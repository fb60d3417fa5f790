"""The accessor method that combines 2 x 2 tables over strata."""

from collections.abc import Sequence
from typing import Any, Literal, cast, get_args

import polars as pl

from lexsig.core.columns import as_column
from lexsig.core.errors import CountError
from lexsig.core.kinds import as_list, column_names
from lexsig.core.measure import suggestion
from lexsig.core.notation import NOTATION_OF
from lexsig.core.options import ALPHA, FAMILY, checked_alpha
from lexsig.formulas.sides import Alternative
from lexsig.frames.base import Frame, FrameMethods
from lexsig.frames.cell_columns import cell_columns
from lexsig.frames.key_codes import key_codes
from lexsig.frames.scoring import family_for
from lexsig.frames.table_inputs import keyed_like
from lexsig.schema import columns
from lexsig.schema.counts import with_roles
from lexsig.tables.pooling.long_form import pair_key, pooled_by_group, with_absent_pairs

_ALTERNATIVE = get_args(Alternative)[1]


class PoolMethods(FrameMethods[Frame]):
    def pool(
        self,
        by: str | Sequence[str] | None = None,
        *,
        strata: str | Sequence[str] | None = None,
        alpha: float | None = None,
        family: str | float | None = None,
        alternative: Literal["two-sided", "greater", "less"] = "two-sided",
        **counts: str | float | None,
    ) -> Frame:
        """Exact bounds and test for the odds ratio that a group's rows share, each row being one stratum's table.

        It is `odds_lower` with genre, year or age held fixed, and R's `mantelhaen.test(exact=TRUE)`. The result
        has a row for each group, sorted: `odds_ratio` (the conditional estimate), `odds_lower`, `odds_upper`,
        `mantel_haenszel`, `pool_p`, `pool_log10p` and `n_strata`.

        Args:
            by: Columns whose groups are each pooled. By default all rows are one group.
            strata: A table from `pairs(first, second, by=strata)` or a counter has no row where a pair is absent. If
                `by` names its two words, those rows are restored. This names the columns of the strata, which are
                by default its other columns of labels; [] pools the rows as they are.
            alpha, family: As for `odds_lower`. Of a column, each group takes its largest value.
            alternative: The test's: any association, attraction or repulsion. It does not change the bounds.
            counts: Columns or numbers, in any notation, as for a measure. By default they are found by name.

        >>> trials = pl.DataFrame({"k1": [9, 4], "n1": [10, 20], "k2": [12, 1], "n2": [20, 30]})
        >>> trials.assoc.pool().select(pl.col("odds_ratio", "odds_lower", "pool_p").round(3)).row(0)
        (6.31, 1.471, 0.014)
        """
        frame: Any = self._frame
        side = _ALTERNATIVE.encode("alternative", alternative)
        level = ALPHA.default if alpha is None else checked_alpha(alpha)
        divisor, names = family_for(frame, alpha, family), as_list(by)
        groups = {f"by{place}": name for place, name in enumerate(names)}
        rows = cell_columns(frame, _given_counts(counts)).with_columns(family=_families(frame, divisor))
        coded = [key_codes(column) for column in with_roles(frame, groups).collect()] if groups else []
        rows = rows.hstack([codes for codes, _ in coded])
        if strata is None and _lacks_absent_pairs(frame, rows, list(groups)):
            strata = columns.group_columns_of_pairs(frame, names)
        layers = {f"stratum{place}": name for place, name in enumerate(as_list(strata))}
        if layers:
            if len(groups) != 2:
                raise ValueError("strata= restores absent pairs, so by= must name both words, as in by=['w1', 'w2']")
            rows = rows.hstack([key_codes(column)[0] for column in with_roles(frame, layers).collect()])
            if family is None and isinstance(divisor, str):  # the words of all strata, not those of one
                rows = rows.with_columns(family=pl.lit(rows["by0"].n_unique() * rows["by1"].n_unique(), pl.Float64))
            rows = with_absent_pairs(rows, "by0", "by1", list(layers))
        codes, results = pooled_by_group(rows, list(groups), level, side)
        keys = pl.DataFrame({name: values.gather(codes[name]) for name, (_, values) in zip(groups, coded, strict=True)})
        return cast(
            Frame, keyed_like(frame, keys, names, results if isinstance(divisor, str) else results.drop("family"))
        )


def _given_counts(counts: dict[str, Any]) -> dict[str, Any]:
    for keyword in counts:
        if keyword not in NOTATION_OF:
            known = ["alpha", "alternative", "by", "family", "strata", *NOTATION_OF]
            raise TypeError(f"{keyword!r} is not an option of pool{suggestion(keyword, known)}")
    return {name: source for name, source in counts.items() if source is not None}


def _families(frame: Any, family: str | float) -> pl.Series | pl.Expr:
    if not isinstance(family, str):
        return pl.lit(FAMILY.kind.encode("family", family), pl.Float64)
    column = as_column("family", with_roles(frame, {"family": family}).collect().to_series(), family)
    values = pl.Series(column.values).cast(pl.Float64).fill_nan(None)
    if len(wrong := values.filter((values < 1.0) | values.is_infinite())):
        raise CountError(f"{column.label} must be 1 or more, but is {wrong[0]:g}")
    return values


def _lacks_absent_pairs(frame: Any, rows: pl.DataFrame, groups: list[str]) -> bool:
    """A counter's table has no row for a count of 0. Pooling only the others would overstate every association."""
    is_counted = {"f", "f1", "f2", "N", "family"} <= set(column_names(frame))
    if not is_counted or len(groups) != 2 or (rows["n11"] == 0.0).any():
        return False
    return rows.select(pair_key(*groups)).to_series().unique_counts().n_unique() > 1
