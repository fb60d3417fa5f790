"""Where words occur in a corpus."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from lexsig.core.kinds import as_list
from lexsig.core.printable import printable
from lexsig.corpus import as_corpus
from lexsig.plot import canvas
from lexsig.plot.canvas import AS_TYPED, BLUE, LIGHT_GREY
from lexsig.plot.rows import Names, row_groups
from lexsig.search.matching import documents_of, find_each
from lexsig.search.vocabulary import Positions

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SLOTS = 1500  # occurrences nearer than this share of the corpus are one stroke, which no page could tell apart
_MOST_BANDS = 150
_MOST_NAMES = 26


def dispersion(
    source: Any,
    words: str | Sequence[str],
    *,
    by: Names = None,
    token: str | None = None,
    ax: "Axes | None" = None,
    **reading: Any,
) -> "Axes":
    """A stroke for each occurrence of each word, along the documents, with its frequency and its number of documents.

    source: A corpus, or anything that `load_corpus` reads, with that function's options.
    words: Words, phrases or wildcards, as for `concordance`.
    by: Metadata by which to order and name the documents, such as "year".
    token: The column to search, such as "lemma".

    >>> texts = pl.DataFrame({"text": ["Cut red tape", "More red tape and red wine"], "year": [1999, 1980]})
    >>> [tick.get_text() for tick in lexsig.plot.dispersion(texts, ["red tape", "wine"], by="year").get_xticklabels()]
    ['1980', '1999']
    """
    corpus, queries = as_corpus(source, token=token, **reading), as_list(words)
    lengths = np.diff(corpus.document_starts)
    groups, names = np.arange(len(lengths)), corpus.documents["doc"]
    if by:
        numbers, titles = row_groups(corpus.documents, by)
        groups, names = numbers.to_numpy().astype(np.int64), pl.Series(titles)
    order = np.argsort(groups, kind="stable")
    shifts = np.empty_like(lengths)  # from a document's place in the corpus to its place on the axis
    shifts[order] = np.cumsum(lengths[order]) - lengths[order] - corpus.document_starts[order]

    ax = canvas.axes(ax, width=8.0, height=1.6 + 0.34 * max(len(queries), 2))
    counts, slot = [], max(len(corpus) / _SLOTS, 1.0)
    for row, matches in enumerate(find_each(corpus, queries, token or "token")):
        documents = documents_of(corpus, matches.starts)
        counts.append((len(documents), len(np.unique(documents))))
        strokes = np.flatnonzero(np.bincount(((matches.starts + shifts[documents]) / slot).astype(np.int64)))
        ax.vlines((strokes + 0.5) * slot, row - 0.36, row + 0.36, color=BLUE, linewidth=0.6, alpha=0.8)
    canvas.name_rows(ax, queries)
    canvas.write_margin(ax, pl.DataFrame(counts, ["f", "docs"], orient="row"))
    _mark_groups(ax, np.append(0, np.cumsum(np.bincount(groups, lengths, len(names)))).astype(np.int64), names)
    ordered = f", by {', '.join(as_list(by))}" if by else ""
    ax.set_xlabel(printable(f"{len(lengths):,} document{'' if len(lengths) == 1 else 's'}{ordered}"), **AS_TYPED)
    return ax


def _mark_groups(ax: "Axes", edges: Positions, names: pl.Series) -> None:
    """Shade every other group, and name as many as have room."""
    total = max(int(edges[-1]), 1)
    if len(names) <= _MOST_BANDS:
        for start, stop in zip(edges[1:-1:2], edges[2::2], strict=True):
            ax.axvspan(start, stop, color=LIGHT_GREY, linewidth=0, zorder=0)
    middles = (edges[:-1] + edges[1:]) / 2
    named, group = [], 0
    while group < len(names):
        named.append(group)
        group = int(np.searchsorted(middles, middles[group] + total / _MOST_NAMES))
    texts = [canvas.label_text(names[group]) for group in named]
    ax.set_xticks(middles[named], texts, rotation=45, ha="right", rotation_mode="anchor", size="small", **AS_TYPED)
    ax.set_xlim(0, total)
