"""Counting words, pairs and longer sequences."""

from lexsig.counting.bigrams import count_bigrams
from lexsig.counting.cooccurrences import count_cooccurrences
from lexsig.counting.dependencies import count_dependencies
from lexsig.counting.document_test import document_test
from lexsig.counting.keywords import compare_lists, count_keywords, count_words
from lexsig.counting.windows import count_windows

__all__ = [
    "compare_lists",
    "count_bigrams",
    "count_cooccurrences",
    "count_dependencies",
    "count_keywords",
    "count_windows",
    "count_words",
    "document_test",
]
