"""Finding words, phrases and wildcards in a corpus, and showing them in context."""

__all__: list[str] = []
