"""Writes records one at a time, in a form that `read_records` reads back."""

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

    def write(text: str) -> None:
        stream.write(text.encode(errors="backslashreplace"))

    if file_format == "csv":
        stream.write(codecs.BOM_UTF8)  # Without it Excel assumes the system's code page.
        write(_csv_line(fields))
    elif file_format == "json":
        write("[")
    count = 0
    for count, row in enumerate(rows, 1):
        values = {field: row.get(field) for field in fields}
        if file_format == "csv":
            write(_csv_line(values.values()))
        elif file_format == "json":
            write((",\n" if count > 1 else "\n") + to_json(values))
        else:
            write(to_json(values) + "\n")
    if file_format == "json":
        write("\n]\n")
    return count


def _csv_line(values: Iterable[Any]) -> str:
    return ",".join('"' + to_cell(value).replace('"', '""') + '"' for value in values) + "\r\n"
