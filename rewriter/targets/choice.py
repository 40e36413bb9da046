"""The one place where a proposal's target is chosen."""

from django.conf import settings

from rewriter.models import Proposal
from rewriter.targets.extraction import ExtractionTarget
from rewriter.targets.factcheck import FactCheckTarget
from rewriter.targets.http import HttpTarget
from rewriter.targets.protocol import Target


def target_of(proposal: Proposal) -> Target:
    """On the engine that the proposal is tested with."""
    return _target(proposal, proposal.engine, proposal.model)


def live_target_of(proposal: Proposal) -> Target:
    """On the engine in use now, which may be another by the time of a rollback."""
    return _target(proposal, settings.EMENDO_ENGINE, settings.EMENDO_MODEL)


def _target(proposal: Proposal, engine: str, model: str) -> Target:
    if proposal.target == Proposal.Target.HTTP:
        return HttpTarget(proposal.stage)
    if proposal.target == Proposal.Target.EXTRACTION:
        return ExtractionTarget(engine, model)
    return FactCheckTarget(engine, model, proposal.is_sample)
