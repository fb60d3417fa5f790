"""Tokenizing and counting."""

from lexsig.corpus.cooccurrence import count_bigrams, count_dependencies
from lexsig.corpus.documents import document_test
from lexsig.corpus.keywords import compare_lists, count_keywords, count_words
from lexsig.corpus.reading import read_corpus, scan_corpus
from lexsig.corpus.text import tokenize
from lexsig.corpus.windows import count_windows

__all__ = [
    "compare_lists",
    "count_bigrams",
    "count_dependencies",
    "count_keywords",
    "count_windows",
    "count_words",
    "document_test",
    "read_corpus",
    "scan_corpus",
    "tokenize",
]
