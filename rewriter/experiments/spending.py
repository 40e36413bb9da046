"""The budget of one proposal. The daily one is kept by `emendo.llm.budget`."""

from decimal import Decimal

from django.conf import settings
from django.db.models import Sum

from emendo.errors import PermanentError
from emendo.models import ModelCall
from extraction.pipeline.shapes import Estimate
from rewriter.models import Proposal


class OverBudget(PermanentError):
    """A person can allow the proposal another budget."""


def spent_on(proposal: Proposal) -> Decimal:
    calls = ModelCall.objects.filter(group=proposal.group)
    return calls.aggregate(total=Sum("cost"))["total"] or Decimal(0)


def require(proposal: Proposal, estimate: Estimate | None = None) -> None:
    """Raises OverBudget unless what is left covers the estimate."""
    budget = proposal.budgets * Decimal(str(settings.EMENDO_PROPOSAL_BUDGET_USD))
    spent, wanted = spent_on(proposal), estimate.usd if estimate else 0
    if spent + wanted > budget:
        ahead = f", and its experiment would cost {estimate}" if wanted else ""
        raise OverBudget(
            f"This proposal has spent ${spent:.2f} of its ${budget:.2f}{ahead}. "
            "Carry on to allow it as much again (EMENDO_PROPOSAL_BUDGET_USD)."
        )
