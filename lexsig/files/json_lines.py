"""Read JSON Lines, or a JSON list of records."""

import codecs
import io
import re
from pathlib import Path

import polars as pl

from lexsig.core.text_files import is_compressed, open_binary, open_text
from lexsig.files.options import TableOptions
from lexsig.files.part import Part, counting

_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*"\s*:')


def is_json(path: Path) -> bool:
    """Whether the file starts with a JSON record."""
    with open_binary(path) as file:
        return _START.match(file.read(1024)) is not None


def open_json(path: Path, options: TableOptions, lazily: bool) -> Part:
    """A row for each record, and a column for each key that any has."""
    with open_binary(path) as file:
        is_plain = file.read(1) == b"{" and not is_compressed(path)
    is_utf8 = codecs.lookup(options.encoding).name == "utf-8" and options.errors == "strict"
    try:
        if lazily and is_plain and is_utf8 and not re.search(r"[*?\[]", str(path.absolute())):
            rows = pl.scan_ndjson(path.absolute(), infer_schema_length=None)
            rows.collect_schema()
        else:
            rows = _read(path, options).lazy()
    except (pl.exceptions.PolarsError, RuntimeError) as error:
        raise ValueError(f"this is not JSON Lines, with one record on each line: {str(error)[:200]}") from None
    return Part(rows, ["JSON records"], counting(rows), lambda row: f"record {row + 1}")


def _read(path: Path, options: TableOptions) -> pl.DataFrame:
    with open_text(path, options.encoding, options.errors, newline=None) as file:
        data = file.read().encode().lstrip()
    if not data:
        raise ValueError("the file is empty")
    read = pl.read_json if data.startswith(b"[") else pl.read_ndjson
    return read(io.BytesIO(data), infer_schema_length=None)
