"""How words are dressed in a text file: in quotes, or behind an apostrophe that disarms a formula."""

from dataclasses import dataclass

import polars as pl

_IN_QUOTES = r'^"(?:[^"]|"")*"$'
# A writer that quotes only where it must does so around these.
_NEEDS_QUOTES = r'^"[^"]*(?:""|[\t\n\r,;])'
FORMULA = r"\s*[=+\-@]|[\t\r]"


def unquoted(fields: pl.Expr) -> pl.Expr:
    """Each well-quoted field without its quotes; any other as it is."""
    inner = fields.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"', literal=True)
    return pl.when(fields == '""').then(None).when(fields.str.contains(_IN_QUOTES)).then(inner).otherwise(fields)


def guarded(words: pl.Expr) -> pl.Expr:
    """Put an apostrophe before what a spreadsheet would run, and before what would pass for guarded."""
    return pl.when(words.str.contains(f"^'*(?:{FORMULA})")).then("'" + words).otherwise(words).name.keep()


def unguarded(words: pl.Expr) -> pl.Expr:
    """Undo `guarded`."""
    return pl.when(words.str.contains(f"^'+(?:{FORMULA})")).then(words.str.slice(1)).otherwise(words)


@dataclass
class QuoteSigns:
    """Whether the quotes in a tab-separated file belong to its writer or to its words."""

    needed: bool = False
    stray: bool = False

    def see(self, fields: pl.Series) -> None:
        """Take more raw fields into account."""
        fields = fields.filter(fields.str.contains('"', literal=True))
        needed = fields.str.contains(_IN_QUOTES) & fields.str.contains(_NEEDS_QUOTES)
        if needed.any():
            self.needed = True
        if not needed.all():
            self.stray = True

    @property
    def quoted(self) -> bool:
        """Every quote is one that a spreadsheet would have written."""
        return self.needed and not self.stray
