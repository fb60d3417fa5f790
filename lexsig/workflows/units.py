"""Whether the bounds take documents or tokens as independent, and how a result says so."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from lexsig.corpus import Corpus

UnitChoice: TypeAlias = Literal["auto", "document", "token"]

LEAST_IN_A_CORPUS = 10
LEAST_ON_A_SIDE = 5

_BY_DOCUMENT = (
    "The unit is the document ({}): each row's counts were divided by its design effect (Korn and Graubard 1998), "
    "so that the bounds, though then approximate, speak of other texts of the same kind."
)
_BY_TOKEN = "Tokens were taken as independent{}, so the bounds speak of these texts only."


class Unit(NamedTuple):
    """The unit in force."""

    is_document: bool
    phrase: str  # for a heading
    sentence: str  # for the method paragraph

    @property
    def name(self) -> str:
        return "document" if self.is_document else "token"

    def in_groups(self, documents: Sequence[int]) -> "Unit":
        """The unit, with a word on any groups that have too few documents to show how documents vary."""
        small = sum(0 < number < LEAST_IN_A_CORPUS for number in documents)
        if not (self.is_document and small):
            return self
        caution = (
            f" Of the {len(documents):,} groups, {small:,} had fewer than {LEAST_IN_A_CORPUS} documents; their bounds "
            "speak of little more than those texts."
        )
        return self._replace(sentence=self.sentence + caution)


def check_unit(unit: str) -> None:
    """Refuse a choice that there is not."""
    if unit not in get_args(UnitChoice):
        raise ValueError(f"unit= must be 'auto', 'document' or 'token', not {unit!r}")


def choose_unit(unit: UnitChoice, *documents: int) -> Unit:
    """The unit for one corpus, or for two sides, with so many documents. Give none where they are not known."""
    check_unit(unit)
    fewest = min(documents, default=0)
    least = LEAST_IN_A_CORPUS if len(documents) == 1 else LEAST_ON_A_SIDE
    counted = " against ".join(f"{number:,}" for number in documents) + " document" + "s" * (documents != (1,))
    if unit == "document" and fewest < 2:
        found = f"there are {counted}" if documents else "none are known; name their column with doc="
        raise ValueError(f"unit='document' needs several documents, and {found}")
    if unit == "document" or (unit == "auto" and fewest >= least):
        return Unit(True, f"across {counted}", _BY_DOCUMENT.format(counted))
    if unit == "token":
        reason = ""
    elif documents:
        reason = f" ({counted}; it takes {least}{' a side' * (len(documents) > 1)} to make the document the unit)"
    else:
        reason = " (no documents are known)"
    return Unit(False, "in these texts only, with tokens as the unit", _BY_TOKEN.format(reason))


def unit_of_corpus(unit: UnitChoice, corpus: Corpus) -> Unit:
    """The unit for one corpus. An empty document is none."""
    with_tokens = int(np.count_nonzero(np.diff(corpus.document_starts)))
    return choose_unit(unit, with_tokens) if corpus.has_documents else choose_unit(unit)


def unit_of_groups(unit: UnitChoice, sizes: Sequence[int]) -> Unit:
    """The unit where groups of so many documents are each set against the rest. By default, small ones take tokens."""
    total = sum(sizes)
    small = sum(min(size, total - size) < LEAST_ON_A_SIDE for size in sizes)
    if unit != "auto" or not small:
        return choose_unit(unit, total)
    too_few = f"fewer than {LEAST_ON_A_SIDE} documents on a side"
    if small == len(sizes):
        return choose_unit("token")._replace(sentence=_BY_TOKEN.format(f" (every group has {too_few})"))
    across, exception = choose_unit("document", total), f"{small:,} of the {len(sizes):,} groups"
    return Unit(
        True,
        f"{across.phrase}, but with tokens as the unit for {exception}",
        f"{across.sentence} For {exception}, with {too_few}, tokens were the unit: they speak of those texts only.",
    )


def unit_of_table(unit: UnitChoice, has_design_effects: bool) -> Unit:
    """The unit for a table that was counted earlier, perhaps with `dispersion=True`."""
    if has_design_effects and unit != "token":
        return Unit(True, "across documents", _BY_DOCUMENT.format("as the table has it"))
    return choose_unit(unit)
