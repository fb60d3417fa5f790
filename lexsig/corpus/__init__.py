"""From any source of text to a corpus of integer codes."""

from lexsig.corpus.coded import Corpus
from lexsig.corpus.reading import read_corpus, scan_corpus
from lexsig.corpus.text import tokenize

__all__ = ["Corpus", "read_corpus", "scan_corpus", "tokenize"]
