"""The list of measures."""

import polars as pl

from lexsig.core.measure import MEASURES


def measures() -> pl.DataFrame:
    """Every measure and test, with its kind, summary, formula and options.

    >>> lexsig.measures().filter(name="pmi").row(0)
    ('pmi', 'point', 'Pointwise mutual information, in bits.', 'log2(n11/E)', '')
    """
    rows = [
        (name, measure.kind, measure.summary, measure.definition, ", ".join(o.name for o in measure.options))
        for name, measure in MEASURES.items()
    ]
    table = pl.DataFrame(rows, schema=["name", "kind", "summary", "formula", "options"], orient="row")
    return table.sort(pl.col("kind").cast(pl.Enum(["bound", "test", "point"])), maintain_order=True)
