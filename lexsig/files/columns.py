"""Settle from all of its values whether a column is words or numbers, and how the numbers are written."""

from collections import Counter
from dataclasses import dataclass, field

import polars as pl

from lexsig.core.errors import CountError
from lexsig.files.records import LINE
from lexsig.schema.names import COUNTS, WORDS

_WHOLE = "-?(?:0|[1-9][0-9]{0,17})"
_LEAD = "-?[1-9][0-9]{0,2}"
_EXPONENT = "[eE][-+]?[0-9]+"
_FRACTION = rf"{_WHOLE}\.[0-9]+(?:{_EXPONENT})?"
_GROUP_MARKS = r"[.,\s'’]"
# Each shape is named by an example. The first that matches is a value's; 007 has none, and is a word.
_SHAPES = {
    "1": _WHOLE,
    "1.000": rf"{_LEAD}\.000",
    "1.234": rf"{_LEAD}\.[0-9]{{3}}",
    "1.5": _FRACTION,
    "1e5": rf"{_WHOLE}{_EXPONENT}|(?i:-?inf|-?infinity|nan)",
    "1,000": f"{_LEAD},000",
    "1,234": f"{_LEAD},[0-9]{{3}}",
    "1,5": f"{_WHOLE},[0-9]+(?:{_EXPONENT})?",
    "1.234.567": rf"{_LEAD}(?:\.[0-9]{{3}})+",
    "1,234,567": f"{_LEAD}(?:,[0-9]{{3}})+",
    "1 234": rf"{_LEAD}(?:[\s'’][0-9]{{3}})+",
    "1,234.5": rf"{_LEAD}(?:,[0-9]{{3}})+\.[0-9]+",
    "1.234,5": rf"{_LEAD}(?:\.[0-9]{{3}})+,[0-9]+",
    "NA": "(?i:na|n/a|#n/a|<na>|null|none)",
    "true": "(?i:true|false)",
    "word": "(?s:.*)",
}
_GROUPED = {"1.000", "1.234", "1,000", "1,234", "1.234.567", "1,234,567", "1 234"}
_SECTION_BYTES = 6  # as in 12.100


@dataclass
class Column:
    """What has been seen of one column's values."""

    name: str
    separator: str
    shapes: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)  # where each shape was first met
    total: float = 0  # of the values that could be counts
    short_fractions: set[str] = field(default_factory=set)

    @property
    def is_count(self) -> bool:
        """Whether the name is one that counts go by."""
        return self.name.lower() in COUNTS

    @property
    def has_words(self) -> bool:
        """Whether the name or a value shows that these are words."""
        return self.name.lower() in WORDS or (self.shapes["word"] > 0 and not self.is_count)

    def see(self, values: pl.Series, lines: pl.Series) -> None:
        """Take more values into account."""
        if values.dtype.is_numeric():
            self.shapes["1" if values.dtype.is_integer() else "1.5"] += values.count()
            if self.is_count:
                self.total += float(values.to_frame().select(pl.first().cast(pl.Float64).sum()).item())
            return
        if self.has_words and (self.shapes["word"] > 2 or not self.shapes["word"]):  # two may be labels of totals
            self.shapes["word"] += values.count()
            return
        rest = self._see_plain_numbers(pl.DataFrame({"value": values, LINE: lines}))
        for shape, pattern in _SHAPES.items():
            if rest.is_empty():
                break
            fits = rest["value"].str.contains(f"^(?:{pattern})$")
            if fits.any():
                self._see_shape(shape, rest.filter(fits))
                rest = rest.filter(~fits)

    def forget(self, other: "Column") -> None:
        """Take out some values that have been seen."""
        for shape, number in other.shapes.items():
            self.shapes[shape if self.shapes[shape] else "word"] -= number
        self.total -= other.total

    def parsed(self, values: pl.Expr) -> pl.Expr | None:
        """The values as numbers or Booleans if they all are, or None for words."""
        shapes = set(+self.shapes)
        if shapes == {"true"}:
            return values.str.to_lowercase() == "true"
        strays = shapes & {"word", "true"}
        numbers = self.shapes.total() - sum(self.shapes[shape] for shape in ("word", "NA", "true"))
        if self.is_count and strays and 2 * numbers >= self.shapes.total():
            raise CountError(f"{self.examples[min(strays)]}, which is not a number")
        are_likelier_words = numbers <= self.shapes["NA"] and not self.is_count  # NA and null among few numbers
        if strays or are_likelier_words or self._has_sections():
            return None
        return self._numbers(values, shapes - {"NA"})

    def _see_plain_numbers(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A short cut for the commonest shapes. Returns the other rows."""
        values = rows["value"]
        first = values.drop_nulls().head(1)
        if first.str.contains(f"^{_FRACTION}$").any():
            fits = values.str.contains(f"^{_FRACTION}$")
            if self.shapes["1.5"] or (fits & ~values.str.contains(r"\.[0-9]{3}$")).any():  # so 1.234 is one too
                self._see_shape("1.5", rows.filter(fits))
                return rows.filter(~fits)
        elif first.str.contains(f"^{_WHOLE}$").any():
            integers = values.cast(pl.Int64, strict=False)
            fits = integers.is_not_null() & ((values >= "1") | (values == "0"))  # signs and 007 sort below "1"
            self.shapes["1"] += int(fits.sum())
            self.total += float(integers.filter(fits).cast(pl.Float64).sum())
            return rows.filter(~fits & values.is_not_null())
        elif not self.is_count and values.head(100).str.contains(r"^\pL{6}").sum() > 2:
            self.shapes["word"] += values.count()
            return rows.clear()
        return rows.drop_nulls()

    def _see_shape(self, shape: str, rows: pl.DataFrame) -> None:
        values = rows["value"]
        if rows.is_empty():
            return
        self.examples.setdefault(shape, f"line {rows[LINE][0]} has {values[0][:80]!r} in column {self.name!r}")
        self.shapes[shape] += len(values)
        if shape == "1" or shape in _GROUPED:
            self.total += float(values.str.replace_all(_GROUP_MARKS, "").cast(pl.Float64).sum())
        elif shape == "1.5" and self.is_count:
            self.total += float(values.cast(pl.Float64, strict=False).sum())
        if shape in ("1.5", "1.234") and not self.is_count:
            self.short_fractions.update(values.filter(values.str.len_bytes() <= _SECTION_BYTES).unique())

    def _has_sections(self) -> bool:
        """Whether two spellings, such as 1.1 and 1.10, would become one number."""
        return len(set(map(float, self.short_fractions))) < len(self.short_fractions)

    def _numbers(self, values: pl.Expr, shapes: set[str]) -> pl.Expr | None:
        if shapes <= {"1"}:
            return values.cast(pl.Int64, strict=False)
        for mark in ".,":
            if self._marks_thousands(mark, shapes):
                return values.str.replace_all(_GROUP_MARKS, "").cast(pl.Int64, strict=False)
        with_point, with_comma = {"1", "1e5", "1.000", "1.234", "1.5"}, {"1", "1e5", "1,000", "1,234", "1,5"}
        if shapes <= with_point:
            return values.cast(pl.Float64, strict=False)
        if "1,234.5" in shapes and shapes <= with_point | {"1,234.5", "1,000", "1,234", "1,234,567"}:
            return values.str.replace_all(",", "", literal=True).cast(pl.Float64, strict=False)
        has_decimal_comma = bool(shapes & {"1,5", "1.234,5"}) or self.separator == ";"
        if has_decimal_comma and shapes <= with_comma | (
            {"1.234,5", "1.000", "1.234"} if "1.234,5" in shapes else set()
        ):
            return values.str.replace_many({".": "", ",": "."}).cast(pl.Float64, strict=False)
        return None

    def _marks_thousands(self, mark: str, shapes: set[str]) -> bool:
        """Whether the mark in 1.234 or 1,234 parts thousands. Raises for counts that could be read either way."""
        zeros, digits, millions = f"1{mark}000", f"1{mark}234", f"1{mark}234{mark}567"
        if not shapes <= {"1", "1 234", zeros, digits, millions}:
            return False
        is_no_fraction = {"1", zeros} <= shapes  # whoever writes 7 does not write 12 as 12.000
        if shapes & {millions, "1 234"} or mark == self.separator or is_no_fraction:
            return True
        # Files with commas between their fields have decimal points, and those with semicolons decimal commas.
        decimal_mark = {",": ".", ";": ","}.get(self.separator)
        if "1" in shapes and mark != decimal_mark and (self.is_count or decimal_mark or mark == ","):
            return True
        if self.is_count and (digits not in shapes or mark == ","):
            example = self.examples.get(digits) or self.examples[zeros]
            raise CountError(
                f"{example}, where the {mark!r} may mark thousands or decimals; save the counts as plain digits"
            )
        return False
