"""What people call their columns, in lower case. Within each tuple an earlier name wins."""

TEXTS = ("text", "texts", "tokens")
RUNNING_TOKENS = ("token", "word", "form", "wordform", "lemma")
TOKENS = ("token", "word", "type", "wordform", "form", "term", "lemma", "headword", "item", "collocate")
ANNOTATIONS = ("lemma", "pos", "upos", "xpos", "tag", "head", "relation", "deprel", "dep", "id", "token_id")
DOCUMENTS = ("doc", "doc_id", "docid", "document_id")
SENTENCES = ("sentence_id", "sent_id", "sentence")  # UDPipe's `sentence` holds the text, beside a `sentence_id`
FREQUENCIES = ("count", "freq", "frequency", "f", "n")
PAIRS = (
    ("w1", "w2"),
    ("word1", "word2"),
    ("l1", "l2"),
    ("node", "collocate"),
    ("word", "collocate"),
    ("head", "dependent"),
    ("first", "second"),
    ("verb", "object"),
)

WORDS = frozenset({*TOKENS, *(name for pair in PAIRS for name in pair), "context", "ngram", "phrase"})
COUNTS = frozenset(
    {*FREQUENCIES, "f1", "f2", "k", "k1", "k2", "n1", "n2", "family", "docs", "node_f"}
    | {letter + cell for letter in "no" for cell in ("11", "12", "21", "22")}
)
