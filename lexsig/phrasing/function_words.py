"""Which words may stand inside a phrase, but not at its edges."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.coded import NO_VALUE, Corpus, Layer
from lexsig.corpus.spelling import is_word, spelt
from lexsig.corpus.stop_lists import LANGUAGES, language_name, stop_list
from lexsig.counting.groups import BLOCK_TOKENS


class Tagset(NamedTuple):
    """Tags, as patterns."""

    function: str
    other: str
    language: str | None  # whose list is needed too, since the tags do not mark auxiliaries


_TAGSETS = (
    Tagset("ADP|AUX|CCONJ|CONJ|DET|PART|PRON|PRT|SCONJ", "ADJ|ADV|INTJ|NOUN|NUM|PROPN|PUNCT|SYM|VERB|X", None),
    Tagset(  # the Penn Treebank's, with TreeTagger's additions
        r"CC|DT|EX|IN(/THAT)?|MD|PDT|POS|PR?P\$?|RP|TO|WDT|WP\$?|WRB",
        "CD|FW|JJ[RS]?|LS|NN?PS?|NNS?|RB[RS]?|SYM|UH|V[BHV][DGNPZ]?",
        "english",
    ),
)
_LEAST_KNOWN = 0.95  # of the words' tags must be a tagset's, since tagsets share some names
_COMMONEST = 300  # words tell the language
_LEAST_COVERED = 0.08  # of the text. A language's own list covers from about 10% (Korean) to 50%
_LEAST_MET = 3  # words of a list
# What is left of English contractions. Where the tokens keep those whole, these are words: *T cell*, *vitamin D*.
_REMNANTS = frozenset({"d", "don", "haven", "m", "ma", "o", "s", "t", "won", "y"})


class FunctionWords(NamedTuple):
    """The function words of one layer."""

    marks: NDArray[np.bool_]  # for each of the layer's values
    origin: str  # for the method line, such as "the English stop list"


def function_words(
    corpus: Corpus, token: str, language: str | None = None, stopwords: str | Iterable[str] | None = None
) -> FunctionWords:
    """Those that are asked for, else those that the tags mark, else those of the language that fits best."""
    layer = corpus.layer(token)
    words = spelt(layer.values.cast(pl.String), lowercase=True)
    asked = [_of_language(words, name) for name in (language, stopwords) if isinstance(name, str)]
    if stopwords is not None and not isinstance(stopwords, str):
        given = spelt(pl.Series([str(word) for word in stopwords], dtype=pl.String), lowercase=True).unique()
        asked.append(FunctionWords(words.is_in(given.implode()).to_numpy(), f"a given list of {len(given):,}"))
    if asked:
        return _together(asked)

    counts = _counts(corpus, layer) * is_word(words).to_numpy()
    if "pos" in corpus.layers:
        for tagset in _TAGSETS:
            known = _counts(corpus, layer, tagged=f"{tagset.function}|{tagset.other}")
            if np.minimum(known, counts).sum() >= _LEAST_KNOWN * counts.sum():
                mostly = 2 * _counts(corpus, layer, tagged=tagset.function) > counts
                listed = [_of_language(words, tagset.language)] if tagset.language else []
                return _together([FunctionWords(mostly, "the tags"), *listed])
    fitting = _fitting_language(words, counts)
    marks, origin = _of_language(words, fitting or "english")
    return FunctionWords(marks, f"{origin}, which fits best" if fitting else f"{origin}, as no list fits well")


def _together(parts: list[FunctionWords]) -> FunctionWords:
    marks = np.logical_or.reduce([part.marks for part in parts])
    return FunctionWords(marks, " and ".join(dict.fromkeys(part.origin for part in parts)))


def _of_language(words: pl.Series, language: str) -> FunctionWords:
    """The listed words, and contractions of them, such as *we're* and *qu'il*."""
    name = language_name(language)
    listed = stop_list(name)
    marks = words.is_in(list(listed)).to_numpy().copy()
    contracted = words.str.contains("'", literal=True).arg_true()
    for row, word in zip(contracted, words.gather(contracted), strict=True):
        marks[row] |= listed.issuperset(filter(None, word.split("'")))
    keeps_contractions = name == "english" and words.str.contains(r"\w'(?:s|t)$").any()
    if keeps_contractions:
        marks &= ~words.is_in(list(_REMNANTS)).to_numpy()
    return FunctionWords(marks, f"the {name.title()} stop list")


def _fitting_language(words: pl.Series, counts: NDArray[np.int64]) -> str | None:
    """The language whose list covers the most text, if any covers enough."""
    rows = np.argsort(-counts, kind="stable")[:_COMMONEST]
    commonest = list(zip(words.gather(rows), counts[rows].tolist(), strict=True))
    covered = {}
    for language in LANGUAGES:
        listed = stop_list(language)
        met = [count for word, count in commonest if word in listed]
        covered[language] = sum(met) if len(met) >= _LEAST_MET or language == "english" else 0
    best = max(covered, key=covered.__getitem__)
    return best if covered[best] > _LEAST_COVERED * counts.sum() else None


def _counts(corpus: Corpus, layer: Layer, tagged: str | None = None) -> NDArray[np.int64]:
    """The tokens of each of the layer's values, or only those whose tag fits a pattern."""
    if tagged is not None:
        tags = corpus.layer("pos")
        fits = tags.values.cast(pl.String).str.contains(f"(?i)^(?:{tagged})$").to_numpy()
        fits_code = np.append(fits, False)[tags.numbers]
    by_code = np.zeros(len(layer.numbers), np.int64)
    for block in corpus.blocks(BLOCK_TOKENS):
        codes = layer.codes[block.start : block.stop]
        if tagged is not None:
            codes = codes[fits_code[tags.codes[block.start : block.stop]]]
        by_code += np.bincount(codes, minlength=len(by_code))
    has_value = layer.numbers != NO_VALUE
    return np.bincount(layer.numbers[has_value], by_code[has_value], len(layer.values)).astype(np.int64)
