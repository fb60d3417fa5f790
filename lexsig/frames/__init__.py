"""Measures on users' data: the plain functions, and the `assoc` accessor. No measure is known here by name."""

import lexsig.formulas  # noqa: F401  (registers the measures, from which the functions and methods are made)
