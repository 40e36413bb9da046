"""Turns a file into a Transcript, recognising its format by content.

A format is one module with `recognises(text)` and `read(text)`, listed in FORMATS.
"""

from dataclasses import replace
from pathlib import Path
from typing import Protocol

from emendo.errors import InvalidInput
from emendo.files.archives import is_archive
from emendo.files.decoding import decode
from emendo.files.limits import check_size
from emendo.files.opening import read_with
from extraction.readers import captions, docx, json_formats, markdown, plain, table
from extraction.readers.cleaning import normalise
from extraction.readers.header import date_warnings
from extraction.readers.unsupported import refuse_other_files, refuse_other_text
from extraction.readers.video_info import metadata_beside
from extraction.transcript import Transcript


class Format(Protocol):
    def recognises(self, text: str) -> bool: ...

    def read(self, text: str) -> Transcript: ...


# Tried in order. What none of them recognises is prose, unless it is refused.
FORMATS: tuple[Format, ...] = (json_formats, captions, table)


def read_file(path: Path, *, max_bytes: int) -> Transcript:
    transcript = read_with(lambda data: read_bytes(data, max_bytes=max_bytes), path, max_bytes)
    return replace(transcript, metadata=metadata_beside(path) | transcript.metadata)


def read_bytes(data: bytes, *, max_bytes: int) -> Transcript:
    # Before the size, since splitting a large video would not help.
    refuse_other_files(data)
    check_size(data, max_bytes)
    return read_text(docx.text_of(data) if is_archive(data) else decode(data))


def read_text(text: str) -> Transcript:
    text = normalise(text)
    if not text.strip():
        raise InvalidInput("The transcript is empty.")
    if reader := next((reader for reader in FORMATS if reader.recognises(text)), None):
        transcript = reader.read(text)
    else:
        refuse_other_text(text)
        transcript = markdown.read(text) if markdown.recognises(text) else plain.read(text)
    if not transcript.segments:
        raise InvalidInput("The transcript holds no speech.")
    if "recorded_at" in transcript.metadata:
        return transcript
    return replace(transcript, warnings=(*transcript.warnings, *date_warnings(text)))
