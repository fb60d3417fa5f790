"""The workflows as accessor methods, which give the table."""

from typing import Any, cast

from lexsig.core.kinds import same_kind
from lexsig.frames.base import Frame, FrameMethods
from lexsig.workflows.collocations import collocations
from lexsig.workflows.compare import compare
from lexsig.workflows.keywords import keywords
from lexsig.workflows.phrases import phrases
from lexsig.workflows.ranking import Ranking


class WorkflowMethods(FrameMethods[Frame]):
    def collocations(self, *arguments: Any, **options: Any) -> Frame:
        """The table of `lexsig.collocations`, for a frame of texts, tokens or counts.

        >>> pl.DataFrame({"text": ["Red tape, red tape", "Red wine"]}).assoc.collocations().height
        2
        """
        return self._table(collocations(self._frame, *arguments, **options))

    def keywords(self, *arguments: Any, **options: Any) -> Frame:
        """The table of `lexsig.keywords`, for a frame of texts, tokens or counts.

        >>> reviews = pl.DataFrame({"review": ["So good", "So bad"], "label": ["good", "bad"]})
        >>> reviews.assoc.keywords(text="review", by="label", target="good")["token"].to_list()
        ['good', 'so', 'bad']
        """
        return self._table(keywords(self._frame, *arguments, **options))

    def compare(self, word: str, other: str, *arguments: Any, **options: Any) -> Frame:
        """The table of `lexsig.compare`, for a frame of texts, tokens or counts.

        >>> lexsig.datasets.state_of_the_union_texts().assoc.compare("strong", "powerful")["w1"][0]
        'most'
        """
        return self._table(compare(word, other, self._frame, *arguments, **options))

    def phrases(self, *arguments: Any, **options: Any) -> Frame:
        """The table of `lexsig.phrases`, for a frame of texts or tokens.

        >>> pl.DataFrame({"text": ["We cut the red tape", "Red tape is a tax"]}).assoc.phrases()["phrase"].to_list()
        ['red tape']
        """
        return self._table(phrases(self._frame, *arguments, **options))

    def _table(self, ranking: Ranking) -> Frame:
        return cast(Frame, same_kind(ranking.report.table, self._frame))
