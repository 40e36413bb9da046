"""YouTube's json3 captions."""

from typing import Any

from extraction.readers.entries import Entry, objects, segments_from, text_in, written
from extraction.readers.time_columns import MILLISECOND
from extraction.transcript import Transcript


def recognises(document: dict[str, Any]) -> bool:
    return "events" in document


def read(document: dict[str, Any]) -> Transcript:
    entries = [
        Entry(
            place,
            "".join(text_in(piece, place, "utf8") for _, piece in objects(event["segs"])),
            start=written(event.get("tstartms")),
            duration=written(event.get("ddurationms")),
        )
        for place, event in objects(document["events"])
        if event.get("segs")  # The others place windows on the screen.
    ]
    return Transcript(segments_from(entries, MILLISECOND))
