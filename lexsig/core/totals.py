"""Tell a row of totals from a row of data.

A total is the sum of the other rows. In a short list a word's count can be that by chance, as 3 is after 1 and 2, so
the sum needs a witness: a gap where a word should be, a label such as "Total", or a list too long for chance.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexsig.core.errors import CountError

# Only ever a witness to the arithmetic. A label that is not here is still found by a gap, or in a long list.
_LABEL = re.compile(
    r"(?i)\W*(grand |sub|sous-)?(tota+l\w{0,2}|sum|summ?[ae]|somm[ae]|soma|all|overall|margin|(ins)?gesamt\w*"
    r"|ergebnis|eindtotaal|i ?alt|yhteensä|kokku|razem|ogółem|celk[eo]m|spolu|skupaj|ukupno|összesen|(genel )?toplam"
    r"|jumlah|tổng( cộng)?|(общий )?итого?|всего|усього|всього|разом|сумма|общо|σύνολο|(ال)?مجموع|الإجمالي|סה.כ|कुल|รวม"
    r"|[合总總][计計]|합계|총계)( g[ée]n[ée]ral| geral| complessivo)?\W*"
)
# Among so many rows that sum to so much, one's being the sum of the rest is hardly chance.
_MANY_ROWS, _LARGE_SUM = 8, 100
_LEAST_SUM = 10  # below it, even a witness may be chance


class Suspect(NamedTuple):
    """The first or the last row of a table, beside the other rows."""

    place: str
    labels: Sequence[str]
    value: float
    sum_of_others: float
    others: int
    has_gap: bool = False  # it lacks a word that every other row has
    follows_falling: bool = False  # it is last, and the counts above it only fall


def is_total(row: Suspect, may_be_ours: bool = False) -> bool:
    """Whether the row is to be left out. Raises where it may as well be a word.

    lexsig writes no totals, so in a table that it may have written the evidence must be past all doubt.
    """
    if row.others < 2 or row.sum_of_others <= 0:
        return False
    is_sum = row.value == row.sum_of_others
    labels = [label for label in row.labels if _LABEL.fullmatch(label)]
    is_long = row.others >= _MANY_ROWS and row.sum_of_others >= _LARGE_SUM
    if may_be_ours:
        return is_sum and bool(labels) and (row.has_gap or is_long)
    if row.sum_of_others < _LEAST_SUM:
        return is_sum and any(label[0].isupper() or row.has_gap for label in labels)
    if is_sum and (labels or row.has_gap):
        return True
    breaks_the_order = row.follows_falling and row.others >= 3
    if is_sum and (is_long or breaks_the_order):
        raise CountError(
            f"{_described(row)} is the sum of the other rows; if it is a total, delete it, "
            "and if it is a word, move it between two other rows"
        )
    if labels and 2 * row.value == row.sum_of_others and (is_long or labels[0][0].isupper()):
        raise CountError(f"{_described(row)} is half the sum of the other rows, which must hold subtotals; delete them")
    if labels and row.value > row.sum_of_others and (row.has_gap or is_long or breaks_the_order):
        raise CountError(f"{_described(row)} looks like the total of more rows than the table has; delete it")
    return False


def refuse_subtotals(place: str, gaps: int, sum_with_gap: float, sum_without: float) -> None:
    """Rows that lack their last word and sum to the other rows, once or with a grand total twice, are subtotals."""
    if gaps >= 2 and sum_without >= _LEAST_SUM and sum_with_gap in (sum_without, 2 * sum_without):
        raise CountError(
            f"{place} and {gaps - 1:,} more are subtotals, as in a pivot table; "
            "save the table without them, and with its labels repeated on every row"
        )


def without_margins(counts: NDArray[Any], row_label: object, column_label: object) -> NDArray[Any]:
    """A frame's counts, less a last row and a last column of totals, which have these labels."""
    row_is_sum = len(counts) > 1 and np.array_equal(counts[-1], counts[:-1].sum(axis=0))
    column_is_sum = counts.shape[1] > 1 and np.array_equal(counts[:, -1], counts[:, :-1].sum(axis=1))
    drop_row = row_is_sum and _LABEL.fullmatch(_outermost(row_label))
    drop_column = column_is_sum and _LABEL.fullmatch(_outermost(column_label))
    # Each sum is the other's witness, unless the rows are in proportion, as 1, 2, 3 are to 2, 4, 6.
    if row_is_sum and column_is_sum and counts[-1, -1] >= _LEAST_SUM and np.linalg.matrix_rank(counts) > 1:
        if not (drop_row or drop_column or _outermost(row_label) == _outermost(column_label) != ""):
            raise CountError(
                "the last row and the last column are the sums of the others; if they are totals, leave them out, "
                "and if they are counts, pass the frame's .to_numpy()"
            )
        return counts[:-1, :-1]
    return counts[: -1 if drop_row else None, : -1 if drop_column else None]


def _outermost(label: object) -> str:
    first = label[0] if isinstance(label, tuple) else label
    return first if isinstance(first, str) else ""


def _described(row: Suspect) -> str:
    return f"{row.place} ({', '.join([*map(repr, row.labels), f'{row.value:.0f}'])})"
