"""A corpus with some spans merged, as a corpus or as token lists."""

import itertools
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.corpus.coded import Corpus, Layer
from lexsig.corpus.describing import number_of
from lexsig.corpus.layers import coded, layer_of
from lexsig.corpus.spelling import is_word
from lexsig.numerics.jit import without_collection
from lexsig.phrasing.spans import Spans
from lexsig.phrasing.stream import joined, positions_in, values_by_code


def merged_corpus(corpus: Corpus, spans: Spans, separator: str) -> Corpus:
    """Tokens, lemmas, tags and other labels are joined. In a parse, a phrase takes the place of its head word."""
    old_codes = corpus.layer("token").codes
    codes, phrases = _recoded(old_codes, corpus.spellings, spans, separator)
    # Each new spelling has two codes: with no white space after it, and with some.
    places = spans.merged_positions(spans.starts)
    is_spaced = corpus.space_after[old_codes[spans.starts + spans.lengths - 1]]
    codes[places] += is_spaced * np.int32(len(phrases))
    spellings = pl.concat([corpus.spellings.cast(pl.String), phrases, phrases])

    leaders = _leaders(corpus, spans)
    layers = {"token": layer_of(codes, spellings, corpus.lowercase)}
    for name in (name for name in corpus.layers if name != "token"):
        layer = corpus.layer(name)
        is_joined = layer.values.dtype == pl.String and not (name == "relation" and corpus.heads is not None)
        layers[name] = (
            _joined_layer(layer, spans, separator) if is_joined else layer._replace(codes=layer.codes[leaders])
        )
    heads = None
    if corpus.heads is not None:
        heads = (spans.merged_positions(leaders + corpus.heads[leaders]) - np.arange(len(leaders))).astype(np.int32)
    return replace(
        corpus,
        layers=layers,
        spelling_source=spellings,
        space_after=np.concatenate([corpus.space_after, np.repeat([False, True], len(phrases))]),
        heads=heads,
        sentence_starts=spans.merged_positions(corpus.sentence_starts),
        document_starts=spans.merged_positions(corpus.document_starts),
        reading=f"{corpus.reading}, before merging {number_of(len(places), 'phrase')}",
        words=int(is_word(spellings).fill_null(False).to_numpy()[codes].sum()),
        rows=None,
    )


def merged_lists(corpus: Corpus, spans: Spans, separator: str) -> list[list[Any]]:
    """A list for each document. Equal tokens share one string."""
    codes, phrases = _recoded(corpus.layer("token").codes, corpus.spellings, spans, separator)
    tokens = np.array([*corpus.spellings.to_list(), *phrases.to_list()], dtype=object)[codes]
    edges = spans.merged_positions(corpus.document_starts).tolist()
    with without_collection():  # which would walk all the lists again and again
        return [tokens[start:stop].tolist() for start, stop in itertools.pairwise(edges)]


def _recoded(
    codes: NDArray[np.int32], spellings: pl.Series, spans: Spans, separator: str
) -> tuple[NDArray[np.int32], pl.Series]:
    """The codes after merging, and the new spellings, whose codes follow the old ones."""
    new_codes, phrases = coded(joined(spellings, codes, spans.starts, spans.lengths, separator))
    merged = codes[spans.firsts(len(codes))]
    merged[spans.merged_positions(spans.starts)] = len(spellings) + new_codes
    return merged, phrases


def _joined_layer(layer: Layer, spans: Spans, separator: str) -> Layer:
    spellings = values_by_code(layer)
    codes, phrases = _recoded(layer.codes, spellings, spans, separator)
    return layer_of(codes, pl.concat([spellings, phrases]), None)


def _leaders(corpus: Corpus, spans: Spans) -> NDArray[np.int64]:
    """The old position that stands for each merged token: the first whose head is not in the span, if it is parsed."""
    leaders = np.flatnonzero(spans.firsts(len(corpus)))
    if corpus.heads is None:
        return leaders
    members = positions_in(spans.starts, spans.lengths)
    offsets = corpus.heads[members]
    looks_out = (offsets == 0) | (spans.merged_positions(members + offsets) != spans.merged_positions(members))
    places, earliest = np.unique(spans.merged_positions(members[looks_out]), return_index=True)
    leaders[places] = members[looks_out][earliest]
    return leaders
