"""What each counter of pairs defines: where its pairs occur, and what its margins count."""

import abc
import functools
import itertools
from collections.abc import Iterator, Sequence

from lexsig.core.threads import thread_count
from lexsig.corpus.coded import Corpus
from lexsig.counting.buckets import Buckets, Lane, Occurrences
from lexsig.counting.groups import BLOCK_TOKENS, Groups
from lexsig.counting.margins import Margins
from lexsig.counting.numbering import Numbering

BLOCK_PAIRS = 2**17  # a batch of this many stays in a core's cache
_MOST_LANES = 8  # each has its own totals, and memory is the limit by then


class Sample(abc.ABC):
    """The pairs that a counter finds in a corpus. By default, its margins count those pairs."""

    names: tuple[str, str] = ("w1", "w2")

    def __init__(self, corpus: Corpus, groups: Groups, token: str) -> None:
        self.corpus = groups.separated(corpus)
        self.groups = groups
        self.layer = corpus.layer(token)
        self.block_tokens = BLOCK_PAIRS

    @abc.abstractmethod
    def occurrences(self, block: range) -> Iterator[Occurrences]:
        """The pairs that belong to a block of tokens, as the numbers of their words."""

    def coded_occurrences(
        self, block: range, firsts: Numbering, seconds: Numbering, wanted: range
    ) -> Iterator[Occurrences]:
        """`occurrences`, as codes. Those whose first code is not wanted may be left out."""
        return (self.encoded(batch, firsts, seconds) for batch in self.occurrences(block))

    def numberings(self) -> tuple[Numbering, Numbering]:
        """Codes for the first words and for the second."""
        firsts = ((batch.first, batch.unit) for batch in self.all_occurrences())
        seconds = ((batch.second, batch.unit) for batch in self.all_occurrences())
        words = self.layer.values
        return Numbering.of(words, self.groups, firsts), Numbering.of(words, self.groups, seconds)

    def margins(self, of_pairs: Margins) -> Margins:
        """The margins of the tables, given the totals of the pairs."""
        return of_pairs

    def blocks(self) -> Iterator[range]:
        """The corpus, a block at a time."""
        size = self.block_tokens
        for run in self.corpus.blocks(size * max(BLOCK_TOKENS // size, 1)):  # giving pages back has its cost
            for start in range(run.start, run.stop, size):
                yield range(start, min(start + size, run.stop))

    def all_occurrences(self) -> Iterator[Occurrences]:
        """Those of every block."""
        return itertools.chain.from_iterable(map(self.occurrences, self.blocks()))

    def encoded(self, batch: Occurrences, firsts: Numbering, seconds: Numbering) -> Occurrences:
        """With codes in place of the numbers of words."""
        first = firsts.encode(batch.first, batch.unit, self.groups.unit_groups)
        second = seconds.encode(batch.second, batch.unit, self.groups.unit_groups)
        return Occurrences(first, second, batch.unit)

    def counted(self) -> tuple[Margins, Buckets]:
        """The margins, and the pairs ready to be tallied."""
        firsts, seconds = self.numberings()
        unit_groups = self.groups.unit_groups

        def walk(start: int, stop: int, wanted: range) -> Iterator[Occurrences]:
            for block in itertools.islice(self.blocks(), start, stop):
                yield from self.coded_occurrences(block, firsts, seconds, wanted)

        blocks = -(-len(self.corpus) // self.block_tokens)
        count = max(min(thread_count(), blocks, _MOST_LANES), 1)
        edges = [blocks * lane // count for lane in range(count + 1)]
        lanes: Sequence[Lane] = [functools.partial(walk, *span) for span in itertools.pairwise(edges)]
        is_mapped = any(not array.flags.writeable for array in self.corpus.spilled)
        buckets = Buckets(lanes, len(firsts), len(seconds), len(unit_groups), streams=is_mapped)
        return self.margins(Margins(firsts, seconds, buckets.f1, buckets.f2, buckets.unit_sizes, unit_groups)), buckets


def check_punctuation(choice: str, *allowed: str) -> None:
    """Refuse a choice that this counter does not have."""
    if choice not in allowed:
        raise ValueError(f"punctuation must be {' or '.join(map(repr, allowed))}, not {choice!r}")
