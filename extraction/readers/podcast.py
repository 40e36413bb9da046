"""Podcasting 2.0 transcripts, by the phrase or by the word."""

from typing import Any

from extraction.readers.entries import Entry, objects, parts_of, segments_from, text_in, written
from extraction.transcript import Transcript


def recognises(document: dict[str, Any]) -> bool:
    segments = document.get("segments")
    return isinstance(segments, list) and any("body" in parts_of(item) for item in segments[:10])


def read(document: dict[str, Any]) -> Transcript:
    entries = [
        Entry(
            place,
            text_in(parts, place, "body"),
            *(written(parts.get(key)) for key in ("speaker", "starttime", "endtime")),
        )
        for place, parts in objects(document["segments"])
    ]
    return Transcript(segments_from(entries, unit=1.0))
