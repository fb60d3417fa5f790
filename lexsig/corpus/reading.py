"""Read corpus files into token tables, whole or a batch at a time."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import polars as pl

from lexsig.core.threads import map_in_threads, thread_count
from lexsig.corpus import annotated, blocks
from lexsig.corpus.sentences import number_sentences
from lexsig.corpus.text import joined, parse_text
from lexsig.files.paths import FORMAT_OF_SUFFIX, Paths, corpus_files, uncompressed_name
from lexsig.schema.formats import looks_like_conllu, looks_like_vrt

Format = Literal["text", "conllu", "vrt"]
_MOST_THREADS = 8  # each holds a batch


class _Layout(NamedTuple):
    """What the files of one batch have in common."""

    group: str | None
    format: str
    columns: Sequence[str | None]


@dataclass(frozen=True)
class Corpus:
    """Files and how to read them. Iterating yields their token table in batches. See `scan_corpus`."""

    groups: Mapping[str | None, Sequence[Path]]
    format: Format | None
    encoding: str
    lowercase: bool
    columns: Sequence[str | None] | None
    sentence_per_line: bool
    progress: bool

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return number_sentences(_name_documents(self._parsed()))

    def _parsed(self) -> Iterator[pl.DataFrame]:
        from tqdm.auto import tqdm

        size = sum(file.stat().st_size for files in self.groups.values() for file in files)
        hidden = None if self.progress else True  # None: hidden unless there is a terminal
        with tqdm(desc="reading", total=size, unit="B", unit_scale=True, leave=False, disable=hidden) as bar:
            jobs = self._jobs(bar.update)
            while wave := list(itertools.islice(jobs, min(thread_count(), _MOST_THREADS))):
                yield from list(map_in_threads(self._parse, wave))

    def _jobs(self, advance: Callable[[int], object]) -> Iterator[tuple[_Layout, pl.DataFrame]]:
        """Batches of about one block's size, in which small files share the cost of a call to polars."""
        schema = {"doc": pl.String, "line": pl.Int64, "text": pl.String}
        for layout, pieces in itertools.groupby(self._pieces(advance), key=lambda piece: piece[0]):
            batch, size = [], 0
            for _, name, line, text in pieces:
                batch.append((name, line, text))
                size += len(text)
                if size >= blocks.BLOCK_CHARACTERS // 2:
                    yield layout, pl.DataFrame(batch, schema, orient="row")
                    batch, size = [], 0
            if batch:
                yield layout, pl.DataFrame(batch, schema, orient="row")

    def _pieces(self, advance: Callable[[int], object]) -> Iterator[tuple[_Layout, str, int, str]]:
        for group, files in self.groups.items():
            for file in files:
                chunks = blocks.decoded(file, self.encoding, advance)
                start = next(chunks, "")
                format = self.format or _format(file, start)
                columns = (self.columns or annotated.vrt_columns(start)) if format == "vrt" else ()
                name = str(file).encode(errors="backslashreplace").decode()
                for line, text in blocks.blocks(start, chunks, format):
                    yield _Layout(group, format, columns), name, line, text

    def _parse(self, job: tuple[_Layout, pl.DataFrame]) -> pl.DataFrame:
        layout, pieces = job
        if layout.format == "text":
            tokens = parse_text(pieces, self.lowercase, self.sentence_per_line)
        elif layout.format == "conllu":
            tokens = annotated.parse_conllu(pieces, self.lowercase)
        else:
            tokens = annotated.parse_vrt(pieces, self.lowercase, layout.columns)
        return tokens if layout.group is None else tokens.with_columns(group=pl.lit(layout.group))


def scan_corpus(
    paths: Paths | Mapping[str, Paths],
    format: Format | None = None,
    encoding: str = "utf-8",
    lowercase: bool = True,
    columns: Sequence[str | None] | None = None,
    sentence_per_line: bool = False,
    progress: bool = False,
) -> Corpus:
    """Like `read_corpus`, but read nothing yet: the counters then take the text a batch at a time.

    >>> import lexsig, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "old.txt").write_text("Café society", "cp1252")
    ...     lexsig.count_bigrams(lexsig.scan_corpus(folder, encoding="cp1252")).row(0)[:3]
    ('café', 'society', 1)
    """
    if format is not None and format not in blocks.FORMATS:
        raise ValueError(f"format must be one of {', '.join(blocks.FORMATS)}, not {format!r}")
    if columns is not None and not {"token"} <= set(columns) <= {*annotated.VRT_COLUMNS, None}:
        raise ValueError(
            f"columns must list 'token' and any of {annotated.VRT_COLUMNS[1:]} in the file's order, "
            f"with None for a column to skip, not {columns!r}"
        )
    named = paths.items() if isinstance(paths, Mapping) else [(None, paths)]
    groups = {group: corpus_files(files) for group, files in named}
    return Corpus(groups, format, encoding, lowercase, columns, sentence_per_line, progress)


def read_corpus(
    paths: Paths | Mapping[str, Paths],
    format: Format | None = None,
    encoding: str = "utf-8",
    lowercase: bool = True,
    columns: Sequence[str | None] | None = None,
    sentence_per_line: bool = False,
    progress: bool = False,
) -> pl.DataFrame:
    """Read plain text, CoNLL-U or VRT into a token table: `doc`, `sentence`, `token` and any annotation.

    Args:
        paths: Files, folders or globs; files may be gzipped. A dict of them adds its keys as `group`.
        format: By default this is told from each file's suffix, or else from its first lines.
        encoding: The files' text encoding.
        lowercase: Whether to fold the letter case of tokens and lemmas.
        columns: What a VRT file's columns hold, such as `["token", "pos", None, "lemma"]`.
        sentence_per_line: Whether every line end in plain text ends a sentence.
        progress: Whether to show a bar on a terminal or in a notebook.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "one.vrt").write_text("<s>\\nDogs\\tNNS\\tdog\\n</s>\\n")
    ...     lexsig.read_corpus(folder).drop("doc").row(0, named=True)
    {'sentence': 0, 'token': 'dogs', 'lemma': 'dog', 'pos': 'NNS'}
    """
    corpus = scan_corpus(paths, format, encoding, lowercase, columns, sentence_per_line, progress)
    return joined(corpus, doc=pl.String())


def _format(file: Path, start: str) -> str:
    if known := FORMAT_OF_SUFFIX.get(uncompressed_name(file).suffix.lower()):
        return known
    return "conllu" if looks_like_conllu(start) else "vrt" if looks_like_vrt(start) else "text"


def _name_documents(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Rename the documents that start within a file to `file#title`, numbering any that repeat."""
    file, name, taken = "", "", set()
    for batch in batches:
        if "title" in batch.columns and not batch.is_empty():
            titles = batch.drop_in_place("title")
            starts = titles.is_not_null() | (batch["doc"] != batch["doc"].shift(fill_value=file))
            names = [name]
            for source, title in zip(batch["doc"].filter(starts), titles.filter(starts), strict=True):
                if source != file:
                    file, taken = source, {""}
                if title in taken:
                    title = f"{title}#{len(taken)}".lstrip("#")
                if title is not None:
                    taken.add(title)
                names.append(file if title is None else f"{file}#{title}")
            name = names[-1]
            batch = batch.with_columns(doc=pl.Series(names).gather(starts.cum_sum()))
        yield batch
