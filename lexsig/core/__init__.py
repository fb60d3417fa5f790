"""The 2 x 2 table and its notations, the measure record, and evaluation over arrays."""
