"""Read files as UTF-8, in batches of one size that end between tokens."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexsig.core.progress import Progress
from lexsig.core.text_files import explained, is_compressed, open_binary, open_text
from lexsig.corpus.arrays import Int64s
from lexsig.corpus.limits import check_size
from lexsig.corpus.pieces import IDEOGRAPH_LEADS
from lexsig.files.sources import Input

BATCH_BYTES = 3 * 2**20
CHUNK_BYTES = 2**17 - 2**10  # an allocator maps fresh pages for anything larger, which is slow
DOCUMENT_END = "\n\n"


class Batch(NamedTuple):
    """Text from one or more documents or files, each of which ends in `DOCUMENT_END`."""

    text: bytearray
    offsets: Int64s  # of those that start in this batch


class FileReader:
    """Reads the files of one input."""

    def __init__(self, found: Input, progress: Progress) -> None:
        with explained(found.files[0], found.encoding):
            codecs.lookup_error(found.errors)
            self._is_utf8 = codecs.lookup(found.encoding).name == "utf-8" and found.errors == "strict"
        self._found = found
        self._progress = progress

    def start(self, file: Path) -> str:
        """The first lines of a file."""
        encoding = self._found.encoding
        with explained(file, encoding), open_text(file, encoding, "replace", newline=None) as stream:
            return stream.read(2**15)

    def pieces(self, file: Path) -> Iterator[bytes]:
        """A file in blocks that end between two pieces of text."""
        return self._blocks(file, _last_piece_end)

    def lines(self, file: Path) -> Iterator[bytes]:
        """A file in blocks of whole lines, with Unix line ends and no byte-order marks."""
        for block in self._blocks(file, _last_line_end):
            plain = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
            yield plain.replace(codecs.BOM_UTF8, b"") if codecs.BOM_UTF8[:1] in plain else plain

    def _blocks(self, file: Path, last_end: Callable[[bytes], int]) -> Iterator[bytes]:
        with explained(file, self._found.encoding, self._found.files):
            held: list[bytes] = []
            held_bytes = 0
            for chunk in self._chunks(file):
                if held and (end := last_end(held[-1])):
                    yield _checked(b"".join([*held[:-1], held[-1][:end]]))
                    held, held_bytes = [held[-1][end:]], 0
                held.append(chunk)
                held_bytes += len(chunk)
                if held_bytes > BATCH_BYTES:
                    check_size(unbroken_bytes=held_bytes)
            yield _checked(b"".join(held))

    def _chunks(self, file: Path) -> Iterator[bytes]:
        if self._is_utf8:
            with open_binary(file) if is_compressed(file) else io.FileIO(file) as stream:  # a buffer would cost time
                while chunk := stream.read(CHUNK_BYTES):
                    self._progress.advance(len(chunk))
                    yield chunk
        else:
            with open_text(file, self._found.encoding, self._found.errors) as text:
                while characters := text.read(CHUNK_BYTES):
                    self._progress.advance(len(characters))
                    yield characters.encode(errors="replace")


def total_bytes(files: Sequence[Path]) -> int | None:
    """How much there is to read, if that is known."""
    return None if any(map(is_compressed, files)) else sum(file.stat().st_size for file in files)


def batches(files: Iterable[Iterable[bytes]]) -> Iterator[Batch]:
    """Gather the blocks of these files, so that small ones share the cost of a batch. Each has at least one block."""
    held: list[bytes] = []
    offsets: list[int] = []
    size = 0
    for blocks in files:
        for number, block in enumerate(blocks):
            if size >= BATCH_BYTES:
                yield Batch(bytearray().join(held), np.array(offsets, np.int64))
                held, offsets, size = [], [], 0
            if number == 0:
                offsets.append(size)
            held.append(block)
            size += len(block)
        held.append(DOCUMENT_END.encode())
        size += len(DOCUMENT_END)
    yield Batch(bytearray().join(held), np.array(offsets, np.int64))


def _checked(block: bytes) -> bytes:
    """UTF-16 can pass for UTF-8 with nulls in it, which no plain text has."""
    if b"\0" in block or not (block.isascii() or _is_utf8(block)):
        raise UnicodeError
    return block


def _is_utf8(block: bytes) -> bool:
    """Arrow checks this in a third of the time that Python takes to decode it."""
    import pyarrow as pa

    offsets = pa.py_buffer(np.array([0, len(block)], np.int64))
    try:
        pa.LargeStringArray.from_buffers(1, offsets, pa.py_buffer(block)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _last_piece_end(chunk: bytes) -> int:
    """The last place where a piece has surely ended, or 0."""
    after_space = max(chunk.rfind(b" "), chunk.rfind(b"\n")) + 1
    return after_space or max(chunk.rfind(b"\t") + 1, _last_return(chunk), *map(chunk.rfind, IDEOGRAPH_LEADS))


def _last_line_end(chunk: bytes) -> int:
    """The start of the last line that is no tag, or 0. So `<g/>` stays with the token before it."""
    end = chunk.rfind(b"\n", 0, -1) + 1
    if not end:
        return _last_return(chunk)
    while end and chunk.startswith(b"<", end):
        end = chunk.rfind(b"\n", 0, end - 1) + 1
    return end


def _last_return(chunk: bytes) -> int:
    """The place after a carriage return, in a chunk with no line feed before its last byte."""
    return chunk.rfind(b"\r", 0, -2) + 1
