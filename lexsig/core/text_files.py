"""Open a text file, and say which file an error is about."""

import contextlib
import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO


def open_text(path: Path, encoding: str) -> TextIO:
    """The file's text, unzipped, with its line ends as they are."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    return opener(path, "rt", encoding=encoding, newline="")


@contextlib.contextmanager
def explained(path: Path, encoding: str) -> Iterator[None]:
    """Turn a failure to read this file into a ValueError that names it."""
    try:
        yield
    except UnicodeError:
        raise ValueError(
            f"{path} is not {encoding} text; name its encoding with encoding= or --encoding, "
            "such as cp1252 for Excel's CSV or utf-16 for its Unicode Text"
        ) from None
    except LookupError as error:
        if type(error) is not LookupError:  # a KeyError or an IndexError is no fault of the file's
            raise
        raise ValueError(f"there is no encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ValueError(f"{path} is not a whole gzip file: {error}") from None
    except ValueError as error:
        raise type(error)(f"{path}: {error}") from None
