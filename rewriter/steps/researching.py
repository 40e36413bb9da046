"""Finds out what is so. The expected verdict comes from here, or from a moderator."""

import hashlib

from django.conf import settings

from corrections.knowledge import matching
from corrections.knowledge.scope import Scope
from corrections.knowledge.stance import stance_of
from corrections.models import Fact
from corrections.models.research import Research
from corrections.research import documents, inquiries
from corrections.research.shapes import Stance
from emendo.errors import InvalidInput
from extraction.factcheck.rules import NOT_ASSERTED
from extraction.models import Analysis, Snippet
from rewriter import claims, lifecycle, redoing, spending
from rewriter.models import Event, Proposal, Status

Need, Ending = Proposal.Need, Proposal.Ending


def research(proposal: Proposal) -> None:
    seen, fact = evidence_digest(proposal), _overruling_fact(proposal)
    if fact and _is_new(proposal, fact):
        with lifecycle.unmoved(proposal) as current:
            redoing.queue(current, current.case_ids)
            why = f"Fact {fact.pk} now settles it. What was reported is being checked again."
            lifecycle.close(current, Ending.NOT_REPRODUCED, why)
        return
    if seen != proposal.evidence_seen:
        _conduct(proposal, seen)
    with lifecycle.unmoved(proposal) as current:
        if current.finding and not (fact and fact.verdict == current.finding["verdict"]):
            _conclude(current, current.finding["verdict"])
        elif fact:
            # The knowledge was there and the pipeline missed it, so another fact would not help.
            current.finding = None
            _conclude(current, fact.verdict)
        else:
            detail = f"{(current.research or {})['summary']} Add a source, or write the fact."
            lifecycle.wait_for_person(current, Need.EVIDENCE, detail)


def evidence_digest(proposal: Proposal) -> str:
    """Changes when a document or fact arrives that could settle the claim."""
    found = documents.about(
        proposal.claim, limit=settings.EMENDO_RESEARCH_PAGES, sample=proposal.is_sample
    )
    fact = _overruling_fact(proposal)
    material = proposal.claim, sorted(document.pk for document in found), fact and fact.pk
    return hashlib.sha256(repr(material).encode()).hexdigest()


def _conduct(proposal: Proposal, seen: str) -> None:
    spending.require(proposal)
    try:
        inquiry = _inquire(proposal)
    except InvalidInput as beyond_the_engine:
        found, finding = _nothing_found(proposal.claim, str(beyond_the_engine)), None
    else:
        found, finding = inquiries.research_json(inquiry), None
        if inquiry.is_complete:
            content = claims.as_its_sources_put_it(inquiries.fact_content(inquiry))
            finding = content.model_dump(mode="json")
    with lifecycle.unmoved(proposal) as current:
        current.research, current.finding, current.evidence_seen = found, finding, seen
        current.save()
        lifecycle.record(current, Event.Kind.RESEARCHED, str(found["summary"]))


def _inquire(proposal: Proposal) -> Research:
    """Of the words as they were said. If no source backs those, of the bare claim in them."""
    said_on, sample = _snippet(proposal).said_on, proposal.is_sample
    whole = inquiries.conduct(proposal.claim, said_on, sample=sample, group=proposal.group)
    is_backed = any(each["counted"] and each["stance"] == Stance.SUPPORTS for each in whole.sources)
    if whole.is_complete or is_backed:
        return whole
    if bare := claims.in_the_library(proposal.claim, sample=sample):
        part = inquiries.conduct(bare, said_on, sample=sample, group=proposal.group)
        return whole if part.verdict == Research.Verdict.TRUE else part
    return whole


def _nothing_found(claim: str, why: str) -> dict[str, object]:
    return {
        "claim": claim,
        "verdict": Analysis.Verdict.UNVERIFIED,
        "confidence": 0,
        "summary": why,
        "sources": [],
        "research_complete": False,
        "research_attempts": 0,
    }


def _conclude(proposal: Proposal, verdict: str) -> None:
    if proposal.expected_by_id and proposal.expected_verdict != verdict:
        detail = (
            f"A moderator expects {proposal.expected_verdict}, but the evidence says {verdict}. "
            "Add a source, write the fact, or give another verdict."
        )
        lifecycle.wait_for_person(proposal, Need.EVIDENCE, detail)
    elif verdict == _disputed_verdict(proposal):
        summary = (proposal.research or {})["summary"]
        why = f"Research agrees with the verdict {verdict}, so nothing needs changing. {summary}"
        lifecycle.close(proposal, Ending.UPHELD, why)
    elif not proposal.expected_by_id and (doubt := _not_asserted(proposal)):
        # Or whoever rebuts a falsehood could be marked false for it.
        detail = f"The evidence says {verdict}, but a moderator must give the verdict. {doubt}"
        lifecycle.wait_for_person(proposal, Need.VERDICT, detail)
    else:
        proposal.expected_verdict = verdict
        lifecycle.move(proposal, Status.PROPOSING)


def _not_asserted(proposal: Proposal) -> str:
    stances = (_snippet(proposal).stance, stance_of(proposal.claim))
    return next((NOT_ASSERTED[stance] for stance in stances if stance in NOT_ASSERTED), "")


def _overruling_fact(proposal: Proposal) -> Fact | None:
    """An active fact that gives the claim a verdict other than the disputed one."""
    snippet, scope = _snippet(proposal), Scope(sample=proposal.is_sample)
    latest = snippet.analyses.filter(moderator=None, text=proposal.subject).order_by("pk").last()
    relied_on = latest.facts.active().filter(verdict=latest.verdict).first() if latest else None
    statement = matching.Statement(proposal.claim, snippet.said_on)
    facts = filter(None, [matching.match([statement], scope)[0].fact, relied_on])
    return next((fact for fact in facts if fact.verdict != _disputed_verdict(proposal)), None)


def _is_new(proposal: Proposal, fact: Fact) -> bool:
    """Whether it has mended the result already, or has yet to be tried, and nobody disagrees."""
    is_agreed = not proposal.expected_by_id or proposal.expected_verdict == fact.verdict
    latest = _snippet(proposal).analyses.filter(moderator=None).latest("pk")
    is_mended_or_due = latest.verdict == fact.verdict or fact.updated_at > latest.created_at
    return is_agreed and is_mended_or_due


def _disputed_verdict(proposal: Proposal) -> str:
    return str((proposal.intake or {})["disputed_verdict"])


def _snippet(proposal: Proposal) -> Snippet:
    assert proposal.snippet, "Only a report leads to research."
    return proposal.snippet
