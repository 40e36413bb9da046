"""Takes in what was sent from the page that adds sources."""

import time
from typing import Any

from django.contrib import messages
from django.http import HttpRequest

from emendo.admin.base import user_of
from emendo.errors import EmendoError, InvalidInput
from emendo.metadata import Metadata
from emendo.validation import parse
from extraction.sources import intake
from extraction.uploads import Pasted, Upload, uploads_among


def receive_all(
    request: HttpRequest, fields: dict[str, Any]
) -> tuple[list[intake.Receipt], list[Upload | Pasted]]:
    """What was taken, and what was refused. The user is told of each refusal and known one."""
    given: list[Upload | Pasted] = [*uploads_among(request.FILES.getlist("file"))]
    if fields["text"]:
        given.append(Pasted(fields["text"]))
    if not given:
        raise InvalidInput("Choose a file that holds a transcript, or paste its text.")
    if len(given) > 1 and (fields["title"] or fields["url"]):
        messages.warning(request, "A title or link is for one transcript, so it was left out.")
        fields = fields | {"title": "", "url": ""}
    metadata, receipts, refused = parse(Metadata, fields), [], []
    for each in given:
        try:
            receipts.append(_receive(request, each, metadata, fields["again"]))
        except EmendoError as error:
            messages.error(request, f"{_label(each)}: {str(error).removeprefix(f'{each.name}: ')}")
            refused.append(each)
    return receipts, refused


def _receive(
    request: HttpRequest, given: Upload | Pasted, metadata: Metadata, again: bool
) -> intake.Receipt:
    started = time.monotonic()
    receipt = intake.receive(
        given.read(),
        metadata=metadata,
        name=given.name,
        owner=user_of(request),
        again=again,
        reading_seconds=time.monotonic() - started,
    )
    if receipt.notice:
        messages.info(request, f"{_label(given)}: {receipt.notice}")
    return receipt


def _label(given: Upload | Pasted) -> str:
    return given.name or "The pasted text"
