"""Read a corpus file in blocks that end between tokens."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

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
    advice = "name its encoding with encoding= or --encoding, such as cp1252 or utf-16"
    codec = "utf-8-sig" if _codec_name(encoding) == "utf-8" else encoding
    with file.open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if file.suffix.lower() == ".gz" else raw
        text, position = io.TextIOWrapper(stream, codec), 0
        try:
            while chunk := text.read(BLOCK_CHARACTERS):
                if "\0" in chunk:
                    raise ValueError(f"{file} holds NUL bytes, as no plain text does; {advice}")
                if raw.seekable():
                    advance(raw.tell() - position)
                    position = raw.tell()
                yield chunk
        except UnicodeError:
            raise ValueError(f"{file} is not {encoding} text; {advice}") from None
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"{file} is not a whole gzip file: {error}") from None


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


def _codec_name(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        raise ValueError(f"there is no encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None
