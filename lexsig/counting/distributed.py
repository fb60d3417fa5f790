"""The counters of pairs on a Dask frame.

All partitions are given one vocabulary, so that their margins add up. Their occurrences are then dealt out by ranges
of the first word, and each range is tallied as a corpus on one machine is. Only what has a row for each word or
each document is ever gathered in one place.
"""

import dataclasses
import functools
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from lexsig.corpus.coded import Corpus
from lexsig.corpus.layers import LazyLayers
from lexsig.counting.buckets import Buckets, Occurrences
from lexsig.counting.dask_steps import DESTINATION, as_frame, dealt, merged, running_starts
from lexsig.counting.groups import Groups, distinct_rows
from lexsig.counting.margins import added
from lexsig.counting.numbering import joint_vocabulary, renumbered
from lexsig.counting.options import Options
from lexsig.counting.pair_counts import Overview, PairCounts, Sampler, surveyed, warn_of_absent_nodes
from lexsig.counting.partitions import Partitions

_SEARCHED_LAYERS = ("token", "lemma", "pos", "relation")


class _Values(NamedTuple):
    """What codes stand for."""

    layers: dict[str, pl.Series]
    groups: pl.DataFrame


def distributed_pairs(partitions: Partitions, sampler: Sampler, options: Options, token: str | None) -> Any:
    """The table of pairs as a Dask frame. Nothing is computed yet."""
    from dask.delayed import delayed

    counter = _Counter(sampler, options, token)
    empty = partitions.empty
    meta = PairCounts(*surveyed(empty, Groups.of(empty, options.by), sampler, options), options).to_pandas()
    values = merged([delayed(counter.values)(corpus) for corpus in partitions.corpora], _joint_values)
    overviews = [delayed(counter.overview)(corpus, values) for corpus in partitions.corpora]
    whole = delayed(_checked)(merged(overviews, _joint_overview))
    first_units = running_starts([delayed(_unit_count)(overview) for overview in overviews])
    occurrences = [
        delayed(counter.occurrences)(corpus, values, whole, first_unit, len(overviews))
        for corpus, first_unit in zip(partitions.corpora, first_units, strict=True)
    ]
    return as_frame([delayed(counter.table)(part, whole) for part in dealt(occurrences, _as_rows([]))], meta)


class _Counter:
    """The steps that run on a partition."""

    def __init__(self, sampler: Sampler, options: Options, token: str | None) -> None:
        self._sampler, self._options, self._token = sampler, options, token

    def values(self, corpus: Corpus) -> _Values:
        names = [name for name in corpus.layers if name in (*_SEARCHED_LAYERS, self._token)]
        return _Values({name: corpus.layers[name].values for name in names}, Groups.of(corpus, self._options.by).table)

    def overview(self, corpus: Corpus, values: _Values) -> Overview:
        return surveyed(*self._recoded(corpus, values), self._sampler, self._options)[0]

    def occurrences(self, corpus: Corpus, values: _Values, whole: Overview, first_unit: int, ranges: int) -> Any:
        """In the codes of the whole, each marked with its range of first words. The ranges hold about as many."""
        sample, margins = self._sampler(*self._recoded(corpus, values)), whole.margins
        rows = _as_rows([sample.encoded(batch, margins.firsts, margins.seconds) for batch in sample.all_occurrences()])
        share_before = (np.cumsum(margins.f1) - margins.f1) / (margins.f1.sum() + 1)
        destinations = (share_before * ranges).astype(np.int64)[rows["first"]]
        return rows.assign(unit=rows["unit"] + np.int32(first_unit), **{DESTINATION: destinations})

    def table(self, rows: Any, whole: Overview) -> Any:
        order = np.argsort(rows["unit"].to_numpy(), kind="stable")
        batch = Occurrences(*(rows[name].to_numpy(np.int32)[order] for name in Occurrences._fields))
        sizes = len(whole.margins.firsts), len(whole.margins.seconds), _unit_count(whole)
        return PairCounts(whole, Buckets([lambda _: iter([batch])], *sizes), self._options).to_pandas()

    def _recoded(self, corpus: Corpus, values: _Values) -> tuple[Corpus, Groups]:
        layers = {name: renumbered(corpus.layers[name], words) for name, words in values.layers.items()}
        others = {name: functools.partial(corpus.layer, name) for name in corpus.layers}
        corpus = dataclasses.replace(corpus, layers=LazyLayers({**others, **layers}))
        return corpus, Groups.of(corpus, self._options.by, values.groups)


def _joint_values(parts: list[_Values]) -> _Values:
    layers = {name: joint_vocabulary([part.layers[name] for part in parts]) for name in parts[0].layers}
    tables = [part.groups for part in parts if part.groups.height]
    return _Values(layers, distinct_rows(pl.concat(tables, how="vertical_relaxed")) if tables else parts[0].groups)


def _joint_overview(parts: list[Overview]) -> Overview:
    documents = np.sum([part.documents for part in parts], axis=0)
    return parts[0]._replace(margins=added([part.margins for part in parts]), documents=documents)


def _checked(whole: Overview) -> Overview:
    warn_of_absent_nodes(whole.margins)
    return whole


def _unit_count(overview: Overview) -> int:
    return len(overview.margins.unit_groups)


def _as_rows(batches: list[Occurrences]) -> Any:
    import pandas as pd

    columns = np.hstack([np.empty((3, 0), np.int32), *batches])
    return pd.DataFrame(dict(zip(Occurrences._fields, columns, strict=True)), copy=False)
