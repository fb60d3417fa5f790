"""Readers and writers of count tables."""

from lexsig.files.reading import read_counts, scan_counts
from lexsig.files.writing import write_counts

__all__ = ["read_counts", "scan_counts", "write_counts"]
