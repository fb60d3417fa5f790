"""Finding words, phrases and wildcards in a corpus, and showing them in context."""

from lexsig.search.concordances import concordance

__all__ = ["concordance"]
