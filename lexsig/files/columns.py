"""Settle from all of its values whether a column is words or numbers, and how the numbers are written."""

from collections import Counter
from dataclasses import dataclass, field

import polars as pl

from lexsig.core.errors import CountError
from lexsig.files.words import FORMULA, unguarded
from lexsig.schema.names import COUNTS, WORDS

_WHOLE = "-?(?:0|[1-9][0-9]{0,17})"
_LEAD = "-?[1-9][0-9]{0,2}"
_EXPONENT = "[eE][-+]?[0-9]+"
_MISSING = "(?i:na|n/a|#n/a|<na>|null|none)"
# The first that matches is a value's shape. 007 has none, and is a word.
_SHAPES = {
    "integer": _WHOLE,
    "1.000": rf"{_LEAD}\.000",
    "1.234": rf"{_LEAD}\.[0-9]{{3}}",
    "1.5": rf"{_WHOLE}(?:\.[0-9]+(?:{_EXPONENT})?)",
    "float": rf"{_WHOLE}{_EXPONENT}|(?i:-?inf|-?infinity|nan)",
    "1,000": f"{_LEAD},000",
    "1,234": f"{_LEAD},[0-9]{{3}}",
    "1,5": f"{_WHOLE},[0-9]+(?:{_EXPONENT})?",
    "1.234.567": rf"{_LEAD}(?:\.[0-9]{{3}})+",
    "1,234,567": f"{_LEAD}(?:,[0-9]{{3}})+",
    "1 234": rf"{_LEAD}(?:[\s'’][0-9]{{3}})+",
    "missing": _MISSING,
    "boolean": "(?i:true|false)",
}


@dataclass
class Column:
    """What has been seen of one column's values."""

    name: str
    separator: str
    shapes: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)  # where each shape was first met
    total: float = 0  # of the plain integers
    has_formula: bool = False

    @property
    def is_count(self) -> bool:
        """Whether the name is one that counts go by."""
        return self.name.lower() in COUNTS

    def see(self, values: pl.Series, lines: pl.Series) -> None:
        """Take more values into account."""
        if self.name.lower() in WORDS or (self.shapes["word"] and not self.is_count):
            self.shapes["word"] += values.count()
        else:
            self._see_shapes(values, lines)
        if self.shapes["word"] and self.separator in ",;" and not self.has_formula:
            self.has_formula = values.str.contains(f"^(?:{FORMULA})").any()

    def _see_shapes(self, values: pl.Series, lines: pl.Series) -> None:
        integers = values.cast(pl.Int64, strict=False)
        is_integer = integers.is_not_null() & ((values >= "1") | (values == "0"))  # signs and 007 sort below "1"
        self.shapes["integer"] += int(is_integer.sum())
        self.total += float(integers.cast(pl.Float64).sum())
        rest = pl.DataFrame({"value": values, "line": lines}).filter(~is_integer & values.is_not_null())
        for shape, pattern in (_SHAPES | {"word": "(?s:.*)"}).items():
            if rest.is_empty():
                break
            fits = rest["value"].str.contains(f"^(?:{pattern})$")
            if fits.any():
                value, line = rest.row(fits.arg_max() or 0)
                self.examples.setdefault(shape, f"line {line} has {value!r} in column {self.name!r}")
                self.shapes[shape] += int(fits.sum())
                rest = rest.filter(~fits)

    def parsed(self, values: pl.Expr, unguard: bool) -> pl.Expr:
        """The values as numbers or booleans if they all are, and else as words."""
        shapes = set(+self.shapes)
        if shapes == {"boolean"}:
            return values.str.to_lowercase() == "true"
        numbers = self.shapes.total() - sum(self.shapes[shape] for shape in ("word", "missing", "boolean"))
        strays = shapes & {"word", "boolean"}
        if self.is_count and strays and 2 * numbers >= self.shapes.total():
            raise CountError(f"{self.examples[min(strays)]}, which is not a number")
        # Among few numbers, NA and null are likelier to be words.
        if not strays and (self.is_count or numbers > self.shapes["missing"]):
            converted = self._numbers(values, shapes - {"missing"})
            if converted is not None:
                return converted
        return unguarded(values) if unguard else values

    def _numbers(self, values: pl.Expr, shapes: set[str]) -> pl.Expr | None:
        if shapes <= {"integer"}:
            return values.cast(pl.Int64, strict=False)
        for mark in ".,":
            groups = {f"1{mark}000", f"1{mark}234", f"1{mark}234{mark}567"}
            # Alone, 1.234 could be a fraction. Not so beside 12 or 1.234.567, nor as a count.
            telling = {"integer", "1 234", f"1{mark}234{mark}567", f"1{mark}234" if self.is_count else ""}
            if shapes <= groups | {"integer", "1 234"} and (shapes & telling or mark == self.separator):
                return values.str.replace_all(r"[.,\s'’]", "").cast(pl.Int64, strict=False)
            if self.is_count and shapes == {f"1{mark}000"}:
                raise CountError(
                    f"{self.examples[f'1{mark}000']}, where the {mark!r} may mark thousands or decimals; "
                    "save the counts as plain digits"
                )
        if shapes <= {"integer", "float", "1.000", "1.234", "1.5"}:
            return values.cast(pl.Float64, strict=False)
        if "1,5" in shapes and shapes <= {"integer", "float", "1,000", "1,234", "1,5"}:
            return values.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        return None
