"""The options that say how to read a source."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any


@dataclass(frozen=True)
class Options:
    """See `load_corpus`."""

    format: str | None = None
    encoding: str = "utf-8"
    errors: str = "strict"
    lowercase: bool | None = None
    columns: Sequence[str | None] | None = None
    sentence_per_line: bool = False
    text: str | None = None
    doc: str | None = None
    sentence: str | None = None
    token: str | None = None
    separator: str | None = None
    header: bool | int | None = None
    metadata: Any = None
    progress: bool = False
    may_spill: bool = False  # whether the codes of many tokens go to a temporary file
    words_only: bool = False  # whether the annotation of files is left unread

    @property
    def folds_case(self) -> bool:
        """Whether texts are put in lower case, as they are unless the caller objects."""
        return self.lowercase is None or bool(self.lowercase)

    def overridden_by(self, others: "Options") -> "Options":
        """These options, but for those that `others` sets to something other than their default."""
        given = {
            field.name: value
            for field in fields(others)
            if (value := getattr(others, field.name)) is not None and (field.default is None or value != field.default)
        }
        return replace(self, **given)
