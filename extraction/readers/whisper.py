"""JSON from Whisper and WhisperX, and the lists of segments that imitate it."""

from typing import Any

from extraction.readers.entries import Entry, objects, segments_from, text_in, written
from extraction.readers.header import language_metadata
from extraction.transcript import Transcript

LISTS = ("segments", "wordsegments", "words", "chunks")


def recognises(document: dict[str, Any]) -> bool:
    return any(key in document for key in LISTS) or isinstance(document.get("text"), str)


def read(document: dict[str, Any]) -> Transcript:
    key = next((key for key in LISTS if document.get(key)), None)
    entries = [_entry(place, parts) for place, parts in objects(document[key] if key else [])]
    # Whisper counts in seconds and always names the language. Its imitators may do neither.
    unit = 1.0 if "language" in document else None
    segments = segments_from(entries or [Entry("the top", written(document.get("text")))], unit)
    return Transcript(segments, language_metadata(written(document.get("language"))))


def _entry(place: str, parts: dict[str, Any]) -> Entry:
    start = parts.get("start", parts.get("starttime"))
    end = parts.get("end", parts.get("endtime"))
    match parts.get("timestamp"):
        case [first, last]:  # As the transformers library writes it.
            start, end = first, last
    details = (parts.get("speaker"), start, end, parts.get("duration"))
    return Entry(place, text_in(parts, place, "text", "word"), *map(written, details))
