"""Rewrite the formats that have no single separator as tab-separated text."""

import polars as pl

from lexsig.files.layout import Layout


def with_tabs(text: str, layout: Layout) -> str:
    """The lines with a tab between their fields, or as they are if they have a separator."""
    if not layout.has_no_separator and layout.separator == layout.delimiter:
        return text
    line = pl.first().str.strip_chars(" \r")
    if layout.kind == "NSP":
        parts = line.str.extract_groups("^(.*<>)?(.*)$").struct
        words = parts[0].fill_null("").str.replace("^@@", "@")  # doubled, to tell the line from a setting
        line = words.str.replace_all("<>", "\t", literal=True) + parts[1].str.replace_all(" +", "\t")
    elif layout.kind == "uniq -c":
        pattern = r"^(\d+)\s*(\S*)\s*(.*)$" if len(layout.heading.names) == 3 else r"^(\d+)\s*(.*)$"
        fields = "\t".join(f"${{{group + 1}}}" for group in range(len(layout.heading.names)))
        line = line.str.replace_all("\t", " ", literal=True).str.replace(pattern, fields)
    elif layout.kind == "term and count":
        line = line.str.replace(r" +(\S+)$", "\t${1}")
    else:
        line = line.str.replace_all(" +", "\t")
    lines = pl.Series([text]).str.split("\n")[0].to_frame()
    return str(lines.select(line.str.join("\n")).item())
