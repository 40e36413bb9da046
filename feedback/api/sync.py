"""Routes that take feedback in and report on it."""

import re
from dataclasses import asdict
from typing import Any

from django.conf import settings
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from emendo.api.access import is_moderator, token_of
from emendo.api.errors import error_body
from emendo.api.paging import page_of
from emendo.errors import InvalidInput
from emendo.validation import Input, Moment, parse
from feedback import jobs
from feedback.items import Sender
from feedback.models import Feedback
from feedback.shapes import feedback_json
from feedback.statistics import example_counts
from feedback.sync import inbox
from feedback.sync.remote import RemoteDown
from feedback.taste.readiness import ready_encoder


class Batch(Input):
    # Each item is checked on its own, so that a bad one refuses only itself.
    feedbacks: list[Any]


class Filter(Input):
    since: Moment = None


@api_view(["POST"])
def sync(request: Request) -> Response:
    if request.data == {}:
        try:
            receipt = jobs.pull_now()
        except RemoteDown as error:
            return Response(error_body("remote_down", str(error)), 502)
    else:
        sent, token = parse(Batch, request.data).feedbacks, token_of(request)
        if len(sent) > settings.EMENDO_SYNC_MAX_ITEMS:
            raise InvalidInput(f"Send at most {settings.EMENDO_SYNC_MAX_ITEMS} items at a time.")
        receipt = jobs.push(Sender(Feedback.Origin.SYNC, token.user_id, token.pk), sent)
    errors = [asdict(refusal) for refusal in receipt.errors]
    return Response(
        {"queued": receipt.queued, "duplicates": receipt.duplicates, "errors": errors}, 202
    )


@api_view(["GET"])
def listing(request: Request) -> Response:
    rows = Feedback.objects.from_people()
    if not is_moderator(request):
        rows = rows.filter(owner=token_of(request).user)
    # An unescaped "+01:00" arrives with a space for its sign.
    given = re.sub(r"(:[\d.]+) (\d\d:?\d\d)$", r"\1+\2", request.GET.get("since", ""))
    if since := parse(Filter, {"since": given}).since:
        rows = rows.filter(updated_at__gte=since)
    return page_of(request, rows, feedback_json)


@api_view(["GET"])
def queue_status(request: Request) -> Response:
    return Response(inbox.counts())


@api_view(["GET"])
def stats(request: Request) -> Response:
    # Just after the first start, no worker has loaded the golden set yet.
    ready_encoder()
    return Response(example_counts())
