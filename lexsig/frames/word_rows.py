"""The contexts of some words, from a table of pairs or of raw counts."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from lexsig.core.errors import CountError
from lexsig.core.kinds import column_names
from lexsig.core.notation import Counts, find_counts, has_counts
from lexsig.frames.table_inputs import cell_count_column, read_cells
from lexsig.schema import columns, cuts
from lexsig.schema.counts import checked_total, exact_sum
from lexsig.schema.margins import in_margin_order, signature


class WordRows:
    """`rows` has the `word`, `context` and `count` of the chosen words."""

    def __init__(
        self,
        frame: Any,
        words: Sequence[Any],
        word: str | None,
        context: str | None,
        count: str | None,
        whole: bool = False,
    ) -> None:
        margins = _own_margins(frame, count)
        self.word, self.context = _word_and_context(frame, word, context, margins)
        roles = {"word": self.word, "context": self.context}
        self._cells = read_cells(frame, roles, count)
        self.rows = _rows_with(self._cells, "word", words).collect()
        self._require(words)
        self._signature = None if margins is None else _signature_by_word(frame, margins, self.word, self.context)
        if self._signature is not None and not whole:
            _refuse_if_cut(self._signature, words)

    def frequency(self, word: Any) -> int:
        """How often a word occurs. A table of pairs remembers that after some contexts are filtered out."""
        if self._signature is None:
            return _sum(_rows_with(self.rows.lazy(), "word", [word]))
        totals = cuts.unexplained(_rows_with(self._signature, "word", [word]), "word", "f1")
        return int(totals.select("total").collect().item())

    def corpus_size(self) -> int:
        """The number of all pairs."""
        if self._signature is None:
            return _sum(self._cells)
        stated = self._signature.select(pl.col("N").unique()).drop_nulls().collect()["N"]
        return max(_sum(self._cells), int(stated[0]) if len(stated) == 1 else 0)

    def _require(self, words: Sequence[Any]) -> None:
        present = set(self.rows["word"].unique())
        missing = [word for word in dict.fromkeys(words) if word not in present]
        if not missing:
            return
        message = f"column {self.word!r} has no " + ", ".join(map(repr, missing[:10]))
        if len(missing) > 10:
            message += f" or {len(missing) - 10:,} more of the words"
        if isinstance(missing[0], str) and self._holds("word", missing[0].lower()):
            message += f"; did you mean {missing[0].lower()!r}?"
        elif self._holds("context", missing[0]):
            message += f"; to look in {self.context!r}, pass word={self.context!r}, context={self.word!r}"
        raise ValueError(message)

    def _holds(self, role: str, word: Any) -> bool:
        return not _rows_with(self._cells, role, [word]).head(1).collect().is_empty()


def _own_margins(frame: Any, count: str | None) -> Counts | None:
    """The table's notation, if it has one and the counts in use are that notation's."""
    names = column_names(frame)
    if not has_counts(names):
        return None
    counts = find_counts({}, names)
    return counts if cell_count_column(frame, count, ()) == counts.sources[0] else None


def _word_and_context(frame: Any, word: str | None, context: str | None, margins: Counts | None) -> tuple[str, str]:
    """By default the word is the second of a pair and its context the first; around a node, the node is the word."""
    if word is None or context is None:
        pair = columns.word_columns(frame)
        if len(pair) != 2 or not {word, context} <= {None, *pair}:
            raise ValueError(f"name the two columns with word= and context=; {columns.listing(frame)}")
        if margins is not None and not columns.named_pair(frame):
            pair = in_margin_order(frame, margins, pair)
        first, second = pair
        if word is None and context is None:
            first_is_word = bool(columns.named_pair(frame)) and str(first).lower() in ("node", "word")
        else:
            first_is_word = word == first or context == second
        word, context = (first, second) if first_is_word else (second, first)
    if word == context:
        raise ValueError(f"word and context must be different columns, but both are {word!r}")
    return word, context


def _signature_by_word(frame: Any, margins: Counts, word: str, context: str) -> pl.LazyFrame:
    """The signature, with `f1` as the word's margin and `f2` as the context's."""
    usual_order = columns.named_pair(frame) or column_names(frame)
    pair = [name for name in usual_order if name in (word, context)]
    pair = in_margin_order(frame, margins, pair if len(pair) == 2 else [context, word])
    rows = signature(frame, margins, {"word": word, "context": context})
    return rows if pair[0] == word else rows.rename({"f1": "f2", "f2": "f1"})


def _refuse_if_cut(signature: pl.LazyFrame, words: Sequence[Any]) -> None:
    """Leaving out a context for all words does no harm. Leaving out a pair for its count or its score does."""
    known = signature.drop_nulls("f")
    own_rows = _rows_with(signature, "word", words)
    has_missing_counts = own_rows.select(pl.col("f").has_nulls()).collect().item()
    if has_missing_counts or not _has_lost(own_rows, "word", "f1"):
        return
    their_contexts = known.join(own_rows.select("context"), on="context", how="semi", nulls_equal=True)
    keeps_ones = known.select((pl.col("f") == 1).any()).collect().item()
    contexts_are_whole = keeps_ones and not _has_lost(their_contexts, "context", "f2")
    if contexts_are_whole or cuts.keeps_a_chance_pair(known):
        return
    raise CountError(
        "the table was cut, and a pair that it has lost would count as 0, which makes words look more different "
        "than they are; build it without min_count, min_docs or a filter on scores, or give whole=True"
    )


def _has_lost(signature: pl.LazyFrame, role: str, margin: str) -> bool:
    lost = cuts.unexplained(signature, role, margin).select((pl.col("lost") > 0).any())
    return bool(lost.collect().item())


def _rows_with(rows: pl.LazyFrame, role: str, words: Sequence[Any]) -> pl.LazyFrame:
    """The rows that have one of these words, which may be strings, numbers or None."""
    dtype = rows.collect_schema()[role]
    holds_strings = not (dtype.is_numeric() or dtype.is_temporal() or dtype == pl.Boolean)
    if holds_strings:
        dtype = pl.String()
        rows = rows.with_columns(pl.col(role).cast(dtype))
    comparable = [word for word in words if word is None or isinstance(word, str) == holds_strings]
    wanted = pl.Series(comparable, dtype=dtype, strict=False).implode()
    return rows.filter(pl.col(role).is_in(wanted, nulls_equal=None in comparable))


def _sum(cells: pl.LazyFrame) -> int:
    return int(cells.select(checked_total(exact_sum(pl.col("count")))).collect().item())
