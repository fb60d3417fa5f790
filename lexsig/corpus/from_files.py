"""Read files of plain or annotated text."""

import functools
import itertools
import os
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.progress import Progress, show_progress
from lexsig.core.text_files import explained, shown_name
from lexsig.corpus.annotated import AnnotatedFiles
from lexsig.corpus.blocks import FileReader, total_bytes
from lexsig.corpus.coded import Corpus
from lexsig.corpus.describing import described, number_of
from lexsig.corpus.draft import Draft
from lexsig.corpus.layouts import Columns, Layout, check_columns, declared_columns, guessed_columns, layout_of
from lexsig.corpus.metadata import with_metadata
from lexsig.corpus.options import Options
from lexsig.corpus.prose import add_prose
from lexsig.corpus.tagged import add_tagged, tag_separator
from lexsig.files.sources import Input
from lexsig.schema.formats import DESCRIPTIONS, Format

_LINE_NUMBER = re.compile(rb"(?m)^[ \t]*\d+[.):]?(?:[\t ]+|$)")
_SAMPLED_FILES = 32


def read_files(groups: Mapping[Any, Input], options: Options) -> Corpus:
    """The corpus of these files. The keys become the column `group`, unless the only one is None."""
    if options.columns is not None:
        check_columns(options.columns)
    inputs = list(groups.values())
    files = [file for found in inputs for file in found.names]
    total = total_bytes(files) if options.progress and len(files) <= 1000 else None
    with show_progress("reading", total, "B", shown=options.progress) as progress:
        reading = _Reading(inputs, options, progress)
        for found in inputs:
            reading.add(found)
    documents = reading.documents(groups)
    corpus = reading.draft.corpus(documents, options.folds_case)
    is_kept = (np.diff(corpus.document_starts) > 0) | np.array(reading.may_be_empty)
    starts = corpus.document_starts[np.append(is_kept, True)]
    corpus = replace(corpus, documents=documents.filter(is_kept), document_starts=starts)
    notes = [found.skipped_note for found in inputs if found.skipped]
    for note in notes:
        warnings.warn(note, stacklevel=2)
    if options.metadata is not None:
        names = pl.Series([shown_name(file) for file in files]).gather(reading.files).filter(is_kept)
        corpus, note = with_metadata(corpus, options, names)
        notes.append(note)
    origin = f"from {number_of(len(files), 'file')} of {' and '.join(reading.formats)}"
    return described(corpus, origin, notes)


class _Reading:
    """Reads one input after another into a draft, and notes their documents."""

    def __init__(self, inputs: Sequence[Input], options: Options, progress: Progress) -> None:
        self._inputs, self._options, self._progress = inputs, options, progress
        self._guesses: dict[Format, Columns] = {}
        self._files_read = 0
        self._attributes: dict[int, dict[str, str]] = {}
        self._names: list[str] = []
        self.draft = Draft(options.may_spill)
        self.files: list[int] = []  # each document's, as a place among all files
        self.may_be_empty: list[bool] = []  # a file is a document even so; the gap before a `<text>` is not
        self.formats: dict[str, None] = {}

    def add(self, found: Input) -> None:
        reader = FileReader(found, self._progress)
        for format, run in itertools.groupby(zip(found.formats, found.names, strict=True), key=lambda pair: pair[0]):
            files = [file for _, file in run]
            if format in ("text", "numbered", "tagged"):
                self._add_running(reader, files, format)
                continue
            for layout, alike in itertools.groupby(files, key=lambda file: self._layout(reader, file, format)):
                self._add_annotated(reader, list(alike), layout)

    def documents(self, groups: Mapping[Any, Input]) -> pl.DataFrame:
        """A row for each document that was started."""
        of_files = pl.DataFrame({"folder": _folders(self._inputs)}, schema={"folder": pl.String})
        if list(groups) != [None]:
            places = np.repeat(np.arange(len(groups)), [len(found.names) for found in self._inputs])
            of_files = of_files.with_columns(group=pl.Series(list(groups), strict=False).gather(places))
        own = [column.gather(self.files) for column in of_files if column.count()]
        taken = {"doc", *(column.name for column in own)}
        names = dict.fromkeys(name for attributes in self._attributes.values() for name in attributes)
        rows = [self._attributes.get(number, {}) for number in range(len(self._names))] if names else []
        attributes = [pl.Series(name, [row.get(name) for row in rows]) for name in names if name not in taken]
        return pl.DataFrame([pl.Series("doc", self._names), *own, *attributes])

    def _add_running(self, reader: FileReader, files: list[str], format: Format) -> None:
        if format == "text":
            add_prose(self.draft, reader.batches(files, reader.pieces), self._options.sentence_per_line)
        elif format == "numbered":
            add_prose(self.draft, reader.batches(files, functools.partial(_unnumbered, reader)), sentence_per_line=True)
        else:
            separator = tag_separator(" ".join(map(reader.start, files[:_SAMPLED_FILES])))
            add_tagged(self.draft, reader.batches(files, reader.lines), separator)
        self._names += map(shown_name, files)
        self.files += range(self._files_read, self._files_read + len(files))
        self.may_be_empty += [True] * len(files)
        self._files_read += len(files)
        self.formats[DESCRIPTIONS[format]] = None

    def _add_annotated(self, reader: FileReader, files: list[str], layout: Layout) -> None:
        for file, attributes in AnnotatedFiles(self.draft, reader, files, layout, self._options.words_only).add():
            self._attributes[len(self._names)] = attributes
            self._names.append(attributes["doc"])
            self.files.append(self._files_read + file)
            self.may_be_empty.append(False)
        self._files_read += len(files)
        columns = ", ".join(name or "-" for name in layout.columns)
        is_vertical = layout.format in ("vrt", "conll2003")
        self.formats[DESCRIPTIONS[layout.format] + (f" ({columns})" if is_vertical else "")] = None

    def _layout(self, reader: FileReader, file: str, format: Format) -> Layout:
        stated, start = self._options.columns, reader.start(file)
        is_guessed = stated is None and format in ("vrt", "conll2003")
        columns = self._guess(reader, format) if is_guessed else tuple(stated or ())
        with explained(file, self._options.encoding):
            return layout_of(format, start, columns, is_stated=stated is not None)

    def _guess(self, reader: FileReader, format: Format) -> Columns:
        """One layout serves all files that declare none, so that a short file cannot get a different one."""
        if format not in self._guesses:
            pairs = [pair for found in self._inputs for pair in zip(found.names, found.formats, strict=True)]
            files = [file for file, its_format in pairs if its_format == format]
            starts = map(reader.start, files[:: len(files) // _SAMPLED_FILES + 1])
            self._guesses[format] = guessed_columns(format, [start for start in starts if not declared_columns(start)])
        return self._guesses[format]


def _unnumbered(reader: FileReader, file: str) -> Iterator[bytes]:
    return (_LINE_NUMBER.sub(b"", block) for block in reader.lines(file))


def _folders(inputs: Sequence[Input]) -> list[str | None]:
    """Each file's folder, below the one that holds all that was named. None for a file directly in that."""
    folders: list[str | None] = []
    for found in inputs:
        parents = [file.rpartition(os.sep)[0] for file in found.names]
        roots = {Path(os.path.abspath(root)).parts for root, _ in itertools.groupby(found.roots)}  # noqa: PTH100 (links are not followed)
        depth = sum(1 for _ in itertools.takewhile(lambda names: len(set(names)) == 1, zip(*roots, strict=False)))
        below = {parent: Path(os.path.abspath(parent or ".")).parts[depth:] for parent in set(parents)}  # noqa: PTH100
        names = {parent: shown_name(Path(*parts)).replace(os.sep, "/") for parent, parts in below.items() if parts}
        folders += map(names.get, parents)
    return folders
