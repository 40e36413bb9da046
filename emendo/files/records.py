"""Reads records from CSV, TSV, XLSX, JSON or JSON Lines, recognised by content."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from emendo.errors import InvalidInput
from emendo.files import dates
from emendo.files.archives import is_archive
from emendo.files.cells import as_id, from_cell
from emendo.files.decoding import decode
from emendo.files.delimited import read_table
from emendo.files.json_text import is_json, json_lines, parse_json
from emendo.files.limits import check_rows, check_size
from emendo.files.tables import Table, Vocabulary, name_of, squashed, table_of
from emendo.files.workbook import read_sheets

OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected office file.",
    b"%PDF-": "This is a PDF.",
}


@dataclass(frozen=True)
class Record:
    """One row or item. Empty cells are left out of `values`; unknown columns are not."""

    place: str
    values: dict[str, Any]
    error: str = ""


# Given a JSON document or line, returns the rows in it, or None if it is not of this format.
OwnFormat = Callable[[Any], list[dict[str, Any]] | None]


def parse_records(
    data: bytes,
    *,
    fields: Collection[str],
    date_fields: Collection[str] = (),
    aliases: Mapping[str, str] | None = None,
    own_format: OwnFormat | None = None,
    max_bytes: int,
) -> list[Record]:
    """A bad row has `error` set. A file that cannot be read at all raises InvalidInput."""
    check_size(data, max_bytes)
    vocabulary = {squashed(name): name for name in (*fields, *date_fields, *(aliases or ()))}
    records = _records(data, vocabulary, own_format or (lambda _: None))
    for alias, field in (aliases or {}).items():
        _rename(records, alias, field)
    for field in date_fields:
        records = list(_with_iso_dates(records, field))
    return records


def _records(data: bytes, vocabulary: Vocabulary, own_format: OwnFormat) -> list[Record]:
    for signature, cause in OTHER_FILES.items():
        if data.startswith(signature):
            raise InvalidInput(f"{cause} Give XLSX, CSV or JSON.")
    if is_archive(data):
        return _from_workbook(data, vocabulary)
    text = decode(data)
    if not text.strip():
        raise InvalidInput("The file is empty.")
    if is_json(text):
        return _from_json(text, vocabulary, own_format)
    if table := read_table(text, vocabulary):
        return list(_from_table(table, "line"))
    raise _unknown_fields("No header row", vocabulary)


def _from_workbook(data: bytes, vocabulary: Vocabulary) -> list[Record]:
    sheets = read_sheets(data)
    tables = {name: table for name in sheets if (table := table_of(sheets[name], vocabulary))}
    if not tables:
        raise _unknown_fields("No header row", vocabulary)
    return [
        record
        for name, table in tables.items()
        for record in _from_table(table, f"sheet {name}, row" if len(tables) > 1 else "row")
    ]


def _from_table(table: Table, unit: str) -> Iterator[Record]:
    for row in table.body:
        values, error = {}, row.error
        for name, cell in table.named_cells(row).items():
            try:
                if cell:
                    values[name] = from_cell(cell, _is_id(name))
            except InvalidInput as fault:
                error = error or f"{name}: {fault}"
        yield Record(f"{unit} {row.number}", values, error)


def _from_json(text: str, vocabulary: Vocabulary, own_format: OwnFormat) -> list[Record]:
    if lines := json_lines(text):
        records = [
            record
            for number, line in lines.items()
            for record in _from_line(number, line, vocabulary, own_format)
        ]
    else:
        document = parse_json(text)
        own = own_format(document)
        items = _items(document, vocabulary) if own is None else own
        check_rows(len(items))
        records = [_from_item(f"item {n}", item, vocabulary) for n, item in enumerate(items, 1)]
    if records and not any(_has_known_field(record.values, vocabulary) for record in records):
        raise _unknown_fields("No object", vocabulary)
    return records


def _items(document: Any, vocabulary: Vocabulary) -> list[Any]:
    """The document's list, the one list inside it, or the document as a single record."""
    if not isinstance(document, dict):
        return list(document)
    lists = [
        value
        for key, value in document.items()
        if isinstance(value, list) and squashed(key) not in vocabulary
    ]
    filled = [items for items in lists if any(_has_known_field(i, vocabulary) for i in items)]
    if len(filled) > 1:
        raise InvalidInput("The JSON holds several lists of records. Keep one of them.")
    if filled:
        return filled[0]
    return (
        max(lists, key=len) if lists and not _has_known_field(document, vocabulary) else [document]
    )


def _from_line(
    number: int, line: str, vocabulary: Vocabulary, own_format: OwnFormat
) -> list[Record]:
    try:
        document = parse_json(line, number)
        items = own_format(document) or [document]
    except InvalidInput as fault:
        return [Record(f"line {number}", {}, str(fault))]
    return [_from_item(f"line {number}", item, vocabulary) for item in items]


def _from_item(place: str, item: Any, vocabulary: Vocabulary) -> Record:
    if not isinstance(item, dict):
        return Record(place, {}, "Expected a JSON object.")
    values: dict[str, Any] = {}
    for key, value in item.items():
        name = name_of(key, vocabulary)
        if name in values and name in vocabulary.values():
            return Record(place, values, f"{name}: is given twice.")
        try:
            values[name] = as_id(str(value)) if _is_id(name) and isinstance(value, float) else value
        except InvalidInput as fault:
            return Record(place, values, f"{name}: {fault}")
    return Record(place, values)


def _rename(records: list[Record], alias: str, field: str) -> None:
    """Beside the field itself, its alias is some other column."""
    if not any(field in record.values for record in records):
        for record in records:
            if alias in record.values:
                record.values[field] = record.values.pop(alias)


def _with_iso_dates(records: list[Record], field: str) -> Iterator[Record]:
    texts = [str(record.values.get(field) or "").strip() for record in records]
    readings = {text: dates.readings(text) for text in set(texts)}
    order = dates.settled_order(readings.values())
    for record, text in zip(records, texts, strict=True):
        if not text or record.error:
            yield record
        elif iso := dates.chosen(readings[text], order):
            yield replace(record, values=record.values | {field: iso})
        else:
            cause = "could be day or month first" if readings[text] else "is not a date"
            yield replace(record, error=f"{field}: {text[:40]!r} {cause}. Write it as YYYY-MM-DD.")


def _is_id(name: str) -> bool:
    return name == "id" or name.endswith("_id")


def _has_known_field(item: Any, vocabulary: Vocabulary) -> bool:
    return isinstance(item, dict) and any(squashed(key) in vocabulary for key in item)


def _unknown_fields(subject: str, vocabulary: Vocabulary) -> InvalidInput:
    return InvalidInput(f"{subject} names the expected fields: {', '.join(vocabulary.values())}.")
