"""Read a corpus file in blocks that end between tokens."""

import codecs
import gzip
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from lexsig.core.text_files import explained

BLOCK_CHARACTERS = 2**21

# Each matches up to the last place where a block may end. Text ends before white space, which keeps
# a blank line in one piece, and CoNLL-U before a sentence. Lines lose the line end between two blocks.
_WHOLE = {
    "text": re.compile(r"(?s)(.*(?:\S(?=\s)|[。，](?=\w)))"),
    "conllu": re.compile(r"(?s)(.*)\n(?=1\t)"),
    "vrt": re.compile(r"(?s)(.*)\n"),
}
FORMATS = tuple(_WHOLE)


def decoded(file: Path, encoding: str, advance: Callable[[int], object]) -> Iterator[str]:
    """The file's text in chunks, with Unix line ends. `advance` is told the bytes taken from disk."""
    with explained(file, encoding), file.open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if file.suffix.lower() == ".gz" else raw
        text, position = (
            io.TextIOWrapper(stream, "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding),
            0,
        )
        while chunk := text.read(BLOCK_CHARACTERS):
            if "\0" in chunk:  # as in UTF-16, and in no plain text
                raise UnicodeError
            if raw.seekable():
                advance(raw.tell() - position)
                position = raw.tell()
            yield chunk


def blocks(start: str, rest: Iterator[str], format: str) -> Iterator[tuple[int, str]]:
    """Each block's first line number and text. The last ends in a blank line, which ends its sentence."""
    line, held = 1, start
    for chunk in rest:
        if whole := _WHOLE[format].match(held):
            yield line, whole[1]
            line += held.count("\n", 0, whole.end())
            held = held[whole.end() :]
        held += chunk
    yield line, held + "\n\n"
