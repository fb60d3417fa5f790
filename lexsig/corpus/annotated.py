"""Parse the formats that have one token on each line: CoNLL-U and VRT.

Each parser takes pieces of files (`doc`, first `line`, `text`) and returns a row per token. A row with a
null token ends a sentence; if it has a `title`, it also starts a document.
"""

import re
from collections.abc import Sequence

import polars as pl

from lexsig.corpus.text import composed

_CONLLU_FIELDS = ["id", "token", "lemma", "pos", "xpos", "features", "head", "relation", "graph", "other"]
_TAG = r"^<[/?!A-Za-z_][^\t]*>$"
_SENTENCE_TAG = r"(?i)^</?(?:s|sentence|u|p|paragraph|head|div|posting|text|doc)[\s/>]"
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&apos;": "'", "&#39;": "'"}
_VRT_NAMES = {"word": "token", "form": "token", "tag": "pos", "dephead": "head", "deprel": "relation"}
VRT_COLUMNS = ("token", "lemma", "pos", "head", "relation")


def parse_conllu(pieces: pl.DataFrame, lowercase: bool) -> pl.DataFrame:
    """The syntactic words. Multiword ranges (`3-4`) and empty nodes (`8.1`) are not words."""
    text = pl.col("text")
    title = text.str.extract(r"^#\s*newdoc\b(?:\s+id\s*=\s*)?(.*)")
    rows = (
        _lines(pieces)
        .filter(~text.str.contains(r"^(?:$|#|\d+[-.]\d+\t)") | text.str.contains(r"^#\s*newdoc\b"))
        .with_columns(title=title, fields=pl.when(~text.str.starts_with("#")).then(text))
        .with_columns(pl.col("fields").str.splitn("\t", 10).struct.rename_fields(_CONLLU_FIELDS))
        .unnest("fields")
    )
    number, head = (pl.col(name).cast(pl.UInt32, strict=False).cast(pl.Int64) for name in ("id", "head"))
    malformed = number.is_null() | pl.col("other").is_null() | (head.is_null() & (pl.col("head") != "_"))
    for bad in rows.filter(pl.col("id").is_not_null(), malformed).head(1).iter_rows(named=True):
        raise ValueError(
            f"{bad['doc']}, line {bad['line']}: CoNLL-U has ten tab-separated fields, with numbers "
            f"in the first and seventh, but this line is {bad['text'][:80]!r}"
        )
    known = [pl.when(pl.col(name) != "_").then(name) for name in ("lemma", "pos")]
    words = rows.select("doc", "title", "token", *known, head, pl.col("relation").replace("_", None), number)
    return _folded(words, lowercase)


def parse_vrt(pieces: pl.DataFrame, lowercase: bool, columns: Sequence[str | None]) -> pl.DataFrame:
    """The tokens, with those of their columns that have a name."""
    text = pl.col("text")
    is_tag = text.str.contains(_TAG)
    identifier = text.str.extract(r"""\sid\s*=\s*["']([^"']*)""").fill_null("")
    fields = pl.when(~is_tag, text != "").then(text).str.replace_many(_ENTITIES)
    lines = _lines(pieces.with_columns(has_sentences=text.str.contains(r"(?m)^ *</?s[ >]")))
    ignored = (is_tag & ~text.str.contains(_SENTENCE_TAG)) | (pl.col("has_sentences") & (text == ""))
    rows = lines.filter(~ignored)
    rows = rows.select(
        "doc",
        title=pl.when(is_tag, text.str.contains(r"(?i)^<(?:text|doc)[\s>]")).then(identifier),
        fields=fields.str.split_exact("\t", len(columns) - 1),
    )
    named = {name: pl.col("fields").struct[columns.index(name)] for name in VRT_COLUMNS if name in columns}
    if "head" in named:
        named["head"] = named["head"].cast(pl.Int64, strict=False)
    return _folded(rows.select("doc", "title", **named), lowercase)


def vrt_columns(start: str) -> tuple[str | None, ...]:
    """What a VRT file's columns hold, where it declares that or they follow the usual layout."""
    if declared := re.search(r"<!-- #vrt positional-attributes:(.*)-->", start):
        names = (_VRT_NAMES.get(name, name) for name in declared[1].split()[1:])
        return ("token", *(name if name in VRT_COLUMNS else None for name in names))
    rows = [line.strip().casefold().split("\t") for line in start.split("\n", 1000)[:1000]]
    words = [row for row in rows if len(row) > 1 and row[0].isalpha()]
    if not words:
        return ("token",)
    # A lemma often repeats its token, and a tag hardly ever does.
    lemma_first = sum(row[0] == row[1] for row in words) > len(words) / 4
    second, third = ("lemma", "pos") if lemma_first else ("pos", "lemma")
    return ("token", second, third) if max(map(len, words)) == 3 else ("token", second)


def _lines(pieces: pl.DataFrame) -> pl.DataFrame:
    text = pl.col("text")
    lines = pieces.with_columns(composed(pieces["text"]).str.split("\n"))
    numbers = pl.int_ranges("line", pl.col("line") + text.list.len())
    return lines.with_columns(numbers).explode("line", "text").with_columns(text.str.strip_chars(" \t\ufeff"))


def _folded(words: pl.DataFrame, lowercase: bool) -> pl.DataFrame:
    return words.with_columns(pl.col("^token|lemma$").str.to_lowercase()) if lowercase else words
