"""Read damaged files in every format. Run with NUMBA_BOUNDSCHECK=1, a folder and a number of rounds."""

import contextlib
import random
import sys
from pathlib import Path

import numpy as np
import pytest

import lexsig
from lexsig.corpus import blocks, sorting
from lexsig.corpus.interning import Interner
from lexsig.corpus.lines import Markup, find_lines
from lexsig.corpus.machine import STRIDE
from lexsig.corpus.pieces import Splitter
from lexsig.corpus.spans import Spans

CASES = Path(__file__).parent.parent / "cases"
SEEDS = {
    "conllu": ["curly.conllu", "reordered.conllu"],
    "vrt": ["entities.vrt", "lempos.vert", "refword.vrt", "tamil.vrt", "curly.conllu"],
    "conll2003": ["conll03.txt"],
    "tagged": ["word_tag.txt"],
    "text": ["tamil.vrt", "reviews.csv"],
    "numbered": ["curly.conllu"],
}
DAMAGE = [
    *"\t\n\r <>#/_-.09我\u2028\xa0\ufeff",
    "",
    "\n\n",
    "<doc>\n",
    "# newdoc\n",
    "SpaceAfter=No",
    "9" * 12,
    "😀",
    "é" * 40,
]


def damaged(text, rng):
    for _ in range(rng.randrange(4)):
        place = rng.randrange(len(text) + 1)
        text = text[:place] + rng.choice(DAMAGE) + text[place + rng.randrange(4) :]
    return text[: rng.randrange(len(text) + 1)] if rng.random() < 0.3 else text


def padded(text):
    return np.frombuffer(bytearray(text + bytes(STRIDE)), np.uint8)


def check(corpus):
    """What the counters' kernels rely on."""
    sentences, documents = corpus.sentence_starts, corpus.document_starts
    assert (sentences[0], documents[0], sentences[-1]) == (0, 0, len(corpus))
    assert (np.diff(sentences) > 0).all()
    assert set(documents) <= set(sentences)
    assert len(documents) == corpus.documents.height + 1
    assert all(len(corpus.layer(name).column()) == len(corpus) for name in corpus.layers)
    if corpus.heads is not None:
        positions = np.arange(len(corpus))
        own, of_heads = (
            np.searchsorted(sentences, places, "right") for places in (positions, positions + corpus.heads)
        )
        assert (own == of_heads).all()


def main(folder, rounds):
    with pytest.raises(IndexError):  # so the checks are on
        Interner().numbers(Spans(np.zeros(9, np.uint8), np.array([0]), np.array([9])))
    rng = random.Random(0)
    sorting.FEW_STRINGS, sorting.JOB_STRINGS = 1, 30
    for _ in range(rounds):
        noise = bytes(rng.choices(b"\t\n\r <#>a1\xc2\xe2\xe4\x80\xa8\xff", k=rng.choice([0, 1, 63, 64, 65, 200])))
        Interner().numbers(Splitter(False, True).split(padded(noise)).spans)
        lines = find_lines(padded(noise), rng.choice(list(Markup)))
        lines.numbers(rng.randrange(3)), lines.are_spaced(rng.randrange(3)), Interner().numbers(lines.names())
        format = rng.choice(list(SEEDS))
        blocks.CHUNK_BYTES = blocks.BATCH_BYTES = rng.choice([40, 2**16])
        files = [folder / "a.txt", folder / "b.txt"]
        for file in files:
            file.write_bytes(damaged((CASES / rng.choice(SEEDS[format])).read_text("utf-8"), rng).encode())
        columns = rng.choice([None, ["id", "token", "head"], ["token", None, "head"]])
        corpus = None
        with contextlib.suppress(ValueError):
            corpus = lexsig.load_corpus(files, format=format, columns=columns)
        if corpus is not None:
            check(corpus)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
