"""From any source of text to a corpus of integer codes."""

from lexsig.corpus.coded import Corpus
from lexsig.corpus.loading import as_corpus as as_corpus
from lexsig.corpus.loading import load_corpus
from lexsig.corpus.reading import Scan as Scan
from lexsig.corpus.reading import read_corpus, scan_corpus
from lexsig.corpus.text import tokenize

__all__ = ["Corpus", "load_corpus", "read_corpus", "scan_corpus", "tokenize"]
