"""Find the phrases of a corpus, bound them and rank them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.coded import Corpus
from lexsig.counting.cut import Cut
from lexsig.frames.functions import odds_lower
from lexsig.phrasing.function_words import function_words
from lexsig.phrasing.levels import Level, Rows, levels
from lexsig.phrasing.links import Links
from lexsig.phrasing.shape import Shapes
from lexsig.phrasing.spread import spread
from lexsig.phrasing.stream import Stream, word_stream

MOST_WORDS = 50  # in a phrase. Time and memory grow with the square of the longest length

_FRAGMENT_SHARE = 0.9  # of a phrase's occurrences, inside longer phrases, make it a fragment


@dataclass(frozen=True)
class Search:
    """What to look for."""

    lengths: range
    cut: Cut
    token: str = "token"
    language: str | None = None
    stopwords: str | Iterable[str] | None = None
    by_document: bool = False  # whether documents, and not tokens, are the unit of evidence
    alpha: float = 0.05
    family: float | None = None  # None for every link that could have been seen


@dataclass(frozen=True, eq=False)
class Found:
    """The phrases, best first, and as yet without their strings."""

    rows: pl.DataFrame  # `first`, a place in the stream, and then the columns of the table
    stream: Stream
    family: float
    function_words: str  # where they came from

    @property
    def significant(self) -> int:
        """How many rows are; they come first."""
        return int(self.rows["significant"].sum())

    def table(self, top: int | None = None) -> pl.DataFrame:
        """`phrase`, `n`, `f`, `docs`, `design_effect` if it was used, `odds_lower`, `score` and `significant`."""
        rows = self.rows if top is None else self.rows.head(top)
        phrases = self.stream.spelt(rows["first"].to_numpy(), rows["n"].to_numpy())
        return rows.drop("first").insert_column(0, phrases.alias("phrase"))


@dataclass(frozen=True, eq=False)
class _Candidates:
    """The n-grams of one length that have content words at both ends."""

    n: int
    rows: Rows  # in their level
    counts: pl.DataFrame  # `first`, `n`, `f`, `docs` and `design_effect`
    shape: NDArray[np.float64]


def find_phrases(corpus: Corpus, search: Search) -> Found:
    """Rank every well-formed n-gram that passes the cut, but for the fragments of longer ones."""
    longest = search.lengths[-1]
    if longest > MOST_WORDS:
        raise ValueError(f"n= may reach {MOST_WORDS} words, not {longest}; count_ngrams counts longer n-grams")
    search.cut.check(corpus.has_documents)
    stream = word_stream(corpus, search.token, spaces_break=True)
    is_function, origin = function_words(corpus, search.token, search.language, search.stopwords)
    links = Links(stream, longest, ~is_function)
    candidates = []
    for level in levels(stream, longest, search.cut.min_count):
        links.add(level)
        if level.n == 1:
            words = level
        if level.n == 2:
            shapes = Shapes(stream, words, level, is_function)
        if level.n in search.lengths:
            candidates.append(_candidates(stream, level, is_function, shapes, search.cut))

    family = max(links.family(search.lengths), 1) if search.family is None else search.family
    tables = [_scored(some, links, int(stream.slots(some.n).sum()), search, family) for some in candidates]
    for shorter in range(len(tables) - 1):
        fragment = _is_fragment(candidates[shorter : shorter + 2], tables[shorter : shorter + 2], links)
        tables[shorter] = tables[shorter].filter(~fragment)
    rows = pl.concat(tables).sort("score", "first", "n", descending=[True, False, False])
    unused = ["design_effect"] * (not search.by_document) + ["docs"] * (not corpus.has_documents)
    return Found(rows.drop(unused), stream, family, origin)


def well_formed(stream: Stream, level: Level, is_function: NDArray[np.bool_]) -> Rows:
    """The rows that neither start nor end with a function word."""
    first_words, last_words = stream.words[level.firsts], stream.words[level.firsts + (level.n - 1)]
    return np.flatnonzero(~is_function[first_words] & ~is_function[last_words])


def _candidates(stream: Stream, level: Level, is_function: NDArray[np.bool_], shapes: Shapes, cut: Cut) -> _Candidates:
    rows = well_formed(stream, level, is_function)
    counts = pl.DataFrame({"row": rows, "first": level.firsts[rows], "f": level.counts[rows].astype(np.int64)})
    counts = cut.apply(counts.hstack(spread(stream, level, rows)))
    rows = counts["row"].to_numpy()
    counts = counts.with_columns(n=pl.lit(level.n, pl.Int64)).select("first", "n", "f", "docs", "design_effect")
    return _Candidates(level.n, rows, counts, shapes.of(level, rows))


def _scored(candidates: _Candidates, links: Links, total: int, search: Search, family: float) -> pl.DataFrame:
    f = candidates.counts["f"].to_numpy()
    docs = candidates.counts["docs"].to_numpy() if search.by_document else f
    effect = candidates.counts["design_effect"].to_numpy() if search.by_document else 1.0
    f1, f2 = links.margins(candidates.n, candidates.rows)
    bounds = [
        odds_lower(f=f, f1=front, f2=back, N=total, alpha=search.alpha, family=family, design_effect=effect)
        for front, back in zip(f1, f2, strict=True)
    ]
    weakest = np.min(bounds, axis=0)
    times_expected = f * float(total) / (f1 * f2.astype(np.float64)).max(axis=0)
    merit = np.sqrt(f * docs) * times_expected**0.25 * candidates.shape
    # Like the bound, the score is above 1 just where the phrase is significant.
    score = np.where(weakest > 1.0, 1.0 + merit, merit / (1.0 + merit))
    return candidates.counts.with_columns(odds_lower=weakest, score=score, significant=weakest > 1.0)


def _is_fragment(candidates: list[_Candidates], tables: list[pl.DataFrame], links: Links) -> NDArray[np.bool_]:
    """Of two successive lengths: which shorter phrases seldom occur outside one longer, or several better ones."""
    shorter, longer = candidates
    parts = tables[0].select("f", "score", "significant")
    enough = _FRAGMENT_SHARE * parts["f"].to_numpy()
    fragment = np.zeros(len(parts), np.bool_)
    for rows in links.ends(longer.n, longer.rows):
        is_candidate = np.isin(rows, shorter.rows)
        part, wholes = np.searchsorted(shorter.rows, rows[is_candidate]), tables[1].filter(is_candidate)
        f = wholes["f"].to_numpy()
        is_as_sure = (wholes["significant"] >= parts["significant"].gather(part)).to_numpy()
        is_better = (wholes["score"] > parts["score"].gather(part)).to_numpy()
        fragment[part[is_as_sure & (f >= enough[part])]] = True
        fragment |= np.bincount(part, f * is_better, len(parts)) >= enough
    return fragment
