import numpy as np
import polars as pl
import pytest

from lexsig.phrasing import levels, stream

WORDS = ["ash", "of", "elm", "the", "fir", "oak", "yew", "box", ",", None]


@pytest.fixture
def small_jobs(monkeypatch):
    """Many blocks and many jobs, even for a few hundred tokens."""
    monkeypatch.setattr(levels, "_JOB_PLACES", 16)
    monkeypatch.setattr(stream, "BLOCK_TOKENS", 37)


@pytest.fixture
def random_tokens():
    """A seeded token table with repeats, punctuation, nulls, tags and groups."""

    def make(seed, size=500):
        random = np.random.default_rng(seed)
        weights = 1 / np.arange(1, len(WORDS) + 1)
        doc = np.cumsum(random.random(size) < 0.03)
        columns = {
            "doc": doc,
            "sentence": np.cumsum(random.random(size) < 0.08),
            "token": [WORDS[i] for i in random.choice(len(WORDS), size, p=weights / weights.sum())],
            "tag": random.choice(["A", "B"], size, p=[0.7, 0.3]).tolist(),
            "genre": doc % 3,
            "speaker": np.cumsum(random.random(size) < 0.1) % 2,
        }
        return pl.DataFrame(columns, schema_overrides={"token": pl.String, "tag": pl.String})

    return make
