"""Turns a file into a Transcript, recognising its format by content.

A format is one module with `recognises(text)` and `read(text)`, listed in FORMATS.
"""

from pathlib import Path
from typing import Protocol

from emendo.errors import InvalidInput
from emendo.files.decoding import decode
from extraction.readers import captions, plain
from extraction.readers.cleaning import normalise
from extraction.readers.unsupported import refuse_other_files, refuse_other_text
from extraction.transcript import Transcript


class Format(Protocol):
    def recognises(self, text: str) -> bool: ...

    def read(self, text: str) -> Transcript: ...


# Tried in order. What none of them recognises is plain text, unless it is refused.
FORMATS: tuple[Format, ...] = (captions,)


def read_file(path: Path, *, max_bytes: int) -> Transcript:
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(max_bytes + 1), max_bytes=max_bytes)
    except FileNotFoundError:
        cause = "There is no such file."
    except IsADirectoryError:
        cause = "This is a folder, not a file."
    except PermissionError:
        cause = "You have no permission to read this file."
    except OSError as error:
        cause = f"The file cannot be read: {error.strerror}."
    except InvalidInput as error:
        cause = str(error)
    raise InvalidInput(f"{path.name or path}: {cause}")


def read_bytes(data: bytes, *, max_bytes: int) -> Transcript:
    # Before the size, since splitting a large video would not help.
    refuse_other_files(data)
    if len(data) > max_bytes:
        raise InvalidInput(f"The file is too large: the limit is {max_bytes:,} bytes. Split it.")
    return read_text(decode(data))


def read_text(text: str) -> Transcript:
    text = normalise(text)
    if not text.strip():
        raise InvalidInput("The transcript is empty.")
    if reader := next((reader for reader in FORMATS if reader.recognises(text)), None):
        transcript = reader.read(text)
    else:
        refuse_other_text(text)
        transcript = plain.read(text)
    if not transcript.segments:
        raise InvalidInput("The transcript holds no speech.")
    return transcript
