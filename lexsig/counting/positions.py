"""Tokens as numbered words in running order, for the counters that look at neighbours."""

from collections.abc import Iterable, Iterator

import polars as pl

from lexsig.counting.tokens import Tokens, Vocabulary


def numbered_words(
    tokens: Tokens, vocabulary: Vocabulary, token: str, doc: str | None, punctuation: str
) -> Iterator[pl.DataFrame]:
    """Batches of `word`, with `doc` and `sentence` where known. A null word is one that no pair may span."""
    documents = Vocabulary()
    for batch in tokens.batches({"word": token} | tokens.optional("doc", doc) | tokens.optional("sentence")):
        words = vocabulary.encode(batch["word"])
        batch = batch.with_columns(word=words)
        if "doc" in batch.columns:
            batch = batch.with_columns(doc=_numbered_runs(batch["doc"], documents))
        if punctuation != "keep":
            is_word = vocabulary.is_word.gather(words)
            skipped = punctuation == "skip"
            batch = (
                batch.filter(is_word.fill_null(True)) if skipped else batch.with_columns(pl.when(is_word).then("word"))
            )
        yield batch


def sentence_starts(batch: pl.DataFrame) -> pl.Series:
    """Whether each row starts the batch, a document or a sentence."""
    changes = (pl.col(name).ne_missing(pl.col(name).shift()) for name in ("doc", "sentence") if name in batch)
    return batch.select(pl.any_horizontal(pl.int_range(pl.len()) == 0, *changes)).to_series()


def with_context(batches: Iterable[pl.DataFrame], before: int, after: int) -> Iterator[tuple[pl.DataFrame, range]]:
    """Batches that overlap, each with the rows to count in it. Every row is counted in one batch, which
    also holds that many rows of its sentence before and after it."""
    rest = iter(batches)
    batch, first = next(rest), 0
    for following in rest:
        sentence = sentence_starts(batch).arg_true()[-1] if batch.height else 0
        stop = max(batch.height - after, sentence, first)
        yield batch, range(first, stop)
        kept = max(stop - before, sentence)
        batch, first = pl.concat([batch[kept:], following]), stop - kept
    yield batch, range(first, batch.height)


def _numbered_runs(docs: pl.Series, documents: Vocabulary) -> pl.Series:
    """Document names come in long runs, so only the first of each is looked up."""
    runs = docs.rle_id()
    numbers = documents.encode(docs.filter(runs.diff().fill_null(1) > 0))
    return (numbers + 1).fill_null(0).gather(runs)
