"""Running text with some spans merged: the separator takes the place of the white space between a phrase's words."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import polars as pl
from numba import int64, uint8

from lexsig.corpus.coded import Corpus
from lexsig.corpus.spans import spans_of
from lexsig.corpus.spelling import as_seen
from lexsig.numerics.jit import kernel, reads
from lexsig.phrasing.levels import INTEGERS
from lexsig.phrasing.spans import Spans

_TEXTS_AT_ONCE = 64


def merged_texts(corpus: Corpus, spans: Spans, separator: str, texts: Iterable[str | None]) -> Iterator[str | None]:
    """The texts that the corpus was read from, one for each document. Those with a phrase come `as_seen`."""
    spellings = spans_of(corpus.spellings.fill_null(""))
    codes, joints, glue = corpus.layer("token").codes, spans.inner(), separator.encode()
    first_joints = np.searchsorted(joints, corpus.document_starts)
    for document, (text, seen) in zip(range(corpus.documents.height), _with_seen(texts), strict=True):
        start = corpus.document_starts[document]
        own_joints = joints[first_joints[document] : first_joints[document + 1]] - start
        if seen is None or len(own_joints) == 0:
            yield text
            continue
        encoded = seen.encode()
        extents = np.empty((own_joints[-1] + 1, 2), np.int64)
        if not _locate(np.frombuffer(encoded, np.uint8), *spellings, codes[start:], extents):
            raise ValueError(f"document {corpus.documents['doc'][document]!r} has changed since it was read")
        starts, stops = [0, *extents[own_joints, 0].tolist()], [*extents[own_joints - 1, 1].tolist(), len(encoded)]
        yield glue.join(encoded[piece] for piece in map(slice, starts, stops)).decode()


def _with_seen(texts: Iterable[str | None]) -> Iterator[tuple[str | None, str | None]]:
    """Each text as it is, and as the tokenizer saw it."""
    rest = iter(texts)
    while batch := list(itertools.islice(rest, _TEXTS_AT_ONCE)):
        yield from zip(batch, as_seen(pl.Series(batch, dtype=pl.String)), strict=True)


@kernel(reads(uint8), reads(uint8), reads(int64), reads(int64), INTEGERS, int64[:, ::1])
def _locate(text: Any, letters: Any, starts: Any, ends: Any, codes: Any, extents: Any) -> bool:
    """Note where in the text each of its first tokens starts and stops. False if one is not there."""
    cursor = 0
    for token in range(len(extents)):
        start, size = starts[codes[token]], ends[codes[token]] - starts[codes[token]]
        matched = 0
        while matched < size:
            if cursor + size > len(text):
                return False
            if text[cursor + matched] == letters[start + matched]:
                matched += 1
            else:
                cursor, matched = cursor + 1, 0
        extents[token, 0], extents[token, 1] = cursor, cursor + size
        cursor += size
    return True
