"""The `alternative` option of every test."""

from typing import Annotated

from lexsig.core.options import Choice

TWO_SIDED, GREATER, LESS = 0, 1, 2
Alternative = Annotated[
    int, Choice("Test for any association, for attraction, or for repulsion.", ("two-sided", "greater", "less"))
]
