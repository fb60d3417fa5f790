"""Users' words are shown, never acted on: on a terminal, in a figure or on a page."""

import re

# Control characters, line separators, the marks that turn the direction of text, and what XML cannot hold.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with whatever a terminal or a renderer would act on spelt out."""
    return _ACTIVE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
