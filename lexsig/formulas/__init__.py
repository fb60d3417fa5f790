"""The measures, one file per family. Importing a file registers its formulas."""

from lexsig.formulas import asymptotic_tests, bounds, effect_sizes, exact_tests, information, statistics

__all__ = ["asymptotic_tests", "bounds", "effect_sizes", "exact_tests", "information", "statistics"]
