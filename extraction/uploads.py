"""Reads a transcript that was uploaded or pasted, within the size limit."""

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from emendo.errors import InvalidInput
from extraction.readers import read_bytes
from extraction.transcript import Transcript


def read_upload(file: UploadedFile[bytes] | None, text: str) -> Transcript:
    if file is not None and text.strip():
        raise InvalidInput("Give a file or a text, not both.")
    limit = settings.EMENDO_MAX_SOURCE_BYTES
    if file is None:
        return read_bytes(text.encode(), max_bytes=limit)
    try:
        return read_bytes(file.read(limit + 1), max_bytes=limit)
    except InvalidInput as error:
        raise InvalidInput(f"{file.name}: {error}") from error
