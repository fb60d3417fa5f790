import numpy as np
import polars as pl
import pytest

WORDS = ["a", "b", "ab", "c", ",", "*", None]


@pytest.fixture(params=range(2))
def tokens(request):
    """A short token table with few words, so that matches touch and overlap, and with every kind of boundary."""
    random = np.random.default_rng(request.param)
    size = 150
    documents = np.cumsum(random.random(size) < 0.04)
    return pl.DataFrame(
        {
            "doc": documents,
            "sentence": np.cumsum(random.random(size) < 0.08) + documents,
            "token": [WORDS[i] for i in random.choice(len(WORDS), size, p=[0.3, 0.2, 0.1, 0.2, 0.1, 0.05, 0.05])],
            "pos": random.choice(["NN", "NNS", "JJ"], size),
            "side": np.where(documents % 2, "odd", "even"),
        }
    )
