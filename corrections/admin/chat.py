"""The chat page, which talks to the same chat as `POST query`."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from corrections.chat import conversations
from corrections.models import Conversation, Turn
from corrections.verifier.ledger import LONGEST_MESSAGE, Message
from emendo.admin.base import RecordAdmin, user_of
from emendo.admin.pages import as_typed
from emendo.errors import EmendoError
from emendo.validation import Input, parse

_EARLIER = 5


class _Said(Input):
    message: Message


def chat(admin: RecordAdmin, request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """Only moderators may send: a message can cost money, and teach."""
    may_act = admin.has_act_permission(request)
    if not (may_act if request.method == "POST" else admin.has_view_permission(request)):
        raise PermissionDenied
    own = Conversation.objects.filter(owner=user_of(request))
    conversation = None if pk is None else get_object_or_404(own, pk=pk)
    typed, problem = as_typed(request.POST.get("message", "")), ""
    if request.method == "POST":
        try:
            message = parse(_Said, {"message": typed}).message
            turn = conversations.say(user_of(request), message, conversation)
        except EmendoError as error:
            problem = str(error)
        else:
            return redirect(reverse("admin:corrections_chat", args=[turn.conversation_id]))
    openings = Turn.objects.filter(conversation__in=own).order_by("-conversation_id", "pk")
    return admin.page(
        request,
        "corrections/corrections/chat.html",
        title="Chat",
        turns=conversation.turns.select_related("correction") if conversation else [],
        earlier=openings.exclude(conversation=conversation).distinct("conversation_id")[:_EARLIER],
        may_act=may_act,
        typed=typed,
        problem=problem,
        longest=LONGEST_MESSAGE,
    )
