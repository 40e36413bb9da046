"""Writes records one at a time, in a form that `parse_records` reads back."""

import codecs
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO, Literal

from emendo.files.cells import to_cell, to_json


def write_records(
    rows: Iterable[dict[str, Any]],
    fields: Sequence[str],
    stream: BinaryIO,
    file_format: Literal["csv", "json", "jsonl"],
) -> int:
    """Returns how many were written."""
    records = ({field: row.get(field) for field in fields} for row in rows)
    if file_format == "json":
        return write_json_array(records, stream)
    if file_format == "csv":
        stream.write(codecs.BOM_UTF8)  # Without it Excel assumes the system's code page.
        _write(stream, _csv_line(fields))
    count = 0
    for values in records:
        _write(
            stream, _csv_line(values.values()) if file_format == "csv" else to_json(values) + "\n"
        )
        count += 1
    return count


def write_json_array(items: Iterable[Any], stream: BinaryIO) -> int:
    _write(stream, "[")
    count = 0
    for count, item in enumerate(items, 1):
        _write(stream, (",\n" if count > 1 else "\n") + to_json(item))
    _write(stream, "\n]\n")
    return count


def _write(stream: BinaryIO, text: str) -> None:
    stream.write(text.encode(errors="backslashreplace"))


def _csv_line(values: Iterable[Any]) -> str:
    return ",".join('"' + to_cell(value).replace('"', '""') + '"' for value in values) + "\r\n"
