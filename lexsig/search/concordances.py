"""Words in context."""

import operator
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import polars as pl

from lexsig.core.kinds import as_list, same_kind
from lexsig.corpus import Corpus, as_corpus
from lexsig.search.groups import check_group, column_at, in_group
from lexsig.search.lines import lines_of, text_of
from lexsig.search.occurrences import Occurrences, Search, concatenated, occurrences
from lexsig.search.queries import slots_of
from lexsig.search.tags import Tags, WordTags
from lexsig.search.windows import Window

Word = str | int | float


def concordance(
    source: Any,
    query: Word | Sequence[Word],
    left: int = 5,
    right: int = 5,
    *,
    collocate: Word | None = None,
    relation: str | Sequence[str] | None = None,
    window: int | None = None,
    within: Literal["sentence"] | None = None,
    pos: WordTags | None = None,
    collocate_pos: Tags | None = None,
    by: str | Sequence[str] | None = None,
    group: object = None,
    token: str | None = None,
    punctuation: Literal["break", "skip", "keep"] | None = None,
    context: int | None = None,
    top: int | None = None,
    **reading: Any,
) -> Any:
    """A line for each occurrence, in running order: `doc`, `left`, `match` and `right`, as spelt in the text.

    Given a counter's options, it finds exactly the occurrences that were counted.

    Args:
        source: A corpus, or anything that `load_corpus` reads, with that function's options.
        query: A word, a phrase ("red tape") or a wildcard ("secur*"), or a list of them.
        left, right: How many words to show on each side. With `collocate`, the window of `count_windows`.
        collocate: Give a line for each time that this word stands in the query's windows. It gets a column.
        relation: Find dependency pairs, as `count_dependencies` does: the query is the head, and `collocate`
            the dependent, or any dependent if it is not given.
        window, within: Pair the query with `collocate` as `count_cooccurrences` does.
        pos, collocate_pos: The parts of speech of the query's words, as in ("ADJ", "NOUN"), and of the collocate.
        by: Columns of the documents' metadata to add to each line.
        group: Keep the lines with this value of `by`; a tuple, if `by` is several columns.
        token: The column to search, such as "lemma". The lines still show the text.
        punctuation: As for the counter. By default it breaks a phrase, and windows skip it.
        context: How many words to show on each side, in place of `left` and `right`.
        top: Give the first lines only.

    >>> texts = pl.DataFrame({"text": ["We will cut Red Tape, and cut it now.", "No red, tape or ink"]})
    >>> lexsig.concordance(texts, "red tape", left=2, right=2).rows()
    [(0, 'will cut', 'Red Tape', ', and cut')]
    """
    shown = [_checked(name, words) for name, words in (("left", left), ("right", right))]
    if context is not None:
        shown = [_checked("context", context)] * 2
    _check_pairing(collocate, collocate_pos=collocate_pos, relation=relation, window=window, within=within)
    is_in_window = collocate is not None and relation is None and within is None
    reach = (left, right) if window is None else (window, window)
    around = Window.checked(*reach, punctuation or "skip") if is_in_window else None
    cooccurring = window is not None or within is not None
    search = Search(token, punctuation or "break", pos, around, collocate_pos, relation, cooccurring)
    corpus = as_corpus(source, token=token, **reading)
    if collocate is not None and len(slots_of(corpus, collocate, token or "token", "keep")) > 1:
        raise ValueError(f"collocate= is one word or wildcard, not {collocate!r}; a phrase can be the query")
    columns = as_list(by)

    found = _in_running_order(corpus, search, query, collocate, columns)
    if group is not None:
        values = list(group) if isinstance(group, tuple | list) else [group]
        check_group(corpus, columns, values)
        found = found.take(in_group(corpus, columns, values, found.partners))
    if top is not None:
        found = found.take(np.arange(min(_checked("top", top), len(found.partners))))

    lines = lines_of(corpus, found.matches, shown[0], shown[1], showing=found.stretches())
    if search.has_partners:
        lines = lines.with_columns(collocate=text_of(corpus, found.partners, found.partners + 1))
    return same_kind(_with_columns(corpus, lines, columns, found), source)


def _checked(name: str, number: int) -> int:
    if operator.index(number) < 0:
        raise ValueError(f"{name}= must be a whole number from 0 up, not {number}")
    return operator.index(number)


def _check_pairing(collocate: object, **options: object) -> None:
    given = [name for name, value in options.items() if value is not None]
    if len(set(given) - {"collocate_pos"}) > 1:
        raise ValueError("give only one of relation=, window= and within=")
    if given and collocate is None and "relation" not in given:
        raise ValueError(f"{given[0]}= needs collocate=; for any word, pass collocate='**'")
    if options["within"] not in (None, "sentence"):
        raise ValueError(f"within= can only be 'sentence', since a line is shorter than a {options['within']!r}")


def _in_running_order(corpus: Corpus, search: Search, query: Any, collocate: object, by: list[str]) -> Occurrences:
    is_one = isinstance(query, str) or not hasattr(query, "__iter__")
    queries = [query] if is_one else list(dict.fromkeys(query))
    found = concatenated(list(occurrences(corpus, search, queries, [collocate] * len(queries), by)))
    return found.take(np.argsort(found.matches.starts, kind="stable"))


def _with_columns(corpus: Corpus, lines: pl.DataFrame, names: list[str], found: Occurrences) -> pl.DataFrame:
    for name in dict.fromkeys(names):
        if name not in lines.columns:
            lines = lines.with_columns(column_at(corpus, name, found.partners))
        elif name != "doc":
            raise ValueError(f"a concordance has its own column {name!r}; rename yours")
    return lines
