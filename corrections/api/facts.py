"""Routes that list, search and change facts."""

import re
from typing import Annotated, Any

from django.conf import settings
from django.db.models import prefetch_related_objects
from django.shortcuts import get_object_or_404
from pydantic import Field
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from corrections.knowledge import facts, importing, retrieval
from corrections.knowledge.conflicts import conflicts_of
from corrections.knowledge.content import NewWording, Remark, details_json, event_json, fact_json
from corrections.models import Fact
from emendo.api.access import require_moderator, token_of
from emendo.api.paging import page_of
from emendo.api.routing import Routes
from emendo.errors import EmendoError, InvalidInput
from emendo.validation import AS_TEXT, Day, Input, Moment, parse

_Id = Annotated[int, Field(ge=1, lt=2**63)]


class Filter(Input):
    since: Moment = None
    status: Fact.Status | None = None


class Search(Input):
    texts: list[Annotated[str, Field(max_length=50_000), AS_TEXT]]
    limit: Annotated[int, Field(ge=1, le=100)] = 5
    as_of: Day = None


class Approval(Input):
    supersedes: Annotated[list[_Id], Field(max_length=100)] = []


class Supersession(Input):
    by: _Id


class Withdrawal(Remark):
    reinstate: bool = False


@api_view(["GET", "POST"])
def collection(request: Request) -> Response:
    if request.method == "POST":
        require_moderator(request)
        fact = importing.submit(request.data, token_of(request).user)
        return Response(_shown(fact) | _conflicts(fact), 201)
    # An unescaped "+01:00" arrives with a space for its sign.
    since = re.sub(r"(:[\d.]+) (\d\d:?\d\d)$", r"\1+\2", request.GET.get("since", ""))
    wanted = parse(Filter, {"since": since, "status": request.GET.get("status") or None})
    rows = Fact.objects.real().with_details()
    if wanted.since:
        rows = rows.filter(updated_at__gte=wanted.since)
    if wanted.status:
        rows = rows.filter(status=wanted.status)
    return page_of(request, rows, details_json)


@api_view(["POST"])
def search(request: Request) -> Response:
    asked = parse(Search, request.data)
    if len(asked.texts) > settings.EMENDO_FACT_SEARCH_MAX_TEXTS:
        raise InvalidInput(f"Send at most {settings.EMENDO_FACT_SEARCH_MAX_TEXTS} texts at a time.")
    found = retrieval.search(asked.texts, limit=asked.limit, on=asked.as_of)
    prefetch_related_objects([hit.fact for hits in found for hit in hits], "category")
    results = [[fact_json(hit.fact) | {"score": hit.score} for hit in hits] for hits in found]
    return Response({"results": results})


@api_view(["GET", "PATCH"])
def detail(request: Request, pk: int) -> Response:
    if request.method == "PATCH":
        require_moderator(request)
        note = parse(Remark, request.data).note
        fact, fields = _fact(pk), dict(request.data)
        if fields.get("status", fact.status) != fact.status:
            raise InvalidInput("status: changes only by approve, supersede and withdraw.")
        return Response(_shown(facts.change(fact, fields, token_of(request).user, note)))
    fact = _fact(pk)
    history = [event_json(event) for event in fact.events.select_related("user")]
    return Response(details_json(fact) | {"history": history})


@api_view(["GET"])
def conflicts(request: Request, pk: int) -> Response:
    return Response({"results": _conflicts_json(_fact(pk)), "next": None})


@api_view(["POST"])
def approve(request: Request, pk: int) -> Response:
    require_moderator(request)
    older = [_fact(each) for each in dict.fromkeys(parse(Approval, request.data).supersedes)]
    return Response(_shown(facts.approve(_fact(pk), token_of(request).user, older)))


@api_view(["POST"])
def supersede(request: Request, pk: int) -> Response:
    require_moderator(request)
    fact, newer = _fact(pk), _fact(parse(Supersession, request.data).by)
    facts.supersede(fact, newer, token_of(request).user)
    return Response(_shown(fact))


@api_view(["POST"])
def withdraw(request: Request, pk: int) -> Response:
    require_moderator(request)
    asked, user = parse(Withdrawal, request.data), token_of(request).user
    return Response(_shown(facts.withdraw(_fact(pk), user, asked.note, reinstate=asked.reinstate)))


@api_view(["POST"])
def wordings(request: Request, pk: int) -> Response:
    require_moderator(request)
    fact = _fact(pk)
    facts.add_wording(fact, parse(NewWording, request.data).text, token_of(request).user)
    return Response(_shown(fact), 201)


def _fact(pk: int) -> Fact:
    return get_object_or_404(Fact.objects.real().with_details(), pk=pk)


def _shown(fact: Fact) -> dict[str, Any]:
    return details_json(_fact(fact.pk))


def _conflicts(fact: Fact) -> dict[str, Any]:
    """The fact is saved by now, so a model that cannot be loaded must not fail the request."""
    try:
        return {"conflicts": _conflicts_json(fact)}
    except EmendoError as error:
        return {"conflicts": None, "conflicts_error": str(error)}


def _conflicts_json(fact: Fact) -> list[dict[str, Any]]:
    return [
        {"kind": conflict.kind, "reason": conflict.reason, "fact": fact_json(conflict.fact)}
        for conflict in conflicts_of(fact)
    ]


ROUTES: Routes = {
    "facts": collection,
    "facts/search": search,
    "facts/<int:pk>": detail,
    "facts/<int:pk>/conflicts": conflicts,
    "facts/<int:pk>/approve": approve,
    "facts/<int:pk>/supersede": supersede,
    "facts/<int:pk>/withdraw": withdraw,
    "facts/<int:pk>/wordings": wordings,
}
