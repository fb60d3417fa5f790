"""What people call their columns, in lower case."""

TOKENS = ("token", "word", "type", "wordform", "form", "term", "lemma", "headword", "item", "collocate")
PAIRS = (
    ("w1", "w2"),
    ("word1", "word2"),
    ("l1", "l2"),
    ("node", "collocate"),
    ("head", "dependent"),
    ("first", "second"),
    ("verb", "object"),
)
FREQUENCIES = ("count", "freq", "frequency", "f", "n")

WORDS = frozenset({*TOKENS, *(name for pair in PAIRS for name in pair), "context"})
COUNTS = frozenset(
    {*FREQUENCIES, "f1", "f2", "k", "k1", "k2", "n1", "n2", "family", "docs"}
    | {letter + cell for letter in "no" for cell in ("11", "12", "21", "22")}
)
