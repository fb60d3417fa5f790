"""Say in one line how a source was read."""

from collections.abc import Iterable
from dataclasses import replace

from lexsig.corpus.coded import Corpus


def described(corpus: Corpus, origin: str, notes: Iterable[str] = ()) -> Corpus:
    """The corpus with its `reading`, such as "2,000 texts from column `review`, 1,293,948 words"."""
    texts = number_of(corpus.documents.height, "text") if corpus.has_documents else "running tokens"
    line = f"{texts} {origin}".strip() + f", {number_of(corpus.words, 'word')}"
    return replace(corpus, reading="; ".join([line, *filter(None, notes)]))


def number_of(number: int, noun: str) -> str:
    """Such as "1 file" or "2,000 files"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
