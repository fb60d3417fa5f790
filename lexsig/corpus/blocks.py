"""Read files as UTF-8, in batches of one size that end between tokens."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from lexsig.core.progress import Progress
from lexsig.core.text_files import explained, is_compressed, open_text
from lexsig.corpus.arrays import Bytes, Int64s
from lexsig.corpus.limits import check_size
from lexsig.corpus.machine import STRIDE
from lexsig.corpus.pieces import IDEOGRAPH_LEADS
from lexsig.corpus.spans import from_arrow
from lexsig.files.sources import Input

BATCH_BYTES = 2**22
CHUNK_BYTES = 2**17 - 2**10  # an allocator maps fresh pages for anything larger, which is slow
DOCUMENT_END = "\n\n"

_END_OF_FILE, _PADDING = DOCUMENT_END.encode(), bytes(STRIDE)


class Batch(NamedTuple):
    """Text from one or more documents or files, each of which ends in `DOCUMENT_END`."""

    text: Bytes  # and then STRIDE zeros
    offsets: Int64s  # of those that start in this batch


class FileReader:
    """Reads the files of one input."""

    def __init__(self, found: Input, progress: Progress) -> None:
        with explained(found.names[0], found.encoding):
            codecs.lookup_error(found.errors)
            self._is_utf8 = codecs.lookup(found.encoding).name == "utf-8" and found.errors == "strict"
        self._found = found
        self._progress = progress

    def start(self, file: str) -> str:
        """The first lines of a file."""
        encoding = self._found.encoding
        with explained(file, encoding), open_text(file, encoding, "replace", newline=None) as stream:
            return stream.read(2**15)

    def pieces(self, file: str) -> Iterator[bytes]:
        """A file in blocks that end between two pieces of text."""
        return self._blocks(file, _last_piece_end)

    def lines(self, file: str) -> Iterator[bytes]:
        """A file in blocks of whole lines, with Unix line ends and no byte-order marks."""
        for block in self._blocks(file, _last_line_end):
            plain = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
            yield plain.replace(codecs.BOM_UTF8, b"") if codecs.BOM_UTF8[:1] in plain else plain

    def batches(self, files: Iterable[str], blocks_of: Callable[[str], Iterable[bytes]]) -> Iterator[Batch]:
        """Gather the blocks of these files, so that small ones share the cost of a batch. Each has at least one."""
        held: list[bytes] = []
        sources: list[str] = []  # of each block
        offsets: list[int] = []
        size, wanted = 0, BATCH_BYTES // 4  # the first are small, so that the next stage can start soon
        for file in files:
            for number, block in enumerate(blocks_of(file)):
                if size >= wanted:
                    yield Batch(self._joined(held, sources), np.array(offsets, np.int64))
                    held, sources, offsets, size = [], [], [], 0
                    wanted = min(2 * wanted, BATCH_BYTES)
                if number == 0:
                    offsets.append(size)
                held.append(block)
                sources.append(file)
                size += len(block)
            held.append(_END_OF_FILE)
            sources.append(file)
            size += len(_END_OF_FILE)
        yield Batch(self._joined(held, sources), np.array(offsets, np.int64))

    def _joined(self, blocks: list[bytes], sources: list[str]) -> Bytes:
        text = bytearray().join([*blocks, _PADDING])
        if not _is_text(text, len(text) - STRIDE):
            file = next(file for block, file in zip(blocks, sources, strict=True) if not _is_text(block, len(block)))
            with explained(file, self._found.encoding, self._found.names):
                raise UnicodeError
        return np.frombuffer(text, np.uint8)

    def _blocks(self, file: str, last_end: Callable[[bytes], int]) -> Iterator[bytes]:
        is_plain = self._is_utf8 and not is_compressed(file)
        held: list[bytes] = []
        held_bytes = 0
        for chunk in _plain_chunks(file) if is_plain else self._decoded_chunks(file):
            self._progress.advance(len(chunk))
            if held and (end := last_end(held[-1])):
                yield b"".join([*held[:-1], held[-1][:end]])
                held, held_bytes = [held[-1][end:]], 0
            held.append(chunk)
            held_bytes += len(chunk)
            if held_bytes > BATCH_BYTES:
                with explained(file, self._found.encoding):
                    check_size(unbroken_bytes=held_bytes)
        yield b"".join(held)

    def _decoded_chunks(self, file: str) -> Iterator[bytes]:
        found = self._found
        with explained(file, found.encoding, found.names), open_text(file, found.encoding, found.errors) as text:
            while characters := text.read(CHUNK_BYTES):
                yield characters.encode(errors="replace")


def _plain_chunks(file: str) -> Iterator[bytes]:
    """A file object would take a third as long again for a short text."""
    descriptor = os.open(file, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        while chunk := os.read(descriptor, CHUNK_BYTES):
            yield chunk
    finally:
        os.close(descriptor)


def total_bytes(files: Sequence[str]) -> int | None:
    """How much there is to read, if that is known."""
    return None if any(map(is_compressed, files)) else sum(Path(file).stat().st_size for file in files)


def _is_text(text: bytes | bytearray, size: int) -> bool:
    """Whether so many bytes are UTF-8, which polars tells far sooner than Python does.

    UTF-16 can pass for UTF-8 with nulls in it, which no plain text has.
    """
    import pyarrow as pa

    if text.find(0, 0, size) >= 0:
        return False
    buffers = [None, pa.py_buffer(np.array([0, size], np.int64)), pa.py_buffer(text)]
    try:
        from_arrow(pa.Array.from_buffers(pa.large_binary(), 1, buffers)).cast(pl.String)
    except pl.exceptions.PolarsError:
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
