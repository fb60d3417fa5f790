"""Which format a file has, from its name and its first lines."""

import re


def looks_like_conllu(start: str) -> bool:
    """Whether the first line that is no comment has CoNLL-U's ten fields."""
    return re.match(r"(?:[^\S\n]*(?:#.*)?\n)*+1(?:-\d+)?(?:\t[^\t\n]+){9}\s*\n", start) is not None


def looks_like_vrt(start: str) -> bool:
    """Whether a line with only a tag is followed by a token with annotations, or by a bare sentence."""
    return re.match(r"\s*(?:<[^\t\n]*>\s*\n)+[^\s<]+(?:\t\S|\n(?:[^\s<]+\n)*</s>)", start) is not None
