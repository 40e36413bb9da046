import json
import time
from typing import Any

from django.http import QueryDict
from django.shortcuts import get_object_or_404
from rest_framework.decorators import api_view, parser_classes
from rest_framework.parsers import FormParser, JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from emendo.api.access import token_of
from emendo.errors import InvalidInput
from emendo.metadata import Metadata
from emendo.validation import Input, Text, parse
from extraction.models import Source
from extraction.results import source_json
from extraction.sources import intake
from extraction.uploads import Pasted, uploads_among


class Submission(Input):
    text: Text = ""
    again: bool = False


@api_view(["POST"])
@parser_classes([JSONParser, MultiPartParser, FormParser])
def add_source(request: Request) -> Response:
    started, fields = time.monotonic(), _fields(request.data)
    submission, metadata = parse(Submission, fields), parse(Metadata, fields)
    uploads = uploads_among(request.FILES.getlist("file"))
    if not uploads and "text" not in fields:
        raise InvalidInput('Send a multipart "file", or {"text": ...}.')
    if uploads and submission.text:
        raise InvalidInput("Give a file or a text, not both.")
    if len(uploads) > 1:
        raise InvalidInput("Send one transcript at a time, with at most its own .info.json.")
    given = uploads[0] if uploads else Pasted(submission.text)
    receipt = intake.receive(
        given.read(),
        metadata=metadata,
        name=given.name,
        owner=token_of(request).user,
        again=submission.again,
        reading_seconds=time.monotonic() - started,
    )
    return Response(source_json(receipt.source) | receipt.as_json(), 202)


@api_view(["GET"])
def source(request: Request, source_id: int) -> Response:
    return Response(source_json(get_object_or_404(Source, pk=source_id)))


def _fields(data: Any) -> Any:
    """Metadata may stand beside the text, or in a `metadata` object. A form may repeat a field."""
    if isinstance(data, QueryDict):
        data = {name: values if len(values) > 1 else values[0] for name, values in data.lists()}
    nested = data.get("metadata") if isinstance(data, dict) else None
    if not nested:
        return data
    try:
        return {**(json.loads(nested) if isinstance(nested, str) else nested), **data}
    except (TypeError, ValueError):
        raise InvalidInput("metadata: must be a JSON object.") from None
