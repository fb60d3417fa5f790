"""The totals that stand beside each pair's count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexsig.counting.groups import Codes, Integers
from lexsig.counting.numbering import Numbering


class Nodes(NamedTuple):
    """The matches of window nodes, whose own tokens are in no cell of their tables."""

    frequencies: Integers  # for each first code
    pairs: Integers  # rising; each is first code · 2^32 + the second code of a word that the matches hold
    tokens: Integers  # for each of those, how many tokens

    @classmethod
    def summed(cls, frequencies: Integers, pairs: Sequence[Integers], tokens: Sequence[Integers]) -> "Nodes":
        """From batches of pairs and their tokens, with repeats."""
        nothing = np.empty(0, np.int64)
        distinct, places = np.unique(np.concatenate([nothing, *pairs]), return_inverse=True)
        return cls(frequencies, distinct, sum_by(places, np.concatenate([nothing, *tokens]), len(distinct)))

    def tokens_of(self, first: Codes, second: Codes) -> Integers:
        """How many tokens of each second word are within the matches of the first."""
        if len(self.pairs) == 0:
            return np.zeros(len(first), np.int64)
        wanted = first.astype(np.int64) << 32 | second
        places = np.minimum(self.pairs.searchsorted(wanted), len(self.pairs) - 1)
        return np.where(self.pairs[places] == wanted, self.tokens[places], 0)


@dataclass(frozen=True)
class Margins:
    """Totals over a whole corpus. Those of its parts add up, if no document is split."""

    firsts: Numbering
    seconds: Numbering
    f1: Integers  # for each first code
    f2: Integers  # for each second code
    unit_sizes: Integers  # each unit's part of N
    unit_groups: Codes
    nodes: Nodes | None = None
    has_diagonal: bool = True  # whether a word can pair with itself

    def totals(self, groups: int) -> Integers:
        """N, for each first code."""
        totals = sum_by(self.unit_groups, self.unit_sizes, groups).take(self.firsts.group)
        if self.nodes is not None:
            totals -= sum_by(self.nodes.pairs >> 32, self.nodes.tokens, len(totals))
        return totals

    def families(self, groups: int, first_listed: NDArray[np.bool_], second_listed: NDArray[np.bool_]) -> Integers:
        """For each group, the rows that its table could have had, of the codes that may be listed."""
        is_first = first_listed & ((self.f1 if self.nodes is None else self.nodes.frequencies) > 0)
        is_second = second_listed & (self.f2 > 0)
        first_groups, second_groups = self.firsts.group[is_first], self.seconds.group[is_second]
        families = sum_by(first_groups, 1, groups) * sum_by(second_groups, 1, groups)
        if self.nodes is not None:
            first, second = self.nodes.pairs >> 32, self.nodes.pairs & 0xFFFFFFFF
            is_only_in_node = (self.nodes.tokens == self.f2[second]) & is_second[second]
            families -= sum_by(self.firsts.group[first[is_only_in_node]], 1, groups)
        if not self.has_diagonal:
            first_keys = first_groups.astype(np.int64) << 32 | self.firsts.word[is_first]
            second_keys = second_groups.astype(np.int64) << 32 | self.seconds.word[is_second]
            families -= sum_by(np.intersect1d(first_keys, second_keys, assume_unique=True) >> 32, 1, groups)
        return families


def added(parts: Sequence[Margins]) -> Margins:
    """The margins of a corpus from those of its parts, which have the same words and groups."""
    firsts, first_places = Numbering.joint([part.firsts for part in parts])
    seconds, second_places = Numbering.joint([part.seconds for part in parts])
    all_firsts = np.concatenate(first_places)
    f1 = sum_by(all_firsts, np.concatenate([part.f1 for part in parts]), len(firsts))
    f2 = sum_by(np.concatenate(second_places), np.concatenate([part.f2 for part in parts]), len(seconds))
    unit_sizes = np.concatenate([part.unit_sizes for part in parts])
    unit_groups = np.concatenate([part.unit_groups for part in parts])
    whole = Margins(firsts, seconds, f1, f2, unit_sizes, unit_groups, has_diagonal=parts[0].has_diagonal)
    nodes = [part.nodes for part in parts if part.nodes is not None]
    if not nodes:
        return whole
    frequencies = sum_by(all_firsts, np.concatenate([part.frequencies for part in nodes]), len(firsts))
    pairs = [
        first[part.pairs >> 32] << 32 | second[part.pairs & 0xFFFFFFFF]
        for part, first, second in zip(nodes, first_places, second_places, strict=True)
    ]
    return replace(whole, nodes=Nodes.summed(frequencies, pairs, [part.tokens for part in nodes]))


def sum_by(keys: Codes | Integers, counts: Integers | int, size: int) -> Integers:
    """The sum of the counts for each key below `size`."""
    if size == 1:
        return np.array([np.broadcast_to(counts, len(keys)).sum()], np.int64)
    sums = np.zeros(size, np.int64)
    np.add.at(sums, keys, counts)
    return sums
