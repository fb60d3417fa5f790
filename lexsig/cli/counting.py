"""From any input to a table of pairs with its margins."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import polars as pl
import typer

from lexsig import datasets
from lexsig.cli.corpora import Reading
from lexsig.cli.groups import Group
from lexsig.cli.scoring import CountColumns, flag
from lexsig.cli.tables import count_column, has_some_margins, pair_columns, read_tables
from lexsig.cli.terminal import progress
from lexsig.counting import count_bigrams, count_dependencies, count_windows
from lexsig.frames.accessor import assoc

_WINDOW = 5
_FOR_CORPORA = ("relation", "head_pos", "dependent_pos", "node", "left", "right")


def _option(about: str, metavar: str) -> Any:
    return typer.Option(help=about, metavar=metavar, rich_help_panel="Which pairs (by default, adjacent words)")


class Pairs(NamedTuple):
    table: pl.DataFrame
    words: list[str]  # the columns that name a row
    counted: bool  # the margins were summed here, and did not come with the table


@dataclass
class Counting(Group):
    """Which pairs to take from a corpus or a table."""

    relation: Annotated[list[str] | None, _option("Heads and dependents in a treebank, such as obj.", "NAME")] = None
    head_pos: Annotated[list[str] | None, _option("Only heads with this tag, such as VERB.", "TAG")] = None
    dependent_pos: Annotated[list[str] | None, _option("Only dependents with this tag.", "TAG")] = None
    node: Annotated[list[str] | None, _option("The words in a window around this one.", "WORD")] = None
    left: Annotated[int | None, _option(f"The window's reach; {_WINDOW} by default.", "WORDS")] = None
    right: Annotated[int | None, _option(f"The window's reach; {_WINDOW} by default.", "WORDS")] = None
    first: Annotated[str | None, _option("A table's first words.", "COLUMN")] = None
    second: Annotated[str | None, _option("A table's second words.", "COLUMN")] = None

    def pairs(self, paths: Sequence[Path] | None, reading: Reading, columns: CountColumns) -> Pairs:
        """The pairs of these files or, with none, of the demo corpus."""
        with progress("Counting"):
            if paths and not reading.are_tables(paths):
                self._refuse("is for tables, and this is a corpus", "first", "second", *columns.given)
                if reading.count:
                    raise ValueError("--count is for tables, and this is a corpus")
                table = self._of_corpus(paths, reading)
                if table.is_empty():
                    raise ValueError(f"found no pairs of the kind asked for in {', '.join(map(str, paths[:3]))}")
                return Pairs(table, table.columns[:2], counted=True)
            self._refuse("needs a corpus, and this is a table of counts", *_FOR_CORPORA)
            if paths:
                return self._of_table(read_tables(paths, reading.encoding), reading, columns)
            demo = datasets.state_of_the_union().rename({"speech": "doc"})
            return self._of_table(demo, reading, columns)

    def _of_corpus(self, paths: Sequence[Path], reading: Reading) -> Any:
        corpus, token = reading.corpus(paths), reading.token or "token"
        if not self.node:
            self._refuse("needs --node", "left", "right")
        if self.relation:
            self._refuse("does not go with --relation", "node")
            return count_dependencies(corpus, self.relation, self.head_pos, self.dependent_pos, reading.token)
        self._refuse("needs --relation", "head_pos", "dependent_pos")
        if self.node:
            left, right = (_WINDOW if reach is None else reach for reach in (self.left, self.right))
            return count_windows(corpus, [reading.spelt(node) for node in self.node], left, right, token)
        return count_bigrams(corpus, token)

    def _of_table(self, table: pl.DataFrame, reading: Reading, columns: CountColumns) -> Pairs:
        words = pair_columns(table, self.first, self.second)
        if columns.spell_out(table) or (has_some_margins(table) and not reading.count):
            return Pairs(table, words, counted=False)
        if len(words) != 2:
            raise ValueError(
                f"cannot tell the pairs from the columns {', '.join(table.columns)}; name two columns of words with "
                "--first and --second, or for a list of words its counts, as in --f A --f1 sum --f2 B --N 1000000"
            )
        count = count_column(table, reading.count, words)
        doc = "doc" if "doc" in table.columns and "doc" not in words else None
        # The table's own names come back only if they do not clash with the margins', as N for nouns does.
        names = ["w1", "w2"] if {"f", "f1", "f2", "n", "family", "docs"} & set(map(str.lower, words)) else words
        rows = pl.DataFrame({name: table[word] for name, word in zip(names, words, strict=True)})
        rows = rows.with_columns(table[name] for name in (count, doc) if name)
        return Pairs(assoc(rows).pairs(names[0], names[1], count, doc=doc), names, counted=True)

    def _refuse(self, reason: str, *names: str) -> None:
        """An option that would have no effect is a mistake. A name that is not a field here counts as given."""
        for name in names:
            if getattr(self, name, True) is not None:
                raise ValueError(f"{flag(name)} {reason}")
