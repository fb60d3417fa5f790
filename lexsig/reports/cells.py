"""A table's values as text."""

import math
from typing import NamedTuple

import polars as pl

from lexsig.core.printable import printable

_SMALLEST_LOG = -300  # a float can still hold a p-value of this size
_LARGEST_WRITTEN_OUT = 1e9


class Column(NamedTuple):
    """A column's heading and cells, as text that nothing would act on."""

    name: str
    is_number: bool
    cells: list[str]


def plain_column(table: pl.DataFrame, name: str) -> Column:
    """For a terminal: numbers to five digits, as another program would read them."""
    column = table.get_column(name)
    cells = _p_values(table, name) or [_plain(value) for value in column]
    return Column(printable(name), column.dtype.is_numeric(), cells)


def typeset_column(table: pl.DataFrame, name: str) -> Column:
    """For a page: thousands are marked, and a column's numbers have the same decimals where their sizes allow."""
    column = table.get_column(name)
    if not column.dtype.is_numeric():
        return plain_column(table, name)
    numbers = column.to_list()
    if column.dtype.is_integer():
        return Column(printable(name), True, ["" if count is None else f"{count:,}" for count in numbers])
    decimals = None if name.endswith("_p") else _decimals(column)
    return Column(printable(name), True, _p_values(table, name) or [_typeset(value, decimals) for value in numbers])


def format_p(log10p: float) -> str:
    """A p-value from its logarithm, however small."""
    if log10p > _SMALLEST_LOG:
        return f"{10**log10p:.3g}"
    whole, fraction = divmod(log10p, 1)
    digits, _, carry = f"{10**fraction:.2e}".partition("e")
    return f"{digits}e{int(whole) + int(carry)}"


def scientific_parts(number: str) -> tuple[str, int | None]:
    """The digits of a number's text, with a true minus sign, and its power of ten if it has one."""
    digits, _, power = number.replace("inf", "∞").partition("e")
    return digits.replace("-", "−"), int(power) if power else None


def _p_values(table: pl.DataFrame, name: str) -> list[str]:
    """The cells of a column of p-values that has their logarithms beside it; else none."""
    logs = table.get_column(name.removesuffix("_p") + "_log10p", default=None)
    if name.endswith("_p") and logs is not None and logs.dtype.is_float() and logs.is_finite().all():
        return ["" if value is None else format_p(value) for value in logs]
    return []


def _plain(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if 1e4 <= abs(value) < 1e16 else f"{value:.5g}"
    return "" if value is None else printable(str(value))


def _decimals(column: pl.Series) -> int:
    """Enough for three digits of a typical value, and two at least if any is near 1, where a bound turns."""
    sizes = column.cast(pl.Float64).abs()
    sizes = sizes.filter(sizes.is_finite() & (sizes > 0)).sort()
    if sizes.is_empty():
        return 0
    if sizes[0] < 10:
        return 3 if sizes[len(sizes) // 2] < 1 else 2
    return 1 if sizes[0] < 100 else 0


def _typeset(value: float | None, decimals: int | None) -> str:
    if value is None or math.isnan(value):
        return ""
    if decimals is None or abs(value) >= _LARGEST_WRITTEN_OUT or 0 < abs(value) < 10.0 ** (1 - decimals):
        return f"{value:.3g}"
    return f"{value:,.{decimals}f}"
