"""Say how a ranking was made: briefly in its heading, and in full for a paper."""

from collections.abc import Sequence
from typing import Any

from lexsig.core.version import __version__
from lexsig.counting.cut import Cut
from lexsig.workflows.candidates import Candidates
from lexsig.workflows.ordering import Ranked
from lexsig.workflows.scoring import SIGNIFICANT, Scoring


def ranked_by(scoring: Scoring, of: Candidates) -> str:
    """The measure that ranks, and its level if it is a bound."""
    name = scoring.first.name
    return f"{name} at {_level(scoring, of)}" if scoring.first.kind == "bound" else name


def verdict(ranked: Ranked, scoring: Scoring, of: Candidates) -> list[str]:
    """The heading's line on how many rows are significant, if that is known."""
    if SIGNIFICANT not in ranked.table:
        return []
    judged = "" if scoring.first.kind == "bound" else f" by {scoring.judge.name} at {_level(scoring, of)},"
    unit = "with tokens as the unit" if scoring.judge.is_test else of.unit.phrase
    return [f"{ranked.significant:,} significant{judged} {unit}"]


def method_paragraph(counted: str, ranked: Ranked, scoring: Scoring, of: Candidates, *more: str) -> str:
    """The input and the counting, as `counted` words them; then the measure, level, unit and version."""
    first, judge = scoring.first, scoring.judge
    sentences = [counted, f"Rows were ranked by {first.name} ({_in_lower_case(first.summary)})."]
    if SIGNIFICANT in ranked.table:
        criterion = "rejects independence" if judge.is_test else "excludes the value of no association"
        sentences.append(
            f"A row is significant where {judge.name} {criterion} at {_level(scoring, of)}, by Bonferroni's "
            f"correction; {ranked.significant:,} of {ranked.rows:,} are."
        )
    if judge.is_test:
        sentences.append("The test takes tokens as independent, so it speaks of these texts only.")
    elif "design_effect" in scoring.options:
        sentences.append(f"Counts were divided by the design effect {scoring.options['design_effect']}.")
    else:
        sentences.append(of.unit.sentence)
    stated = ", ".join(f"{name} = {value}" for name, value in scoring.options.items() if name != "seed")
    sentences += [f"The measures' options were {stated}."] if stated else []
    sentences += [*more, f"Computed with lexsig {__version__}, seed {scoring.options.get('seed', 0)}."]
    return " ".join(sentences)


def cut_in_words(cut: Cut, by: Sequence[str] = ()) -> str:
    """Sentences on the groups and on the rows that were left out, each after a space; "" if there are neither."""
    limits = [f"seen fewer than {cut.min_count:,} times"] if cut.min_count > 1 else []
    limits += [f"in fewer than {cut.min_docs:,} documents"] if cut.min_docs > 1 else []
    grouped = f" Each {' and '.join(by)} has its own margins, and the family covers them all." if by else ""
    return grouped + (f" Rows {' or '.join(limits)} were left out, after the totals were taken." if limits else "")


def limits_in_words(limits: dict[str, Any]) -> str:
    """The options that narrowed a count, in brackets; "" if none did."""
    stopwords = limits.get("stopwords")
    if stopwords is not None and not isinstance(stopwords, str):
        limits = limits | {"stopwords": "a given list"}
    stated = [f"{name}: {value}" for name, value in limits.items() if value is not None]
    return f" ({'; '.join(stated)})" if stated else ""


def _level(scoring: Scoring, of: Candidates) -> str:
    return f"alpha {scoring.alpha:g} over {of.family.phrase}"


def _in_lower_case(summary: str) -> str:
    """A measure's summary as part of a sentence. A name such as Fisher's keeps its capital."""
    first_word, _, rest = summary.rstrip(".").partition(" ")
    is_plain_word = first_word in ("A", "An", "The", "Exact", "Conservative")
    return f"{first_word.lower() if is_plain_word else first_word} {rest}".strip()
