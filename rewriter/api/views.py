import re
from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from emendo.api.access import is_moderator, require_moderator, token_of
from emendo.api.paging import page_of
from emendo.errors import InvalidInput
from emendo.validation import Input, Moment, parse
from rewriter import reports, review
from rewriter.models import Deployment, Proposal, Report, Status
from rewriter.results import deployment_json, for_json, proposal_json
from rewriter.shapes import Edit, Filing, Note, Verdict


class Since(Input):
    since: Moment = None
    status: Status | None = None


class Decision(Input):
    note: Note = ""
    expected_verdict: Verdict = None


@api_view(["POST"])
def add_report(request: Request) -> Response:
    report = reports.file(
        parse(Filing, request.data),
        token_of(request).user,
        channel=Report.Channel.API,
        by_moderator=is_moderator(request),
    )
    return Response({"id": report.pk, "proposal_id": report.proposal_id}, 202)


@api_view(["GET"])
def proposals(request: Request) -> Response:
    rows, wanted = Proposal.objects.real(), _wanted(request)
    if wanted.since:
        rows = rows.filter(updated_at__gte=wanted.since)
    if wanted.status:
        rows = rows.filter(status=wanted.status)
    return page_of(request, for_json(rows), proposal_json)


@api_view(["GET"])
def proposal(request: Request, proposal_id: int) -> Response:
    return _shown(proposal_id)


@api_view(["GET"])
def deployments(request: Request) -> Response:
    rows, wanted = Deployment.objects.real(), _wanted(request)
    if wanted.since:
        rows = rows.filter(updated_at__gte=wanted.since)
    if wanted.status:
        rows = rows.filter(proposal__status=wanted.status)
    fetched = rows.select_related("proposal", "approver").prefetch_related(
        "facts", "versions", "proposal__changes__fact__category", "proposal__changes__supersedes"
    )
    return page_of(request, fetched, deployment_json)


def action(act: Callable[[Proposal, User, Any], object]) -> Callable[..., Response]:
    """A moderator's POST. `act` is given the proposal, the moderator and the request's body."""

    @api_view(["POST"])
    def view(request: Request, proposal_id: int) -> Response:
        require_moderator(request)
        act(get_object_or_404(Proposal, pk=proposal_id), token_of(request).user, request.data)
        return _shown(proposal_id)

    return view


def _with_note(act: Callable[[Proposal, User, str], Proposal]) -> Callable[..., Response]:
    return action(lambda row, user, body: act(row, user, parse(Decision, body).note))


approve = _with_note(review.approve)
reject = _with_note(review.reject)
roll_back = _with_note(review.roll_back)
retest = _with_note(review.retest)


@action
def edit(row: Proposal, user: User, body: Any) -> None:
    review.edit(row, user, parse(Edit, body))


@action
def carry_on(row: Proposal, user: User, body: Any) -> None:
    given = parse(Decision, body)
    review.carry_on(row, user, given.note, given.expected_verdict or "")


@action
def settle(row: Proposal, user: User, body: Any) -> None:
    given = parse(Decision, body)
    if given.expected_verdict is None:
        raise InvalidInput("expected_verdict: give the verdict for the reported snippets.")
    review.settle(row, user, given.expected_verdict, given.note)


def _shown(proposal_id: int) -> Response:
    found = get_object_or_404(for_json(Proposal.objects.all()), pk=proposal_id)
    return Response(proposal_json(found))


def _wanted(request: Request) -> Since:
    # An unescaped "+01:00" arrives with a space for its sign.
    since = re.sub(r"(:[\d.]+) (\d\d:?\d\d)$", r"\1+\2", request.GET.get("since", ""))
    return parse(Since, {"since": since, "status": request.GET.get("status") or None})
