"""Load any source into a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lexsig.core.text_files import whole_characters
from lexsig.corpus.coded import Corpus
from lexsig.corpus.from_tables import finished
from lexsig.corpus.options import Options
from lexsig.corpus.reading import Scan
from lexsig.corpus.sources import read_inputs, read_source


def load_corpus(
    source: Any,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    errors: str = "strict",
    lowercase: bool | None = None,
    columns: Sequence[str | None] | None = None,
    sentence_per_line: bool = False,
    text: str | None = None,
    doc: str | None = None,
    sentence: str | None = None,
    token: str | None = None,
    separator: str | None = None,
    header: bool | int | None = None,
    metadata: Any = None,
    progress: bool = False,
) -> Corpus:
    """Read a source once, into integer codes that every counter and workflow takes.

    Args:
        source: Files, folders or globs, or a dict of them whose keys become `group`; a frame, Series or table file
            of texts, of token lists or of running tokens; a list of texts, of token lists or of spaCy `Doc`s.
        format: By default this is told from each file's name, or else from its first lines.
        encoding, errors: The files' text encoding, and what the decoder does with other bytes.
        lowercase: Whether to fold the letter case of tokens and lemmas. By default only a frame of tokens keeps it.
        columns: What the columns of a vertical file hold, such as `["token", "pos", None, "lemma"]`.
        sentence_per_line: Whether every line end in plain text ends a sentence.
        text: A table's column of texts or of token lists.
        doc: The column that names the documents. Texts that share a name become one document.
        sentence, token: A token table's columns of sentence numbers and of words.
        separator, header: Those of a table file, as for `read_counts`.
        metadata: A frame or table file with a row for each document, and a column that names its file.
        progress: Whether to show a bar on a terminal or in a notebook.

    >>> corpus = lexsig.load_corpus(pl.DataFrame({"stars": [5, 1], "text": ["Strong tea!", "Weak tea."]}))
    >>> corpus.reading
    '2 texts from column `text`, 4 words'
    >>> corpus.documents.rows()
    [(0, 5), (1, 1)]
    """
    options = Options(
        format=format,
        encoding=encoding,
        errors=errors,
        lowercase=lowercase,
        columns=columns,
        sentence_per_line=sentence_per_line,
        text=text,
        doc=doc,
        sentence=sentence,
        token=token,
        separator=separator,
        header=header,
        metadata=metadata,
        progress=progress,
    )
    return _loaded(source, options)


def as_corpus(source: Any, token: str | None = None, doc: str | None = None, **options: Any) -> Corpus:
    """What every counter and workflow reads. It takes the options of `load_corpus`, and keeps little in memory."""
    return _loaded(source, Options(token=token, doc=doc, may_spill=True, **options))


def _loaded(source: Any, options: Options) -> Corpus:
    if isinstance(source, Corpus):
        return finished(source, replace(options, doc=None) if options.doc == "doc" else options)
    if isinstance(source, Scan):
        return read_inputs(source.groups, source.options.overridden_by(options))
    with whole_characters():
        return read_source(source, options)
