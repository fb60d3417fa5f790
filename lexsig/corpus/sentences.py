"""Number the sentences of a corpus that arrives in batches.

A format's parser marks each place where a sentence must end with a row whose `token` is null.
"""

from collections.abc import Iterable, Iterator

import polars as pl


def number_sentences(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Add `sentence`, which counts from 0 through the whole corpus, and drop the marks.

    Plain text also has `stop`: true for a full stop, false for a word, and null for a closing quote or
    bracket, which stays with whatever it follows. A sentence starts at the first word after a stop.
    In CoNLL-U it starts at `id` 1, which is surer than a blank line.
    """
    sentence, marked, stopped = -1, True, False
    for batch in batches:
        if batch.is_empty():
            continue
        marks = batch["token"].is_null()
        starts = marks.shift(fill_value=marked)
        if "stop" in batch.columns:
            stops = batch.drop_in_place("stop")
            after_stop = stops.forward_fill().fill_null(stopped)
            starts |= after_stop.shift(fill_value=stopped) & stops.eq_missing(False)
            stopped = after_stop[-1]
        if "id" in batch.columns:
            starts |= batch["id"].eq_missing(1)
        marked = marks[-1]
        numbers = starts.filter(~marks).cast(pl.Int64).cum_sum() + sentence
        if len(numbers):
            sentence = numbers[-1]
            yield batch.filter(~marks).insert_column(1, numbers.alias("sentence"))
