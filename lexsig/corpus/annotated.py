"""Read the formats that have one token on each line into a draft: CoNLL-U, its relatives, and vertical text."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexsig.core.text_files import shown_name
from lexsig.corpus import markup, stages
from lexsig.corpus.arrays import Bytes, Int32s, Int64s
from lexsig.corpus.blocks import Batch, FileReader
from lexsig.corpus.draft import Draft
from lexsig.corpus.heads import NO_NUMBER
from lexsig.corpus.interning import Interner
from lexsig.corpus.layouts import Layout
from lexsig.corpus.lines import (
    END,
    FIRST_CUT,
    LAST_CUT,
    MALFORMED,
    NEXT_TOKEN,
    NOT_A_WORD,
    START,
    Lines,
    Markup,
    find_lines,
)
from lexsig.corpus.spans import Spans

_NUMBERS = ("id", "head")
_BLANKS = bytes(range(33))
_CONLL_2003_AS_VERTICAL = [(rb"(?m)^-DOCSTART-.*", b"<doc>"), (rb"(?m)^# .* = .*", b""), (rb"[ \t]+", b"\t")]


class _Parsed(NamedTuple):
    """A batch's words, without CoNLL-U's ranges and empty nodes."""

    lines: Lines
    files: Int64s  # a row for each that starts here: its offset, and its first token
    fields: dict[str, Spans]
    numbers: dict[str, Int32s]  # `id` and `head`
    are_spaced: Bytes
    malformed: Int32s  # the rows of any lines that are


class AnnotatedFiles:
    """Files of one layout."""

    def __init__(
        self, draft: Draft, reader: FileReader, files: Sequence[str], layout: Layout, words_only: bool
    ) -> None:
        self._draft, self._reader, self._files, self._layout = draft, reader, files, layout
        wanted = ("token",) if words_only else ("token", "lemma", "pos", "relation")
        self._roles = [role for role in wanted if role in layout.columns]
        self._has_heads = "head" in layout.columns and not words_only
        self._names = Interner()  # of marks
        self._meanings = np.empty(0, np.int32)  # of those names
        self._file = -1
        self._in_file = markup.FileDocuments("")
        self._last_id = 0
        self._documents: list[tuple[int, dict[str, str]]] = []

    def add(self) -> list[tuple[int, dict[str, str]]]:
        """Add the tokens to the draft. Returns each document's file, as a place in `files`, and its attributes."""
        parsed = stages.in_parallel(self._parse, self._reader.batches(self._files, self._blocks))
        for batch, columns in stages.in_order(self._with_codes, parsed):
            self._add_batch(batch, columns)
        return self._documents

    def _blocks(self, file: str) -> Iterator[bytes]:
        for block in self._reader.lines(file):
            if self._layout.format == "conll2003":
                for pattern, replacement in _CONLL_2003_AS_VERTICAL:
                    block = re.sub(pattern, replacement, block)
            yield block

    def _parse(self, batch: Batch) -> _Parsed:
        columns = self._layout.columns
        lines = find_lines(batch.text, self._layout.markup)
        numbers: dict[str, Int32s] = {role: lines.numbers(columns.index(role)) for role in _NUMBERS if role in columns}
        if "id" in numbers and not (is_word := numbers["id"] != NOT_A_WORD).all():
            lines = lines.only(is_word)
            numbers = {role: column[is_word] for role, column in numbers.items()}
        malformed = self._malformed(lines, numbers)
        fields = {role: lines.field(columns.index(role)) for role in self._roles}
        are_spaced = lines.are_spaced(columns.index("misc")) if "misc" in columns else np.ones(len(lines.tokens), "u1")
        files = np.column_stack([batch.offsets, lines.tokens[:, START].searchsorted(batch.offsets.astype(np.int32))])
        return _Parsed(lines, files, fields, numbers, are_spaced, malformed)

    def _malformed(self, lines: Lines, numbers: dict[str, Int32s]) -> Int32s:
        """A vertical file's line needs only its token. CoNLL-U's needs every field, and numbers where they belong."""
        columns = self._layout.columns
        last_columns = lines.tokens[:, LAST_CUT] - lines.tokens[:, FIRST_CUT]
        if self._layout.markup == Markup.TAGS:
            return lines.tokens[np.flatnonzero(last_columns < columns.index("token"))]
        is_malformed = last_columns < len(columns) - 1
        for role, column in numbers.items():
            is_malformed |= column < 0 if role == "id" else (column == MALFORMED) | (column == NOT_A_WORD)
        return lines.tokens[np.flatnonzero(is_malformed)]

    def _add_batch(self, parsed: _Parsed, columns: dict[str, Int32s]) -> None:
        lines = parsed.lines
        if len(parsed.malformed):
            raise self._refusal(parsed)
        meanings = self._meanings_of(lines.names())
        marked = lines.marks[:, NEXT_TOKEN]
        glued = marked[meanings == markup.GLUE]
        parsed.are_spaced[glued[glued > 0] - 1] = 0
        columns["token"] += parsed.are_spaced
        documents = self._note_documents(parsed, meanings)
        breaks = [documents, marked[(meanings == markup.BREAK) | (meanings == markup.DOCUMENT_END)]]
        ids = parsed.numbers.get("id")
        if ids is not None and len(ids):
            # Ids that start again are a surer sign of a new sentence than a blank line.
            breaks.append(np.flatnonzero((ids >= 0) & (np.diff(ids, prepend=np.int32(self._last_id)) <= 0)))
            self._last_id = ids[-1]
        if self._has_heads:
            columns["head"] = parsed.numbers["head"]
            columns["id"] = np.full(len(lines.tokens), NO_NUMBER, np.int32) if ids is None else ids
        self._draft.start_documents(documents)
        self._draft.add(columns, np.sort(np.concatenate(breaks)), self._layout.ends_at_stops)

    def _with_codes(self, parsed: _Parsed) -> tuple[_Parsed, dict[str, Int32s]]:
        return parsed, {role: self._codes(role, fields) for role, fields in parsed.fields.items()}

    def _codes(self, role: str, fields: Spans) -> Int32s:
        clean = functools.partial(markup.cleaned, role=role, layout=self._layout)
        if role == "token":
            return 2 * self._draft.spelling_numbers(fields, clean)
        return self._draft.label_codes(role, fields, clean)

    def _meanings_of(self, names: Spans) -> Int32s:
        numbers = self._names.numbers(names)
        if len(self._names) > len(self._meanings):
            new = [markup.meaning(name, self._layout) for name in self._names.strings(len(self._meanings))]
            self._meanings = np.append(self._meanings, np.array(new, np.int32))
        return self._meanings[numbers]

    def _note_documents(self, parsed: _Parsed, meanings: Int32s) -> Int64s:
        """The tokens before which files and documents start."""
        chosen = meanings >= markup.DOCUMENT
        places = parsed.lines.marks[chosen][:, [START, END, NEXT_TOKEN]]
        marks = zip(*places.T.tolist(), meanings[chosen].tolist(), strict=True)
        files = [(offset, offset, token, None) for offset, token in parsed.files.tolist()]
        tokens = []
        for start, end, token, meaning in sorted([*files, *marks], key=lambda event: event[0]):
            line = parsed.lines.text[start:end].tobytes().decode()
            if meaning == markup.DOCUMENT_END:
                self._in_file.end(line)
                continue
            if meaning is None:
                self._file += 1
                self._in_file = markup.FileDocuments(shown_name(self._files[self._file]))
            attributes = {"doc": self._in_file.name} if meaning is None else self._in_file.start(line)
            self._documents.append((self._file, attributes))
            tokens.append(token)
        return np.array(tokens, np.int64)

    def _refusal(self, parsed: _Parsed) -> ValueError:
        """The error for the first malformed line. Lines are counted only now, by reading its file again."""
        start, end = parsed.malformed[0, [START, END]]
        line = parsed.lines.text[start:end].tobytes()
        file = self._files[self._file + int(np.searchsorted(parsed.files[:, 0], start, side="right"))]
        all_lines = (other for block in self._reader.lines(file) for other in block.removesuffix(b"\n").split(b"\n"))
        number = next((number for number, other in enumerate(all_lines, 1) if other.strip(_BLANKS) == line), "?")
        return ValueError(
            f"{shown_name(file)}, line {number}: expected {len(self._layout.columns)} tab-separated fields, with "
            f"numbers for any id and head, but this line is {line.decode()[:80]!r}; for another layout give "
            "format='vrt' and columns="
        )
