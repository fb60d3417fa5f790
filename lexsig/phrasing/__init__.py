"""N-grams and phrases: count them, rank them, and merge them into single tokens."""

from lexsig.phrasing.merging import merge_phrases
from lexsig.phrasing.ngrams import count_ngrams

__all__ = ["count_ngrams", "merge_phrases"]
