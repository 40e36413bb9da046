"""The buttons of a proposal's page. Each says in a sentence what it did."""

from django.db import transaction
from django.http import HttpRequest

from emendo.admin.base import Act, user_of
from emendo.admin.pages import as_typed
from emendo.errors import WrongState
from emendo.validation import Input, parse
from rewriter import lifecycle, review
from rewriter.models import Proposal, Status
from rewriter.shapes import Note


class _Remark(Input):
    note: Note


@transaction.atomic
def approve(request: HttpRequest, proposal: Proposal) -> str:
    current = lifecycle.locked(proposal, Status.AWAITING_REVIEW)
    if request.POST.get("revision") not in (None, str(current.revision)):
        raise WrongState("The change was edited after you opened this page. Read it again first.")
    if review.approve(proposal, user_of(request), _note(request)).status == Status.DEPLOYED:
        return "Approved and deployed. Old results are being redone."
    return "Approved. Its test is out of date, so it is tested again and deployed if it passes."


def reject(request: HttpRequest, proposal: Proposal) -> str:
    review.reject(proposal, user_of(request), _note(request))
    return "Rejected. Nothing was changed."


def roll_back(request: HttpRequest, proposal: Proposal) -> str:
    review.roll_back(proposal, user_of(request), _note(request))
    return "Rolled back. The results that relied on it are being redone."


def retest(request: HttpRequest, proposal: Proposal) -> str:
    review.retest(proposal, user_of(request), _note(request))
    return "It is being tested again."


def carry_on(request: HttpRequest, proposal: Proposal) -> str:
    review.carry_on(proposal, user_of(request), _note(request), request.POST.get("verdict", ""))
    return "Work on it goes on."


def settle(request: HttpRequest, proposal: Proposal) -> str:
    verdict = request.POST.get("verdict", "")
    review.settle(proposal, user_of(request), verdict, _note(request))
    return f"Your verdict, {verdict}, now stands on what was reported. Nothing else was changed."


def _note(request: HttpRequest) -> str:
    return parse(_Remark, {"note": as_typed(request.POST.get("note", ""))}).note


ACTS: dict[str, Act] = {
    "approve": approve,
    "reject": reject,
    "roll-back": roll_back,
    "retest": retest,
    "carry-on": carry_on,
    "settle": settle,
}
