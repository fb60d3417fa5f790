"""Tests on tables of any shape."""

from lexsig.tables.matrix import TableResult, null_distribution, table_test
from lexsig.tables.null import NullDistribution

__all__ = ["NullDistribution", "TableResult", "null_distribution", "table_test"]
