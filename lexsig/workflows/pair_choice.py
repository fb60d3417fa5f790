"""Which pairs to take from a corpus: adjacent words, the words around a node, or those in a relation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from lexsig.core.kinds import as_list
from lexsig.corpus import Corpus
from lexsig.counting.bigrams import bigram_counts
from lexsig.counting.cooccurrences import cooccurrence_counts
from lexsig.counting.dependencies import dependency_counts
from lexsig.counting.options import Shared
from lexsig.counting.pair_counts import PairCounts
from lexsig.counting.windows import window_counts
from lexsig.search.occurrences import Search
from lexsig.search.tags import Tags, WordTags
from lexsig.search.windows import Window
from lexsig.workflows.method import limits_in_words
from lexsig.workflows.options import refuse_given

_LIMITS = ("pos", "collocate_pos", "head_pos", "dependent_pos", "stopwords")
REACH = 5
"""How many words a window takes on each side of a node."""


@dataclass(frozen=True)
class PairChoice:
    """The options of `collocations` that choose pairs. With none of them, the pairs are adjacent words."""

    node: str | Sequence[str] | None = None
    left: int | None = None
    right: int | None = None
    relation: str | Sequence[str] | None = None
    head_pos: Tags | None = None
    dependent_pos: Tags | None = None
    window: int | None = None
    within: Literal["sentence", "doc"] | None = None
    pos: WordTags | None = None
    collocate_pos: Tags | None = None
    stopwords: str | Iterable[str] | None = None

    def __post_init__(self) -> None:
        kinds = [name for name in ("relation", "node", "window", "within") if getattr(self, name) is not None]
        if len(kinds) > 1:
            hint = "; around a node, give left= and right=" if kinds == ["node", "window"] else ""
            raise ValueError(f"{kinds[1]}= does not go with {kinds[0]}={hint}")
        if self.node is None:
            refuse_given("needs node=", left=self.left, right=self.right)
        if self.relation is None:
            refuse_given("needs relation=", head_pos=self.head_pos, dependent_pos=self.dependent_pos)

    @property
    def given(self) -> dict[str, Any]:
        """The options that were given."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def counted(self, corpus: Corpus, token: str | None, **shared: Unpack[Shared]) -> PairCounts:
        """The pairs of this corpus."""
        tags: dict[str, Any] = {"pos": self.pos, "collocate_pos": self.collocate_pos}
        options = {**tags, **shared, "stopwords": self.stopwords}
        if self.relation is not None:
            link: dict[str, Any] = {"head_pos": self.head_pos, "dependent_pos": self.dependent_pos}
            return dependency_counts(corpus, self.relation, token=token, **link, **options)
        token = token or "token"
        if self.node is not None:
            left, right = self._reach
            return window_counts(corpus, self._nodes(corpus), left=left, right=right, token=token, **options)
        if self.window is not None or self.within is not None:
            return cooccurrence_counts(corpus, self.window, within=self.within, token=token, **options)
        return bigram_counts(corpus, token=token, **options)

    def search(self, token: str | None) -> Search | None:
        """How a concordance finds these pairs; None for those that merely share a document."""
        if self.within == "doc":
            return None
        if self.relation is not None:
            pos, collocate_pos = self.head_pos or self.pos, self.dependent_pos or self.collocate_pos
            return Search(token, pos=pos, collocate_pos=collocate_pos, relation=self.relation)
        reach = self._reach if self.window is None else (self.window, self.window)
        has_window = self.node is not None or self.window is not None
        return Search(
            token,
            pos=self.pos,
            window=Window.checked(*reach, "skip") if has_window else None,
            collocate_pos=self.collocate_pos,
            cooccurring=self.window is not None or self.within is not None,
        )

    def in_words(self, token: str | None) -> str:
        """What was counted, for the method paragraph."""
        if self.relation is not None:
            pairs = f"heads and dependents in the relation {' or '.join(as_list(self.relation))}"
        elif self.node is not None:
            left, right = self._reach
            pairs = f"the words from {left} before to {right} after the node, within sentences"
        elif self.window is not None:
            pairs = f"all pairs of words up to {self.window} apart, within sentences"
        elif self.within is not None:
            pairs = f"the {'sentences' if self.within == 'sentence' else 'documents'} that hold both words"
        else:
            pairs = "adjacent words, with no punctuation between them"
        limits = {"token": token} | {name: getattr(self, name) for name in _LIMITS}
        return pairs + limits_in_words(limits)

    @property
    def _reach(self) -> tuple[int, int]:
        return REACH if self.left is None else self.left, REACH if self.right is None else self.right

    def _nodes(self, corpus: Corpus) -> list[Any]:
        nodes = list(self.node) if isinstance(self.node, list | tuple | set) else [self.node]
        return [corpus.spelt(node) if isinstance(node, str) else node for node in nodes]
