"""JSON from whisper.cpp, which counts in milliseconds."""

from typing import Any

from extraction.readers.entries import Entry, objects, parts_of, segments_from, text_in, written
from extraction.readers.header import language_metadata
from extraction.readers.time_columns import MILLISECOND
from extraction.transcript import Transcript


def recognises(document: dict[str, Any]) -> bool:
    return "transcription" in document


def read(document: dict[str, Any]) -> Transcript:
    entries = [_entry(place, parts) for place, parts in objects(document["transcription"])]
    heard = written(parts_of(document.get("result")).get("language"))
    language = "en" if parts_of(document.get("params")).get("translate") is True else heard
    return Transcript(segments_from(entries, MILLISECOND), language_metadata(language))


def _entry(place: str, parts: dict[str, Any]) -> Entry:
    times = parts_of(parts.get("offsets") or parts.get("timestamps"))
    speaker = written(parts.get("speaker"))
    return Entry(
        place,
        text_in(parts, place, "text").replace("[SPEAKER_TURN]", ""),
        f"Speaker {speaker}" if speaker.isdigit() else speaker.strip("?"),
        written(times.get("from")),
        written(times.get("to")),
    )
