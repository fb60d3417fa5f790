"""Finding and merging phrases, against gensim. `python -m benchmarks.phrase_quality` judges the rankings."""

import time
from collections.abc import Iterator

from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, FrozenPhrases, Phrases

import lexsig
from benchmarks import corpora
from benchmarks.harness import Row, best_time, new_process

Sentences = list[list[str]]


def rows(seed: int, fraction: float = 1.0) -> Iterator[Row]:
    """The text is fixed, so the seed is not used."""
    yield merging(lexsig.load_corpus(corpora.english(fraction / 10)))
    folder = corpora.english(fraction)
    work = f"phrases of 2 to 5 words from files, {len(lexsig.load_corpus(folder)) / 1e6:.0f}M tokens, a new process"
    seconds, peak = new_process("-c", "import sys, lexsig; lexsig.phrases(sys.argv[1])", folder)
    yield Row(work, "the limit", 10.0, seconds, within=1)
    yield Row(work, "the limit", 2e9, peak, within=1, unit="B")


def merging(corpus: lexsig.Corpus) -> Row:
    sentences = sentences_of(corpus)
    ours = best_time(lambda: lexsig.merge_phrases(sentences, lexsig.phrases(sentences, n=(2, 4))), repeats=3)
    start = time.perf_counter()
    two_rounds(sentences)
    theirs = time.perf_counter() - start
    work = f"phrases of 2 to 4 words found and merged, {len(corpus) / 1e6:.1f}M tokens in lists"
    return Row(work, "gensim Phrases, two rounds", theirs, ours, at_least=10)


def sentences_of(corpus: lexsig.Corpus) -> Sentences:
    return corpus.tokens().group_by("sentence", maintain_order=True).agg("token")["token"].to_list()


def two_rounds(sentences: Sentences, delimiter: str = "_") -> list[FrozenPhrases]:
    """gensim's way to phrases of up to four words, with its defaults and its English connectors. Gives the models."""
    models = []
    for _ in range(2):
        models.append(Phrases(sentences, connector_words=ENGLISH_CONNECTOR_WORDS, delimiter=delimiter).freeze())
        sentences = [models[-1][sentence] for sentence in sentences]
    return models
