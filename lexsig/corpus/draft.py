"""A corpus while it is being read: batches of codes go in, and a `Corpus` comes out."""

import functools
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TypeAlias

import numpy as np
import polars as pl

from lexsig.corpus.arrays import Int32s, Int64s, reuse_freed_memory, with_room
from lexsig.corpus.coded import Corpus, Layer
from lexsig.corpus.heads import head_offsets
from lexsig.corpus.interning import Interner
from lexsig.corpus.layers import LazyLayers, layer_of, string_layer
from lexsig.corpus.limits import check_size
from lexsig.corpus.rules import kinds_of
from lexsig.corpus.sentences import SentenceFinder
from lexsig.corpus.spans import Spans, column_of, joined
from lexsig.corpus.tape import Tape, give_back

_LAYERS = ("lemma", "pos", "relation")
_TOKENS_AT_ONCE = 2**20

Cleaner: TypeAlias = Callable[[Spans], Spans]


def _unchanged(strings: Spans) -> Spans:
    return strings


class _Labels:
    """The distinct lemmas, tags or relations. They are cleaned only if their layer is ever wanted."""

    def __init__(self) -> None:
        self._known = Interner()
        self._parts: list[tuple[Spans, Cleaner]] = []

    def codes(self, labels: Spans, clean: Cleaner) -> Int32s:
        known = len(self._known)
        numbers = self._known.numbers(labels)
        if len(self._known) > known:
            self._parts.append((joined([self._known.spans(known)]), clean))
        return numbers + np.int32(1)

    def layer(self, codes: Int32s, lowercase: bool | None) -> Callable[[], Layer]:
        return functools.partial(_label_layer, codes, self._parts, lowercase)


def _label_layer(codes: Int32s, parts: list[tuple[Spans, Cleaner]], lowercase: bool | None) -> Layer:
    labels = pl.concat([pl.Series([""]), *(clean(part).strings() for part, clean in parts)], rechunk=True)
    return layer_of(codes, labels.set(labels == "", None), lowercase)


def _each_twice(spellings: Spans) -> pl.Series:
    return column_of(spellings).gather(np.arange(2 * len(spellings.starts), dtype=np.uint32) // 2)


class Draft:
    """The tokens so far. A token's code is twice its spelling's number, plus 1 if white space follows it.

    One thread may number spellings while another adds tokens.
    """

    def __init__(self, may_spill: bool) -> None:
        reuse_freed_memory()
        self._may_spill = may_spill
        self._known = Interner()
        self._spellings: list[Spans] = []
        self._kinds = np.empty(0, np.uint8)
        self._labels: defaultdict[str, _Labels] = defaultdict(_Labels)
        self._tapes: dict[str, Tape[np.int32]] = {"token": Tape(np.int32, may_spill)}
        self._sentence_starts = Tape(np.int64, may_spill)
        self._document_starts = Tape(np.int64, may_spill=False)
        self._sentences = SentenceFinder()

    def __len__(self) -> int:
        return len(self._tapes["token"])

    def spelling_numbers(self, tokens: Spans, clean: Cleaner = _unchanged) -> Int32s:
        """Number these tokens. `clean` gives the spellings of those that are new."""
        known = len(self._known)
        numbers = self._known.numbers(tokens)
        if len(self._known) > known:
            spellings = clean(self._known.spans(known))
            self._spellings.append(joined([spellings]))
            self._kinds = with_room(self._kinds, known, len(self._known) - known)
            self._kinds[known : len(self._known)] = kinds_of(spellings)
        return numbers

    def label_codes(self, layer: str, labels: Spans, clean: Cleaner = _unchanged) -> Int32s:
        """The codes of some lemmas, tags or relations. An empty one is null, and so is code 0."""
        return self._labels[layer].codes(labels, clean)

    def start_documents(self, positions: Int64s) -> None:
        """Documents start at these positions in the batch that comes next, which must have breaks there."""
        check_size(documents=len(self._document_starts) + len(positions))
        self._document_starts.append(positions + len(self))

    def add(self, columns: Mapping[str, Int32s], breaks: Int64s, at_stops: bool) -> None:
        """Add a batch: the codes of `token` and of any other layers, and perhaps `id` and `head` as CoNLL-U has them.

        A sentence starts at each of the rising positions in `breaks` and, if `at_stops`, after each full stop.
        """
        codes, before = columns["token"], len(self)
        check_size(tokens=before + len(codes))
        self._sentence_starts.append(self._sentences.starts(codes, self._kinds, breaks, at_stops) + before)
        for name, column in columns.items():
            self._tape(name, before).append(column)

    def corpus(self, documents: pl.DataFrame, lowercase: bool | None) -> Corpus:
        """The corpus, given a row for each document that was started. Its `reading` is left to the caller."""
        self._sentence_starts.append(np.array([len(self)]))
        self._document_starts.append(np.array([len(self)]))
        arrays = {name: self._tape(name, len(self)).array() for name in self._tapes}
        spellings = joined(self._spellings)
        tokens = string_layer(arrays["token"], spellings, lowercase)
        layers: dict[str, Layer | Callable[[], Layer]] = {"token": tokens._replace(numbers=tokens.numbers.repeat(2))}
        for name in (name for name in _LAYERS if name in arrays):
            layers[name] = self._labels[name].layer(arrays[name], lowercase if name == "lemma" else None)
        sentence_starts = self._sentence_starts.array()
        heads = self._heads(arrays["id"], arrays["head"], sentence_starts) if "head" in arrays else None
        return Corpus(
            layers=LazyLayers(layers),
            spelling_source=functools.partial(_each_twice, spellings),
            space_after=np.tile([False, True], len(self._known)),
            heads=heads,
            sentence_starts=sentence_starts,
            document_starts=self._document_starts.array(),
            documents=documents,
            has_documents=True,
            reading="",
            lowercase=lowercase,
            words=self._sentences.words,
            spilled=[sentence_starts, *(arrays[name] for name in layers), *([] if heads is None else [heads])],
        )

    def _tape(self, name: str, length: int) -> Tape[np.int32]:
        """A column's tape, filled up with nulls for the tokens of files that lack that column."""
        if name not in self._tapes:
            self._tapes[name] = Tape(np.int32, self._may_spill)
        tape = self._tapes[name]
        while len(tape) < length:
            tape.append(np.zeros(min(length - len(tape), _TOKENS_AT_ONCE), np.int32))
        return tape

    def _heads(self, ids: Int32s, heads: Int32s, starts: Int64s) -> Int32s:
        tape = Tape(np.int32, self._may_spill)
        for first in range(0, len(ids), _TOKENS_AT_ONCE):
            tape.append(head_offsets(ids, heads, starts, range(first, min(first + _TOKENS_AT_ONCE, len(ids)))))
            for array in (ids, heads, starts):
                give_back(array)
        return tape.array()
