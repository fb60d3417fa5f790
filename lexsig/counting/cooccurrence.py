"""Count adjacent words, and words joined by a dependency."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
import polars as pl

from lexsig.counting.pair_keys import packed, spelt_out, unpacked
from lexsig.counting.positions import numbered_words, sentence_starts, with_context
from lexsig.counting.tally import DocumentTally
from lexsig.counting.tokens import Tokens, Vocabulary, check_punctuation, frequent, plain


def count_bigrams(
    tokens: Any,
    token: str = "token",
    doc: str | None = None,
    punctuation: Literal["break", "skip", "keep"] = "break",
    min_count: int = 1,
    min_docs: int = 0,
) -> Any:
    """Count adjacent words: `w1`, `w2`, `f`, `f1`, `f2`, `N`, `family` and `docs`, sorted by word.

    A pair never spans a document, a sentence or a null token. The totals count pairs, not words.

    Args:
        tokens: A token table in running order, or corpus files, which are read a batch at a time.
        token: The column of words, such as "lemma".
        doc: The column that names the documents; by default `doc`, if it is there.
        punctuation: Whether it breaks a pair, is skipped over, or is kept as a word.
        min_count, min_docs: Leave out rarer pairs, after the totals are taken.

    >>> lexsig.count_bigrams(lexsig.tokenize("Red tape, red tape. Red wine")).rows()
    [('red', 'tape', 2, 3, 2, 3, 2, 1), ('red', 'wine', 1, 3, 1, 3, 2, 1)]
    """
    check_punctuation(punctuation, "break", "skip", "keep")
    source, vocabulary = Tokens(tokens, token), Vocabulary()
    words = numbered_words(source, vocabulary, token, doc, punctuation)
    pairs = (_bigrams(batch, rows) for batch, rows in with_context(words, before=1, after=0))
    table = frequent(_signature(pairs, vocabulary), pl.col("f"), min_count, min_docs)
    return spelt_out(table, vocabulary.values, ("w1", "w2"), tokens)


def count_dependencies(
    tokens: Any,
    relation: str | Sequence[str] = "obj",
    head_pos: str | Sequence[str] | None = None,
    dependent_pos: str | Sequence[str] | None = None,
    token: str | None = None,
    doc: str | None = None,
    min_count: int = 1,
    min_docs: int = 0,
) -> Any:
    """Count the pairs in a relation: `head`, `dependent`, `f`, `f1`, `f2`, `N`, `family` and `docs`.

    Args:
        tokens: A token table with `relation` and `head`, or CoNLL-U files. `head` refers to the column
            `id` or, without that, to a word's place in its sentence, from 1.
        relation: One or more relations. "obj" takes in its subtypes, such as "obj:lvc".
        head_pos, dependent_pos: The values of `pos` to keep, such as "VERB".
        token: The column of words; by default `lemma`, and `token` for a word that has none.
        doc: The column that names the documents; by default `doc`, if it is there.
        min_count, min_docs: Leave out rarer pairs, after the totals are taken.

    >>> tree = {"lemma": ["we", "pay", "tax"], "head": [2, 0, 2], "relation": ["nsubj", "root", "obj"]}
    >>> lexsig.count_dependencies(pl.DataFrame(tree)).rows()
    [('pay', 'tax', 1, 1, 1, 1, 1)]
    """
    source, vocabulary = Tokens(tokens, token or "token"), Vocabulary()
    if not {"head", "relation"} <= set(source.columns):
        raise ValueError(f"dependencies need a treebank with `head` and `relation`, but it has {source.columns}")
    columns = {"word": token or ("lemma" if "lemma" in source.columns else "token")}
    columns |= {"head": "head", "relation": "relation"} | source.optional("doc", doc)
    columns |= source.optional("sentence") | source.optional("id") | ({} if token else source.optional("token"))
    if head_pos is not None or dependent_pos is not None:
        columns["pos"] = "pos"
    whole_sentences = with_context(source.batches(columns), before=0, after=2**31)
    pairs = (
        _dependencies(batch[rows.start : rows.stop], vocabulary, relation, head_pos, dependent_pos)
        for batch, rows in whole_sentences
    )
    table = frequent(_signature(pairs, vocabulary), pl.col("f"), min_count, min_docs)
    return spelt_out(table, vocabulary.values, ("head", "dependent"), tokens)


def _bigrams(batch: pl.DataFrame, rows: range) -> pl.DataFrame:
    pair = pl.when(~sentence_starts(batch)).then(packed(pl.col("word").shift(), pl.col("word")))
    return batch.select(pair.alias("pair"), pl.col("^doc$"))[rows.start : rows.stop].drop_nulls("pair")


def _dependencies(
    batch: pl.DataFrame,
    vocabulary: Vocabulary,
    relation: str | Sequence[str],
    head_pos: str | Sequence[str] | None,
    dependent_pos: str | Sequence[str] | None,
) -> pl.DataFrame:
    word = plain(batch["word"]).fill_null(plain(batch["token"])) if "token" in batch else batch["word"]
    rows = batch.with_columns(word=word, tree=sentence_starts(batch).cum_sum(), head=pl.col("head").cast(pl.Int64))
    place = pl.col("id").cast(pl.Int64) if "id" in batch else pl.int_range(1, pl.len() + 1).over("tree")
    rows = rows.with_columns(id=place)
    if "sentence" not in batch and rows.filter(pl.col("head") == 0)["tree"].is_duplicated().any():
        raise ValueError("`head` counts within a sentence, so the token table needs a column `sentence`")
    label, relations = pl.col("relation").cast(pl.String), _listed(relation)
    related = pl.any_horizontal(label.is_in(relations), *(label.str.starts_with(f"{name}:") for name in relations))
    heads = rows.filter(_has_pos(head_pos)).select("tree", head="id", head_word="word")
    found = rows.filter(related, _has_pos(dependent_pos)).join(heads, on=["tree", "head"], maintain_order="left")
    first, second = (pl.lit(vocabulary.encode(found[name])) for name in ("head_word", "word"))
    return found.with_columns(packed(first, second)).select("pair", pl.col("^doc$")).drop_nulls("pair")


def _has_pos(wanted: str | Sequence[str] | None) -> pl.Expr:
    return pl.lit(True) if wanted is None else pl.col("pos").cast(pl.String).is_in(_listed(wanted))


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _signature(occurrences: Iterable[pl.DataFrame], vocabulary: Vocabulary) -> pl.DataFrame:
    tally = DocumentTally("pair")
    for batch in occurrences:
        tally.add(batch.with_columns(count=pl.lit(1, pl.Int64)))
    pairs = unpacked(tally.total(), vocabulary.values)
    first, second = pairs["first"].to_numpy(), pairs["second"].to_numpy()
    f1, f2 = (np.bincount(word, pairs["f"].to_numpy()).astype(np.int64) for word in (first, second))
    family = np.count_nonzero(f1) * np.count_nonzero(f2)
    return pairs.with_columns(f1=f1[first], f2=f2[second], N=pl.sum("f"), family=pl.lit(family, pl.Int64))
