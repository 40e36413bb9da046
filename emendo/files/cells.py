"""How a value is put in a CSV cell and taken out again.

Text that a spreadsheet or this reader would take for something else gets an apostrophe in
front. Only such an apostrophe is taken off, so `'Tis` in a user's file keeps its own.
"""

import json
import re
from contextlib import suppress
from datetime import date
from typing import Any

from emendo.errors import InvalidInput
from emendo.files.json_text import parse_json

FORMULA = r"\s*+[-=+@\uff0b\uff0d\uff1d\uff20]|[\t\r\n]|___|```"
ROUNDED_NUMBER = re.compile(r"\d[.,]?\d*[eE]\+\d+")
WHOLE_NUMBER = re.compile(r"(\d+)[.,]0{1,2}")
FRAGILE_NUMBER = rf"(?:0\d+|\d{{12,}}|{ROUNDED_NUMBER.pattern}|{WHOLE_NUMBER.pattern})\s*\Z"
STRUCTURE = re.compile(r'\[\s*(?:["{\[]|(?:null|true|false)[,\]]|[-\d., ]*\]\Z)|\{\s*["}]')
NEEDS_GUARD = re.compile(rf"'*+(?:{FORMULA}|\s*+{FRAGILE_NUMBER}|{STRUCTURE.pattern})")


def to_cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool() | int() | float() | list() | tuple() | dict():
            return to_json(value)
    text = _as_text(value)
    return f"'{text}" if NEEDS_GUARD.match(text) else text


def from_cell(cell: str, is_id: bool) -> Any:
    if cell.startswith("'") and NEEDS_GUARD.match(cell):
        return cell[1:]
    if is_id:
        return as_id(cell)
    if STRUCTURE.match(cell):
        with suppress(InvalidInput):
            return parse_json(cell)
    return cell


def as_id(text: str) -> str:
    if ROUNDED_NUMBER.fullmatch(text.strip()):
        raise InvalidInput(f"{text.strip()[:40]} has lost digits. Format the column as text.")
    whole = WHOLE_NUMBER.fullmatch(text.strip())
    return whole[1] if whole else text


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=_as_text)


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else str(value)
