import hashlib
from typing import Annotated

from django.conf import settings
from django.db import Error
from django.http import Http404, HttpResponseBase
from django.utils.cache import get_conditional_response
from pydantic import Field
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from emendo import prompts
from emendo.api.access import require_moderator, token_of
from emendo.api.errors import error_body
from emendo.jobs import heartbeats
from emendo.models import PromptVersion
from emendo.validation import AS_TEXT, Input, parse


@api_view(["GET"])
@authentication_classes([])
@permission_classes([])
def health(request: Request) -> Response:
    try:
        workers = heartbeats.queues_up()
    except Error:
        return Response(error_body("database_down", "The database does not answer."), 503)
    if down := [queue for queue, is_up in workers.items() if not is_up]:
        message = f"No worker is serving: {', '.join(down)}."
        return Response(error_body("workers_down", message), 503)
    return Response({"status": "ok", "engine": settings.EMENDO_ENGINE})


class NewPrompt(Input):
    text: Annotated[str, Field(min_length=1, max_length=200_000), AS_TEXT]


@api_view(["GET", "POST"])
def prompt(request: Request, stage: str) -> HttpResponseBase:
    if request.method == "POST":
        require_moderator(request)
        text = parse(NewPrompt, request.data).text
        return Response(_as_json(prompts.publish(stage, text, token_of(request).user)), 201)
    try:
        version = prompts.active_prompt(stage)
    except PromptVersion.DoesNotExist as error:
        raise Http404(str(error)) from error
    served = _as_json(version)
    etag = f'"{version.version}-{hashlib.sha256(str(served).encode()).hexdigest()[:16]}"'
    response = Response(served, headers={"ETag": etag})
    return get_conditional_response(request, etag=etag, response=response) or response


def _as_json(version: PromptVersion) -> dict[str, int | str]:
    return {"version": version.version, "text": prompts.served_text(version)}
