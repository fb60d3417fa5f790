"""The average precision of phrases of 2 to 4 words, over the labelled phrases that a corpus has twice or more.

The labels are WordNet's entries (Debian's `wordnet-base`) and, where LEXSIG_OUTSIDE has them, the terms of ACTER 1.5
(Rigouts Terryn, Hoste and Lefever 2020). Frequency and C-value get lexsig's own function words.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

import lexsig
from benchmarks.phrases import sentences_of, two_rounds
from benchmarks.quality import DEMO, texts_of
from lexsig.phrasing.function_words import function_words

_WITH_WORDNET = (DEMO, "Brown", "film reviews", "Reuters")


def labelled_corpora() -> Iterator[tuple[str, lexsig.Corpus, set[str]]]:
    outside = os.environ.get("LEXSIG_OUTSIDE")
    for terms in sorted(Path(outside).glob("terms/*/terms.tsv")) if outside else []:
        labels = {line.partition("\t")[0] for line in terms.read_text("utf-8").splitlines()}
        yield f"ACTER {terms.parent.name}", lexsig.load_corpus(terms.with_name("texts")), labels
    indexes = "".join(file.read_text("utf-8") for file in Path("/usr/share/wordnet").glob("index.*"))
    entries = {entry.replace("_", " ") for entry in re.findall(r"(?m)^\S+", indexes)}
    for name in _WITH_WORDNET:
        if entries and len(texts := texts_of(name)):
            yield f"{name}, WordNet", lexsig.load_corpus(texts), entries


def c_values(counts: dict[str, int]) -> dict[str, float]:
    """Frantzi and Ananiadou's log2(length) · (f less the mean f of the longer candidates that hold the phrase)."""
    holders = defaultdict(list)
    for phrase, f in counts.items():
        words = phrase.split(" ")
        parts = {" ".join(words[i:j]) for i in range(len(words)) for j in range(i + 2, len(words) + 1)}
        for part in parts - {phrase}:
            holders[part].append(f)
    return {
        phrase: np.log2(phrase.count(" ") + 1) * (f - sum(holders[phrase]) / max(len(holders[phrase]), 1))
        for phrase, f in counts.items()
    }


def precisions(corpus: lexsig.Corpus, labels: set[str], random: np.random.Generator) -> list[float]:
    """Of lexsig, frequency, C-value and gensim. Ties are broken at random."""
    ngrams = dict(lexsig.count_ngrams(corpus, n=(2, 4)).select("ngram", "f").rows())
    wanted = labels & ngrams.keys()
    stopped = set(corpus.layer("token").values.filter(pl.Series(function_words(corpus, "token").marks)))
    counts = {ngram: f for ngram, f in ngrams.items() if stopped.isdisjoint([ngram.split()[0], ngram.split()[-1]])}
    first, second = two_rounds(sentences_of(corpus), delimiter=" ")
    # Like the others, gensim is charged only for the phrases that could be labelled: none with punctuation.
    of_gensim = {
        phrase: score for phrase, score in (second.phrasegrams | first.phrasegrams).items() if phrase in ngrams
    }

    def ranked(scores: dict[str, float] | dict[str, int]) -> list[str]:
        return sorted(random.permutation(list(scores)).tolist(), key=scores.get, reverse=True)

    def average_precision(phrases: list[str]) -> float:
        ranks = np.flatnonzero([phrase in wanted for phrase in phrases]) + 1
        return float(np.sum(np.arange(1, len(ranks) + 1) / ranks) / len(wanted))

    ours = lexsig.phrases(corpus, n=(2, 4)).table["phrase"].to_list()
    return [average_precision(phrases) for phrases in (ours, *map(ranked, (counts, c_values(counts), of_gensim)))]


def main() -> None:
    print("| Average precision | lexsig | Frequency | C-value | gensim | Over the better baseline | Over gensim |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    random, ratios = np.random.default_rng(1), []
    for name, corpus, labels in labelled_corpora():
        ours, frequency, c_value, gensim = found = precisions(corpus, labels, random)
        ratios.append((ours / max(frequency, c_value), ours / gensim))
        cells = [*(f"{precision:.3f}" for precision in found), _judged(ratios[-1][0], 0.95), f"{ratios[-1][1]:.2f}x"]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    if ratios:
        over_baseline, over_gensim = np.mean(ratios, axis=0)
        print(f"| mean | | | | | {_judged(over_baseline, 1.25)} | {_judged(over_gensim, 3)} |")


def _judged(ratio: float, target: float) -> str:
    return f"{ratio:.2f}x (target {target:g}x{'' if ratio >= target else ', **missed**'})"


if __name__ == "__main__":
    main()
