"""Reports from a sender that has the shared secret in place of a token."""

from django.conf import settings
from django.db import transaction
from django.http import Http404
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from emendo.api.errors import error_body
from emendo.api.routing import Routes
from emendo.validation import parse
from rewriter import reports, signing
from rewriter.models import Report


@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def report(request: Request) -> Response:
    if not settings.EMENDO_WEBHOOK_SECRET:
        raise Http404("The webhook is off. Set EMENDO_WEBHOOK_SECRET to use it.")
    body = request.body
    try:
        with transaction.atomic():
            signing.admit(settings.EMENDO_WEBHOOK_SECRET, request.headers, body)
            filing = parse(reports.Filing, request.data)
            filed = reports.file(filing, None, channel=Report.Channel.WEBHOOK)
    except signing.BadSignature as refusal:
        return Response(error_body("bad_signature", str(refusal)), 401)
    return Response({"id": filed.pk, "proposal_id": filed.proposal_id}, 202)


ROUTES: Routes = {"webhooks/reports": report}
