"""Write merged text to a folder, and never over its input."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from lexsig.core.kinds import column_names, to_lazy
from lexsig.core.text_files import explained, open_text, shown_name, split_suffix
from lexsig.corpus import Corpus, as_corpus
from lexsig.corpus.describing import number_of
from lexsig.files.reading import open_table
from lexsig.files.sources import Input
from lexsig.files.writing import replacing, write_counts
from lexsig.phrasing.listed import is_table
from lexsig.phrasing.merged_corpus import merged_corpus
from lexsig.phrasing.merged_texts import merged_texts
from lexsig.phrasing.merging import Merger
from lexsig.phrasing.stream import joined

_STEM = "merged"  # of the one file for input that has no single name
_WRITTEN_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx", ".jsonl")
_FILE_OPTIONS = ("separator", "header", "columns")
_TEXT_OPTIONS = ("lowercase", "sentence_per_line")
_COLUMN_OPTIONS = ("text", "doc", "sentence", *_TEXT_OPTIONS)
_ELSEWHERE = "give merge_into= another folder"
_SENTENCES_AT_ONCE = 2**16


@dataclass(frozen=True)
class MergedFiles:
    """Plain files keep their names, subfolders and layout, and a table its columns. The rest get a sentence a line."""

    folder: Path
    files: Input | None
    targets: list[Path]  # one for each plain file, or else one for all

    @classmethod
    def planned(cls, folder: str | os.PathLike[str], source: object, files: Input | None) -> "MergedFiles":
        """Say now, before long work, why the text could not be written there."""
        folder = Path(folder).expanduser()
        if folder.exists() and not folder.is_dir():
            raise ValueError(f"merge_into= names a folder, and {folder} is a file")
        if files is None:
            target = folder / f"{_STEM}{_suffix_for(source)}"
            if target.exists():  # and the source may have been read from it
                raise FileExistsError(f"{target} is there already; remove it, or {_ELSEWHERE}")
            return cls(folder, None, [target])
        targets = [folder / name for name in _names(files)]
        if over := next(filter(files.holds, targets), None):
            raise ValueError(f"{over} is the input; {_ELSEWHERE}")
        if len(set(targets)) < len(targets):
            shared = Counter(targets).most_common(1)[0][0]
            raise ValueError(f"two of the files would both be written to {shared}; rename one")
        given = source if isinstance(source, list | tuple) else [source]
        for searched in (Path(path).expanduser() for path in given if isinstance(path, str | os.PathLike)):
            if folder.resolve().is_relative_to(searched.resolve()):
                raise ValueError(f"{folder} is in the input, which would then hold each text twice; {_ELSEWHERE}")
        return cls(folder, files, targets)

    def write(self, source: object, corpus: Corpus, merger: Merger, reading: Mapping[str, Any]) -> str:
        """Write the text of a source, which was read as this corpus. Returns a line that says what was written."""
        self.folder.mkdir(parents=True, exist_ok=True)
        files, target = self.files, self.targets[0]
        if files is not None and files.format == "text":
            if "doc" in reading:  # which has gathered several files into each document
                corpus = as_corpus(files, **_only(reading, _TEXT_OPTIONS))
            texts = merged_texts(corpus, merger.spans(corpus), merger.separator, _texts(files))
            for target, text in zip(self.targets, texts, strict=True):
                _write_text(target, [text or ""])
            return f"Wrote {number_of(len(self.targets), 'merged text')} to {self.folder}"
        if files is not None and files.format == "table":
            _write_table(target, open_table(files, **_only(reading, _FILE_OPTIONS)).rows, merger, reading)
        elif is_table(source):
            _write_table(target, source, merger, reading)
        else:
            _write_text(target, _lines(merged_corpus(corpus, merger.spans(corpus), merger.separator)))
        return f"Wrote the merged text to {target}"


def _suffix_for(source: Any) -> str:
    if not is_table(source):
        return ".txt"
    types = to_lazy(source.head(100), column_names(source)).collect_schema().dtypes()
    return ".jsonl" if any(dtype.is_nested() for dtype in types) else ".csv"


def _names(files: Input) -> list[Path]:
    """Compressed files are written out plain."""
    parts = [split_suffix(Path(shown_name(file)).name) for file in files.files]
    if files.format == "text":
        top = os.path.commonpath([root.absolute() for root in files.roots])
        folders = [file.absolute().parent.relative_to(top) for file in files.files]
        return [folder / f"{stem}{suffix}" for folder, (stem, suffix) in zip(folders, parts, strict=True)]
    stem, suffix = parts[0]
    if files.format != "table":
        suffix = ".txt"
    elif suffix not in _WRITTEN_SUFFIXES:
        suffix = ".csv"
    return [Path(f"{stem if len(parts) == 1 else _STEM}{suffix}")]


def _only(options: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: options[name] for name in names if name in options}


def _texts(files: Input) -> Iterator[str]:
    for file in files.files:
        with explained(file, files.encoding), open_text(file, files.encoding, files.errors) as text:
            yield text.read()


def _lines(corpus: Corpus) -> Iterator[str]:
    """A line for each sentence, with spaces between its tokens and a blank line after each document."""
    codes = corpus.layer("token").codes
    for first in range(0, len(corpus.sentence_starts) - 1, _SENTENCES_AT_ONCE):
        edges = corpus.sentence_starts[first : first + _SENTENCES_AT_ONCE + 1]
        sentences = joined(corpus.spellings, codes, edges[:-1], np.diff(edges), " ").fill_null("")
        ends = np.where(np.isin(edges[1:], corpus.document_starts), "\n\n", "\n")
        yield (sentences + pl.Series(ends)).str.join("").item()


def _write_text(target: Path, pieces: Iterator[str] | list[str]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


def _write_table(target: Path, frame: Any, merger: Merger, reading: Mapping[str, Any]) -> None:
    merged = merger.table(to_lazy(frame, column_names(frame)).collect(), _only(reading, _COLUMN_OPTIONS))
    if target.suffix == ".jsonl":
        _write_text(target, [merged.write_ndjson()])
    else:
        write_counts(merged, target)
