"""The `Title: ...` lines above a transcript."""

import re
from contextlib import suppress
from datetime import date, datetime
from itertools import product
from typing import Any

from extraction.readers.cleaning import fold

FIELD = re.compile(r"\**([A-Za-z][A-Za-z _-]{1,24})\**:\**(?: (.*))?")
RULE = re.compile(r"([-=_*] ?){3,}")
CREDIT = re.compile(r"(transcript generated|transcribed) by .{1,40}", re.IGNORECASE)
METADATA_NAMES = {
    "title": "title",
    "subject": "title",
    "description": "description",
    "summary": "short_summary",
    "short summary": "short_summary",
    "long summary": "long_summary",
    "youtube ai summary": "youtube_ai_summary",
    "tags": "tags",
    "keywords": "tags",
    "category": "categories",
    "categories": "categories",
    "url": "url",
    "link": "url",
    "language": "language",
    "date": "recorded_at",
    "recorded": "recorded_at",
    "recorded at": "recorded_at",
    "recorded on": "recorded_at",
}
# Not speech, but with no place in the metadata.
IGNORED_NAMES = frozenset(
    {"attendees", "author", "channel", "duration", "episode", "kind", "location"}
    | {"original air date", "participants", "published", "source", "speakers", "time"}
)
DATE_FORMATS = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%Y/%m/%d", "%Y-%m-%d", "%d.%m.%Y")
TIME_FORMATS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


def read_header(lines: list[str]) -> tuple[dict[str, Any], int]:
    """The metadata, and the number of lines that it takes.

    Only known names count: any other `Name: text` may be somebody speaking.
    """
    fields: dict[str, str] = {}
    length = 0
    for number, line in enumerate(map(fold, lines), 1):
        field = FIELD.fullmatch(line)
        name = re.sub("[_-]", " ", field[1]).lower() if field else ""
        if field and field[2] and name not in fields and name in {*METADATA_NAMES, *IGNORED_NAMES}:
            fields[name] = field[2]
        elif line.startswith("# ") and not fields:
            fields["title"] = line[2:]
        elif RULE.fullmatch(line) and fields:
            length = number
            break
        elif line and not (RULE.fullmatch(line) or CREDIT.fullmatch(line)):
            break
        length = number
    is_us_order = any("snapstream" in line.lower() for line in lines[:length])
    values = (
        (METADATA_NAMES[name], _value(METADATA_NAMES[name], text, is_us_order))
        for name, text in fields.items()
        if name in METADATA_NAMES
    )
    return {name: value for name, value in values if value}, length


def _value(name: str, text: str, is_us_order: bool) -> str | list[str] | None:
    match name:
        case "tags" | "categories":
            items = (item.strip(" \"'") for item in re.split("[,;]", text.strip("[]")))
            return [item for item in items if item]
        case "recorded_at":
            return _iso_date(text, is_us_order)
        case "language":
            code = re.fullmatch(r"([a-z]{2})([-_]\w+)*", text.lower())
            return code[1] if code else None
        case "url":
            return text if re.fullmatch(r"https?://\S+", text) else None
    return text


def _iso_date(text: str, is_us_order: bool) -> str | None:
    """None unless the text has exactly one reading."""
    with suppress(ValueError):
        return date.fromisoformat(text).isoformat()
    with suppress(ValueError):
        return datetime.fromisoformat(text).isoformat()
    text = fold(re.sub(r"^[A-Za-z]+day\b|(?<=\d)(st|nd|rd|th)\b|,| at\b", " ", text))
    numeric = ["%m/%d/%Y", "%m-%d-%Y"] + ([] if is_us_order else ["%d/%m/%Y", "%d-%m-%Y"])
    readings = set()
    for day, clock in product([*DATE_FORMATS, *numeric], TIME_FORMATS):
        with suppress(ValueError):
            moment = datetime.strptime(text, day + clock)  # noqa: DTZ007 (headers name no zone)
            readings.add((moment if clock else moment.date()).isoformat())
    return readings.pop() if len(readings) == 1 else None
