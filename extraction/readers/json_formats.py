"""JSON, which is parsed once and handed to the reader of the tool that wrote it."""

from typing import Any, Protocol

from emendo.errors import InvalidInput
from emendo.files.json_text import is_json, json_lines, parse_json
from extraction.readers import json3, podcast, whisper, whisper_cpp
from extraction.readers.entries import parts_of
from extraction.transcript import Transcript


class JsonFormat(Protocol):
    def recognises(self, document: dict[str, Any]) -> bool: ...

    def read(self, document: dict[str, Any]) -> Transcript: ...


JSON_FORMATS: tuple[JsonFormat, ...] = (json3, whisper_cpp, podcast, whisper)


def recognises(text: str) -> bool:
    return is_json(text)


def read(text: str) -> Transcript:
    value = [parse_json(line, number) for number, line in json_lines(text).items()]
    value = value or parse_json(text)
    document = {"segments": value} if isinstance(value, list) else parts_of(value)
    if reader := next((reader for reader in JSON_FORMATS if reader.recognises(document)), None):
        return reader.read(document)
    if "webpageurl" in document:
        raise InvalidInput(
            "This is yt-dlp's description of a video and holds no speech. Give the subtitle "
            "file beside it."
        )
    raise InvalidInput(
        "This JSON is not from Whisper, WhisperX, whisper.cpp, YouTube or Podcasting 2.0. "
        "Convert it to SRT, WebVTT or plain text."
    )
