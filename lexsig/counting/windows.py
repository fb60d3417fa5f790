"""Count the words near a node word."""

import operator
import warnings
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
import polars as pl

from lexsig.counting.pair_keys import packed, spelt_out, unpacked
from lexsig.counting.positions import numbered_words, sentence_starts, with_context
from lexsig.counting.tally import DocumentTally, Tally
from lexsig.counting.tokens import Tokens, Vocabulary, check_punctuation, frequent

_WIDEST = 2**32


def count_windows(
    tokens: Any,
    nodes: str | Iterable[Any],
    left: int = 5,
    right: int = 5,
    token: str = "token",
    doc: str | None = None,
    punctuation: Literal["skip", "keep"] = "skip",
    min_count: int = 1,
    min_docs: int = 0,
) -> Any:
    """Count the words around each node: `node`, `collocate`, `f`, `f1`, `f2`, `N`, `family` and `docs`.

    Windows stop at the ends of a sentence, and a position in several of a node's windows counts once.
    `f1` is the number of such positions, `f2` the collocate's frequency in the corpus and `N` the size of
    the corpus. The node's own tokens are in none of these, so every row is a true 2 x 2 table of tokens.

    Args:
        tokens: A token table in running order, or corpus files, which are read a batch at a time.
        nodes: A word, or several, spelt as in the tokens (lower case, by default).
        left, right: How many words a window reaches on each side.
        token: The column of words, such as "lemma".
        doc: The column that names the documents; by default `doc`, if it is there.
        punctuation: Whether it is skipped over, or is kept as a word.
        min_count, min_docs: Leave out rarer pairs, after the totals are taken.

    >>> lexsig.count_windows(lexsig.tokenize("Tea, strong tea and strong coffee"), "tea", left=1, right=1).rows()
    [('tea', 'and', 1, 2, 1, 4, 3, 1), ('tea', 'strong', 1, 2, 2, 4, 3, 1)]
    """
    check_punctuation(punctuation, "skip", "keep")
    left, right = (min(operator.index(reach), _WIDEST) for reach in (left, right))
    if min(left, right) < 0 or left + right == 0:
        raise ValueError(f"left and right are numbers of words, at least one of them above 0, not {left} and {right}")
    wanted = pl.Series(list(nodes) if isinstance(nodes, Iterable) and not isinstance(nodes, str) else [nodes])
    vocabulary, pairs, frequencies = Vocabulary(), DocumentTally("pair"), Tally("word")
    words = numbered_words(Tokens(tokens, token), vocabulary, token, doc, punctuation)
    for batch, rows in with_context((batch.drop_nulls("word") for batch in words), before=right, after=left):
        is_node = vocabulary.values.is_in(wanted.cast(vocabulary.values.dtype, strict=False).implode())
        pairs.add(_window_positions(batch, rows, is_node, left, right))
        frequencies.add(batch[rows.start : rows.stop].group_by("word").agg(f2=pl.len().cast(pl.Int64)))
    totals = frequencies.total()
    found = _nodes_found(wanted, vocabulary.values.gather(totals["word"]))
    table = _signature(unpacked(pairs.total(), vocabulary.values), totals, found)
    table = frequent(table, pl.col("f"), min_count, min_docs)
    return spelt_out(table, vocabulary.values, ("node", "collocate"), tokens)


def _window_positions(batch: pl.DataFrame, rows: range, is_node: pl.Series, left: int, right: int) -> pl.DataFrame:
    """A row for each node and each of these rows that lies in one of its windows, in running order."""
    starts = sentence_starts(batch)
    edges = starts.arg_true().cast(pl.Int64).append(pl.Series([batch.height]))
    here = is_node.gather(batch["word"]).arg_true()
    sentence, place = starts.cum_sum().gather(here), here.cast(pl.Int64)
    windows = pl.DataFrame(
        {
            "node": batch["word"].gather(here),
            "start": (place - left).clip(edges.gather(sentence - 1)).clip(rows.start),
            "stop": (place + right + 1).clip(upper_bound=edges.gather(sentence)).clip(upper_bound=rows.stop),
        }
    )
    # Starting each window where the node's last one stopped makes them disjoint, with the same union.
    start = pl.max_horizontal("start", pl.col("stop").shift().over("node"))
    disjoint = windows.with_columns(start).filter(pl.col("start") < pl.col("stop"))
    covered = disjoint.select("node", place=pl.int_ranges("start", "stop")).explode("place")
    found = batch.select("word", pl.col("^doc$"))[covered["place"]].with_columns(covered["node"])
    return found.filter(pl.col("word") != pl.col("node")).select(
        packed(pl.col("node"), pl.col("word")), pl.col("^doc$"), count=pl.lit(1, pl.Int64)
    )


def _nodes_found(wanted: pl.Series, words: pl.Series) -> int:
    wanted = wanted.unique(maintain_order=True)
    absent = wanted.filter(~wanted.cast(words.dtype, strict=False).is_in(words.implode()).fill_null(False))
    if len(absent):
        message = f"not in the corpus, which is in lower case by default: {absent.head(10).to_list()}"
        warnings.warn(message, stacklevel=3)
    return len(wanted) - len(absent)


def _signature(pairs: pl.DataFrame, totals: pl.DataFrame, nodes: int) -> pl.DataFrame:
    frequency = np.bincount(totals["word"].to_numpy(), totals["f2"].to_numpy()).astype(np.int64)
    return pairs.with_columns(
        f1=pl.sum("f").over("first"),
        f2=frequency[pairs["second"].to_numpy()],
        N=frequency.sum() - frequency[pairs["first"].to_numpy()],
        family=pl.lit(nodes * (totals.height - 1), pl.Int64),
    )
