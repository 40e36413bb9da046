"""The fact-check stages, `detect` and `analyse`. They save nothing, so experiments run them too."""

from collections import defaultdict
from collections.abc import Sequence

from django.conf import settings

from corrections.knowledge import retrieval
from corrections.knowledge.scope import Scope
from corrections.models import Fact, Wording
from emendo.errors import EmendoError
from emendo.wording import fingerprint
from extraction.factcheck import rules
from extraction.factcheck.shapes import Case, Result, Setup, Speech

_TURNED_AWAY = {
    Speech.OPINION: Result(rules.Verdict.OPINION, "It gives an opinion or a preference."),
    Speech.OTHER: Result(rules.Verdict.UNVERIFIED, "It makes no claim that could be checked."),
}
_RELATED = 3


def check(setup: Setup, cases: Sequence[Case]) -> list[Result | EmendoError]:
    """A failure takes the place of its result."""
    results: dict[int, Result | EmendoError] = {**_confirmed(cases, setup.scope)}
    results |= _gate(setup, {i: case for i, case in enumerate(cases) if i not in results})
    if admitted := {i: case for i, case in enumerate(cases) if i not in results}:
        analysed = setup.analyser.analyse(list(admitted.values()), setup.scope)
        results |= dict(zip(admitted, analysed, strict=True))
    in_order = (results[index] for index in range(len(cases)))
    return [
        rules.enforce(case, result) if isinstance(result, Result) else result
        for case, result in zip(cases, in_order, strict=True)
    ]


def _confirmed(cases: Sequence[Case], scope: Scope) -> dict[int, Result]:
    """A person has said that these very words make a fact's claim, which no model may overrule."""
    prints = [fingerprint(case.text) for case in cases]
    wordings = Wording.objects.filter(
        fingerprint__in=prints, withdrawn_at=None, fact__in=scope.facts()
    )
    facts = defaultdict[str, list[Fact]](list)
    for wording in wordings.select_related("fact__category"):
        facts[wording.fingerprint].append(wording.fact)
    results = {}
    for index, (case, own) in enumerate(zip(cases, prints, strict=True)):
        holding = [fact for fact in facts[own] if fact.holds_on(case.said_on)]
        if len({fact.verdict for fact in holding}) == 1:
            results[index] = rules.verdict_of(holding[-1], facts[own])
    return results


def _gate(setup: Setup, cases: dict[int, Case]) -> dict[int, Result | EmendoError]:
    """The results of those that need no analysis. One that is close to a fact always needs it."""
    found = dict(zip(cases, setup.detector.detect(list(cases.values())), strict=True))
    results: dict[int, Result | EmendoError] = {
        index: failure for index, failure in found.items() if isinstance(failure, EmendoError)
    }
    doubted = {
        index: _TURNED_AWAY[speech]
        for index, speech in found.items()
        if isinstance(speech, Speech) and speech != Speech.CLAIM
    }
    nearest = retrieval.search([cases[i].text for i in doubted], limit=_RELATED, scope=setup.scope)
    for (index, result), hits in zip(doubted.items(), nearest, strict=True):
        if all(hit.similarity < settings.EMENDO_GATE_BYPASS_SIMILARITY for hit in hits):
            results[index] = result
    return results
