from django.shortcuts import get_object_or_404
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from corrections.models.research import Document, Research
from corrections.research import documents, inquiries
from corrections.research.adding import content_from
from emendo.api.access import require_moderator, token_of
from emendo.api.paging import page_of
from emendo.api.routing import Routes
from emendo.validation import Input, Moment, parse


class _Since(Input):
    since: Moment = None


class _Request(inquiries.Inquiry):
    draft: bool = False


@api_view(["GET", "POST"])
def library(request: Request) -> Response:
    if request.method == "POST":
        require_moderator(request)
        added = documents.add(content_from(request.data), token_of(request).user)
        return Response(documents.document_json(added), 201)
    rows = Document.objects.real()
    if since := parse(_Since, request.GET.dict()).since:
        rows = rows.filter(created_at__gte=since)
    return page_of(request, rows, documents.document_json)


@api_view(["POST"])
def request_research(request: Request) -> Response:
    asked = parse(_Request, request.data)
    if asked.draft:
        require_moderator(request)
    made = inquiries.request(asked.claim, asked.said_on, token_of(request).user, draft=asked.draft)
    return Response(inquiries.research_json(made), 202)


@api_view(["GET"])
def research(request: Request, research_id: int) -> Response:
    found = get_object_or_404(Research, pk=research_id, is_sample=False)
    return Response(inquiries.research_json(found))


ROUTES: Routes = {
    "documents": library,
    "research": request_research,
    "research/<int:research_id>": research,
}
