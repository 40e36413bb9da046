from django.conf import settings
from django.shortcuts import get_object_or_404
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from emendo.api.access import require_moderator, token_of
from emendo.api.paging import page_of
from emendo.api.routing import Routes
from emendo.errors import InvalidInput
from emendo.validation import Input, Text, parse
from extraction.factcheck import rulings
from extraction.factcheck.showing import analysis_json, snippet_json, with_analyses
from extraction.factcheck.snippets import Posted, post
from extraction.models import Snippet


class Batch(Input):
    snippets: list[Posted]


class Ruling(Input):
    verdict: Text
    note: Text = ""


@api_view(["POST"])
def post_snippets(request: Request) -> Response:
    items, most = parse(Batch, request.data).snippets, settings.EMENDO_SNIPPETS_MAX_ITEMS
    if len(items) > most:
        raise InvalidInput(f"Send at most {most} snippets at a time.")
    ids = post(items, token_of(request).user)
    stored = with_analyses(Snippet.objects.all()).in_bulk(ids)
    return Response({"results": [snippet_json(stored[pk]) for pk in ids]}, 202)


@api_view(["GET"])
def snippet(request: Request, snippet_id: int) -> Response:
    return Response(snippet_json(_found(snippet_id)))


@api_view(["GET"])
def history(request: Request, snippet_id: int) -> Response:
    found = _found(snippet_id).analyses.select_related("moderator")
    return page_of(
        request, found.prefetch_related("facts", "related_facts", "prompts"), analysis_json
    )


@api_view(["POST"])
def rule(request: Request, snippet_id: int) -> Response:
    require_moderator(request)
    ruling = parse(Ruling, request.data)
    rulings.rule(_found(snippet_id), token_of(request).user, ruling.verdict, ruling.note)
    return Response(snippet_json(_found(snippet_id)))


def _found(snippet_id: int) -> Snippet:
    return get_object_or_404(with_analyses(Snippet.objects.all()), pk=snippet_id)


ROUTES: Routes = {
    "snippets": post_snippets,
    "snippets/<int:snippet_id>": snippet,
    "snippets/<int:snippet_id>/analyses": history,
    "snippets/<int:snippet_id>/verdict": rule,
}
