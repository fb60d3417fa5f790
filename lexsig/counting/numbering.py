"""A code for each word in each group, so that `by=` is counted like one corpus with a larger vocabulary."""

import functools
from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from lexsig.corpus.coded import NO_VALUE, Layer
from lexsig.counting import code_tables
from lexsig.counting.groups import Codes, Groups, Integers

Uses = Iterable[tuple[Codes, Codes]]  # batches of words, each with its unit

MOST_IN_A_GRID = 2**25  # groups × words. Beyond that, codes are found by a hash, at several times the cost
_MOST_CODES = 2**31 - 1
_LEAST_BACKLOG = 2**20


class Numbering:
    """Codes in the order of the groups, and within each of the words. With one group, a word is its own code."""

    def __init__(self, words: pl.Series, keys: Integers | None = None) -> None:
        """`keys` are distinct and rising, and each is group · 2^32 + word."""
        if keys is not None and len(keys) > _MOST_CODES:
            raise ValueError(f"the groups have {len(keys):,} words in all, past {_MOST_CODES:,}; use fewer in by=")
        self.words = words
        self.keys = keys

    @classmethod
    def of(cls, words: pl.Series, groups: Groups, uses: Uses) -> "Numbering":
        """A code for whatever is used. With one group, `uses` is not read."""
        if len(groups) == 1:
            return cls(words)
        if len(groups) * len(words) <= MOST_IN_A_GRID:
            is_used = np.zeros((len(groups), len(words)), np.bool_)
            for word, unit in uses:
                code_tables.mark(word, unit, groups.unit_groups, is_used)
            used_groups, used_words = np.nonzero(is_used)
            return cls(words, used_groups.astype(np.int64) << 32 | used_words)
        parts, backlog = [pl.Series(dtype=pl.Int64)], 0
        for word, unit in uses:
            parts.append(pl.Series(groups.unit_groups[unit].astype(np.int64) << 32 | word).unique())
            backlog += len(parts[-1])
            if backlog > max(len(parts[0]), _LEAST_BACKLOG):  # merging no sooner keeps the work linear
                parts, backlog = [pl.concat(parts).unique()], 0
        return cls(words, pl.concat(parts).unique().sort().to_numpy())

    @classmethod
    def joint(cls, parts: Sequence["Numbering"]) -> tuple["Numbering", list[Integers]]:
        """One for all of these, which have the same words and groups, and where the codes of each are in it."""
        keys = [part.keys for part in parts if part.keys is not None]
        if not keys:
            return parts[0], [np.arange(len(parts[0]), dtype=np.int64)] * len(parts)
        distinct = np.unique(np.concatenate(keys))
        return cls(parts[0].words, distinct), [distinct.searchsorted(part).astype(np.int64) for part in keys]

    def __reduce__(self) -> tuple[type["Numbering"], tuple[pl.Series, Integers | None]]:
        """Without the tables for looking up, which are quicker made than sent."""
        return Numbering, (self.words, self.keys)

    def __len__(self) -> int:
        return len(self.words if self.keys is None else self.keys)

    @functools.cached_property
    def group(self) -> Codes:
        """For each code."""
        return np.zeros(len(self), np.int32) if self.keys is None else (self.keys >> 32).astype(np.int32)

    @functools.cached_property
    def word(self) -> Codes:
        """For each code."""
        return np.arange(len(self), dtype=np.int32) if self.keys is None else self.keys.astype(np.int32)

    def encode(self, words: Codes, units: Codes, unit_groups: Codes) -> Codes:
        """The code of each word in its unit's group, which must have one."""
        if self.keys is None:
            return words
        codes = np.empty(len(words), np.int32)
        if self._grid is None:
            code_tables.read_hashed(self.keys, self._slots, words, units, unit_groups, codes)
        else:
            code_tables.read_grid(self._grid, words, units, unit_groups, codes)
        return codes

    def totals(self, uses: Uses, unit_groups: Codes) -> Integers:
        """How often each code is used."""
        totals = np.zeros(len(self), np.int64)
        for words, units in uses:
            np.add.at(totals, self.encode(words, units, unit_groups), 1)
        return totals

    @functools.cached_property
    def _grid(self) -> Codes | None:
        """The code of each group and word, if there is room."""
        groups = int(self.group.max(initial=0)) + 1
        if groups * len(self.words) > MOST_IN_A_GRID:
            return None
        grid = np.empty((groups, len(self.words)), np.int32)
        grid[self.group, self.word] = np.arange(len(self))
        return grid

    @functools.cached_property
    def _slots(self) -> Codes:
        """A hash table of the codes, at most half full."""
        slots = np.full(2 << len(self).bit_length(), code_tables.EMPTY, np.int32)
        code_tables.insert(self.keys, slots)
        return slots


def joint_vocabulary(vocabularies: Sequence[pl.Series]) -> pl.Series:
    """All their words, distinct and sorted. An empty one has no say in the type."""
    frames = [words.to_frame("word") for words in vocabularies if len(words)]
    return pl.concat(frames, how="vertical_relaxed")["word"].unique().sort() if frames else vocabularies[0]


def renumbered(layer: Layer, values: pl.Series) -> Layer:
    """The layer on a larger vocabulary."""
    places = values.search_sorted(layer.values.cast(values.dtype), side="left").to_numpy()
    return Layer(layer.codes, np.append(places, NO_VALUE).astype(np.int32)[layer.numbers], values)
