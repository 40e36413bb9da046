import json
import time
from typing import Any

from django.shortcuts import get_object_or_404
from pydantic import model_validator
from rest_framework.request import Request

from emendo.api.access import is_moderator, token_of
from emendo.api.routing import route
from emendo.errors import InvalidInput
from emendo.metadata import Metadata
from emendo.validation import Text
from extraction.api import replies
from extraction.models import Source
from extraction.results import source_json
from extraction.sources import intake
from extraction.uploads import Pasted, uploads_among


class NewSource(Metadata):
    """The metadata may also come inside a `metadata` object."""

    text: Text = ""
    again: bool = False

    @model_validator(mode="before")
    @classmethod
    def _with_nested_metadata(cls, given: dict[str, Any]) -> dict[str, Any]:
        nested = given.get("metadata") or {}
        try:
            return {**(json.loads(nested) if isinstance(nested, str) else nested), **given}
        except (TypeError, ValueError):
            raise ValueError("metadata: must be a JSON object") from None

    @property
    def metadata(self) -> Metadata:
        return Metadata(**self.model_dump(exclude={"text", "again"}, exclude_unset=True))


@route("POST sources", "Add a transcript", replies.ReceivedSource, 202, takes_files=True)
def add(request: Request, body: NewSource) -> Any:
    """Send a `file`, perhaps with its `.info.json`, or a `text`. `again` redoes a known one."""
    started, uploads = time.monotonic(), uploads_among(request.FILES.getlist("file"))
    if not uploads and "text" not in body.model_fields_set:
        raise InvalidInput('Send a multipart "file", or {"text": ...}.')
    if uploads and body.text:
        raise InvalidInput("Give a file or a text, not both.")
    if len(uploads) > 1:
        raise InvalidInput("Send one transcript at a time, with at most its own .info.json.")
    given = uploads[0] if uploads else Pasted(body.text)
    receipt = intake.receive(
        given.read(),
        metadata=body.metadata,
        name=given.name,
        owner=token_of(request).user,
        may_edit=is_moderator(request),
        again=body.again,
        reading_seconds=time.monotonic() - started,
    )
    return source_json(receipt.source) | receipt.as_json()


@route("GET sources/<int:pk>", "A source, with what was found in it", replies.Source)
def source(request: Request, pk: int) -> Any:
    return source_json(get_object_or_404(Source, pk=pk))
