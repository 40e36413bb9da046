"""Gathers what facts and documents assert. Corrections and chat replies are never evidence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils import timezone

from corrections.claims.stance import stance_of
from corrections.kinds import Stance
from corrections.knowledge import retrieval
from corrections.knowledge.scope import Scope
from corrections.models import Fact, Verdict
from corrections.research import documents
from corrections.research.builtin.statements import statements
from corrections.verifier import grammar
from corrections.verifier.outcome import Evidence

_PRONOUN = re.compile(r"^(?:[^,]*, )?(?:it|its|he|his|she|her|they|their|this|these)\b", re.I)
_UNNAMED = re.compile(
    r"^(?:[^,]*, )?([Ii]t|[Hh]e|[Ss]he|[Tt]hey|[Tt]he [a-z-]+(?= (?:is|was|has|had|[a-z]+ed)\b))\b"
)
_SITE_NAME = re.compile(r" (?:[-|\u2013\u2014] |\().*")


@dataclass(frozen=True)
class Findings:
    """For one statement, the nearest first."""

    passages: list[Evidence]
    # Each is the claim of a fact that calls it false or misleading, and supports nothing.
    debunked: list[Evidence]

    def changed_since(self, revision: int) -> "Findings":
        facts = [each.fact for each in self.passages + self.debunked if each.fact]
        changed = set(Fact.objects.filter(pk__in=[f.pk for f in facts], events__pk__gt=revision))
        return Findings(
            [each for each in self.passages if each.fact in changed],
            [each for each in self.debunked if each.fact in changed],
        )


def gather(claims: Sequence[str], *, sample: bool = False) -> list[Findings]:
    limit = settings.EMENDO_VERIFIER_EVIDENCE
    hits = retrieval.search(claims, limit=limit, on=timezone.localdate(), scope=Scope(sample))
    excerpts = documents.search(claims, limit=limit, sample=sample)
    return [_findings(*found) for found in zip(hits, excerpts, strict=True)]


def asserted_by(fact: Fact) -> list[Evidence]:
    """A false fact's claim is no evidence, while what it says is so is."""
    claim = [grammar.tidy(fact.claim)] if fact.verdict == Verdict.TRUE else []
    said = _assertions(fact.fact, antecedent=" ".join(claim)).values()
    return [Evidence(text, fact=fact) for text in dict.fromkeys([*claim, *said])]


def _findings(hits: list[retrieval.Hit], excerpts: list[documents.Excerpt]) -> Findings:
    passages = [passage for hit in hits for passage in asserted_by(hit.fact)]
    sources = {excerpt.document for excerpt in excerpts}
    said = {document: _assertions(document.text) for document in sources}
    for excerpt in excerpts:
        document = excerpt.document
        if excerpt.is_asserted and (text := said[document].get(excerpt.text)):
            passages.append(Evidence(text, document=document, alias=_alias(document.title, text)))
    debunked = [
        Evidence(grammar.tidy(hit.wording), fact=hit.fact)
        for hit in hits
        if hit.fact.verdict != Verdict.TRUE
    ]
    return Findings(list(dict.fromkeys(passages)), debunked)


def _alias(title: str, text: str) -> tuple[str, str] | None:
    name, unnamed = _SITE_NAME.sub("", grammar.tidy(title)), _UNNAMED.search(text)
    return (name, unnamed[1].lower()) if name and unnamed else None


def _assertions(text: str, antecedent: str = "") -> dict[str, str]:
    """The sentences that it says in its own voice, each after the one that names its "it"."""
    found = {}
    for statement in statements(text):
        sentence = grammar.tidy(statement.sentence)
        if not (statement.is_asserted and _asserts(sentence)):
            antecedent = ""
        elif antecedent and _PRONOUN.search(sentence):
            found[statement.sentence] = f"{grammar.as_sentence(antecedent)} {sentence}"
        else:
            found[statement.sentence] = antecedent = sentence
    return found


def _asserts(text: str) -> bool:
    """In "No, vampires are not real", the "no" answers a question and rebuts nothing."""
    return stance_of(re.sub(r"(?i)^no, ", "", text)) == Stance.ASSERTS
