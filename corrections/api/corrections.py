from typing import Annotated, Any

from django.http import Http404
from pydantic import BeforeValidator, Field
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from corrections.chat import conversations
from corrections.models.correction import Conversation, Correction, CorrectionQuerySet, Status, Turn
from corrections.verifier import checking, ledger
from emendo.api.access import is_moderator, require_moderator, token_of
from emendo.api.paging import page_of
from emendo.api.routing import Routes
from emendo.validation import Input, blank_as_none, parse


class Query(Input):
    query: ledger.Message
    conversation_id: Annotated[
        Annotated[int, Field(ge=0)] | None, BeforeValidator(blank_as_none)
    ] = None


class CorrectionFilter(Input):
    status: Status | None = None


@api_view(["POST"])
def correct(request: Request) -> Response:
    given = parse(ledger.Submission, request.data)
    return Response(_as_json(checking.submit(token_of(request).user, given)))


@api_view(["POST"])
def query(request: Request) -> Response:
    given, user = parse(Query, request.data), token_of(request).user
    conversation = None
    if given.conversation_id is not None:
        conversation = Conversation.objects.filter(owner=user, pk=given.conversation_id).first()
        if conversation is None:
            raise Http404(f"You have no conversation {given.conversation_id}.")
    turn = conversations.say(user, given.query, conversation)
    status = turn.correction.status if turn.correction else None
    return Response(
        {
            "response": turn.reply,
            "conversation_id": turn.conversation_id,
            "citations": turn.citations,
            "correction_detected": turn.kind != Turn.Kind.QUESTION,
            "correction_verified": status == Status.VERIFIED,
            "correction_status": status,
            "correction_id": turn.correction_id,
            "engine": turn.engine or None,
            "model": turn.model or None,
        }
    )


@api_view(["GET"])
def introspect(request: Request) -> Response:
    return Response({"correction_verifier": ledger.statistics()})


@api_view(["GET"])
def corrections(request: Request) -> Response:
    rows = _visible(request).with_learning().prefetch_related("grounds")
    status = parse(CorrectionFilter, request.GET.dict()).status
    rows = rows.filter(status=status) if status else rows
    return page_of(request, rows, _as_json)


@api_view(["GET"])
def correction(request: Request, pk: int) -> Response:
    return Response(_as_json(_found(request, pk)))


@api_view(["POST"])
def rule(request: Request, pk: int) -> Response:
    require_moderator(request)
    ruling = parse(ledger.Ruling, request.data)
    return Response(_as_json(checking.rule(_found(request, pk), ruling, token_of(request).user)))


def _visible(request: Request) -> CorrectionQuerySet:
    rows = Correction.objects.defer("question_vector", "answer_vector")
    return rows if is_moderator(request) else rows.filter(owner=token_of(request).user)


def _found(request: Request, pk: int) -> Correction:
    if row := _visible(request).filter(pk=pk).first():
        return row
    raise Http404(f"There is no correction {pk}.")


def _as_json(row: Correction) -> dict[str, Any]:
    return {
        "id": row.pk,
        "status": row.status,
        "reasoning": row.reasoning,
        "confidence": row.confidence,
        "basis": row.basis,
        "learned": row.is_learned,
        "query": row.query,
        "wrong_response": row.wrong_answer,
        "correct_response": row.correction,
        "answer": row.answer,
        "evidence": [
            {"fact": ground.fact_id, "document": ground.document_id, "text": ground.text}
            for ground in row.grounds.all()
        ],
        "engine": row.engine or None,
        "model": row.model or None,
        "created_at": row.created_at.isoformat(),
    }


ROUTES: Routes = {
    "correct": correct,
    "query": query,
    "introspect": introspect,
    "corrections": corrections,
    "corrections/<int:pk>": correction,
    "corrections/<int:pk>/rule": rule,
}
