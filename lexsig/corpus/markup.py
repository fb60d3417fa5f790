"""What the tags, comments and entities of annotated files mean."""

import html
import re
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from lexsig.corpus.layouts import Layout
from lexsig.corpus.spans import Spans, joined, spans_of
from lexsig.corpus.spelling import where_found

NOTHING, BREAK, GLUE, DOCUMENT, DOCUMENT_END = range(5)

_MEANINGS = {
    r"<(?:text|doc)|# *newdoc": DOCUMENT,
    r"</(?:text|doc)": DOCUMENT_END,
    r"</?(?:s|sentence|u|p|paragraph|head|div|posting)": BREAK,
    r"<g": GLUE,
}
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*)?(.*)")
_ENTITY = r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|[A-Za-z][A-Za-z0-9]*);"
_NO_LEMMA = ["<unknown>", "@card@", "@ord@"]  # TreeTagger's


def meaning(name: str, layout: Layout) -> int:
    """What a line of markup does, from its name."""
    if not name:
        return BREAK if layout.ends_at_blanks else NOTHING
    return next((kind for pattern, kind in _MEANINGS.items() if re.fullmatch(pattern, name.lower())), NOTHING)


def cleaned(fields: Spans, role: str, layout: Layout) -> Spans:
    """What the distinct fields of a column stand for. An annotation that is missing is empty."""
    if layout.format == "vrt":
        fields = _without_entities(fields)
    if role == "token":
        return fields
    values = fields.strings()
    if role == "lemma" and layout.format == "vrt":
        # Sketch Engine adds a letter for the part of speech, which must not make a word of a comma.
        values = where_found(values, r"^[^\p{L}\p{N}]+-[a-z]$", lambda some: some.str.head(-2))
    return spans_of(values.set(values.is_in(["_", *(_NO_LEMMA if role == "lemma" else [])]), ""))


def _without_entities(fields: Spans) -> Spans:
    fields = joined([fields])
    places = fields.holding(np.flatnonzero(fields.text == ord("&")))
    if len(places) == 0:
        return fields
    return fields.replaced(places, pl.Series([_unescaped(field) for field in fields.chosen(places).strings()]))


def _unescaped(text: str) -> str:
    """Only whole entities are decoded, so that `R&D` and `&copy` stay."""
    return re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), text) if "&" in text else text


@dataclass
class FileDocuments:
    """Names the documents within one file: `file#id`, with a number for any whose id is missing or repeated."""

    name: str
    _taken: set[str] = field(default_factory=lambda: {""})
    _open: dict[str, dict[str, str]] = field(default_factory=dict)  # the attributes of <doc> and <text>

    def start(self, line: str) -> dict[str, str]:
        """`doc` and the attributes of the document that this line starts, with those of any around it."""
        if comment := _NEW_DOCUMENT.match(line):
            title, attributes = comment[1], {}
        else:
            own = {name: _unescaped("".join(values)) for name, *values in _ATTRIBUTE.findall(line)}
            self.end(line)
            self._open[_element(line)] = own
            attributes = {name: value for element in self._open.values() for name, value in element.items()}
            title = own.get("id", "")
        if title in self._taken:
            title = f"{title}#{len(self._taken)}".lstrip("#")
        self._taken.add(title)
        return attributes | {"doc": f"{self.name}#{title}"}

    def end(self, line: str) -> None:
        """Close the element that this line names."""
        self._open.pop(_element(line), None)


def _element(line: str) -> str:
    return line.lstrip("</")[:3].lower()
