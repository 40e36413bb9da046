"""Gathers what facts and documents assert. Corrections and chat replies are never evidence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils import timezone

from corrections.knowledge import retrieval
from corrections.knowledge.scope import Scope
from corrections.knowledge.stance import Stance, stance_of
from corrections.models import Fact, Verdict
from corrections.research import documents
from corrections.verifier import grammar
from corrections.verifier.outcome import Evidence

_LEANS_BACK = re.compile(r"(?:it|its|he|his|she|her|they|their|this|these)\b", re.IGNORECASE)
_REBUTS = re.compile(
    r"(?:but |however,? |in fact,? )?(?:(?:this|that|it|these|the claim)\b[^.]{0,40}"
    r"\b(?:false|untrue|wrong|myth|hoax|misconception|incorrect|debunked|not (?:true|so|the case))"
    r"|(?:(?:verdict|rating|ruling): )?(?:false|wrong|not true|not so|nonsense|no)[.!]$)",
    re.IGNORECASE,
)
_LABELS_A_CLAIM = re.compile(
    r"\W*(?:the )?(?:claim|myth|rumou?r|hoax)s?(?: #?\d+)?\s*(?::|$)", re.I
)
_ONLY_A_QUOTE = re.compile(r"[\"\u201c][^\"\u201c\u201d]+[\"\u201d]\W*$")


@dataclass(frozen=True)
class Findings:
    """For one statement, the nearest first."""

    passages: list[Evidence]
    # Each is the claim of a fact that calls it false or misleading, and supports nothing.
    debunked: list[Evidence]


def gather(statements: Sequence[str], *, sample: bool = False) -> list[Findings]:
    limit = settings.EMENDO_VERIFIER_EVIDENCE
    hits = retrieval.search(statements, limit=limit, on=timezone.localdate(), scope=Scope(sample))
    excerpts = documents.search(statements, limit=limit, sample=sample)
    return [_findings(*found) for found in zip(hits, excerpts, strict=True)]


def asserted_by(fact: Fact) -> list[Evidence]:
    """A false fact's claim is no evidence, while what it says is so is."""
    said = [grammar.tidy(fact.claim)] if fact.verdict == Verdict.TRUE else []
    said += _assertions(fact.fact, about=said[0] if said else "")
    return [Evidence(text, fact=fact) for text in dict.fromkeys(said)]


def _findings(hits: list[retrieval.Hit], excerpts: list[documents.Excerpt]) -> Findings:
    passages = [passage for hit in hits for passage in asserted_by(hit.fact)]
    for excerpt in excerpts:
        document = excerpt.document
        said = _assertions(_in_context(excerpt.text, document.text), about=document.title)
        passages += [Evidence(text, document=document) for text in said]
    debunked = [
        Evidence(grammar.tidy(hit.wording), fact=hit.fact)
        for hit in hits
        if hit.fact.verdict != Verdict.TRUE
    ]
    return Findings(list(dict.fromkeys(passages)), debunked)


def _in_context(excerpt: str, whole: str) -> str:
    """With the sentence on either side, since that may be what disowns it."""
    own, every = set(grammar.sentences(excerpt)), grammar.sentences(whole)
    places = [place for place, sentence in enumerate(every) if sentence in own]
    return "\n".join(every[max(places[0] - 2, 0) : places[-1] + 3]) if places else excerpt


def _assertions(text: str, about: str) -> Iterator[str]:
    """Its sentences, but for those that only ask, quote or rebut something."""
    sentences = grammar.sentences(text)
    for before, sentence, after in zip(["", *sentences], sentences, [*sentences[1:], ""]):
        if not _is_asserted(before, sentence, after):
            about = ""
        elif about and _LEANS_BACK.match(sentence):
            yield f"{grammar.as_sentence(about)} {sentence}"
        else:
            about = sentence
            yield sentence


def _is_asserted(before: str, sentence: str, after: str) -> bool:
    return not (
        stance_of(re.sub(r"(?i)^no, ", "", sentence)) != Stance.ASSERTS
        or _ONLY_A_QUOTE.match(sentence)
        or _LABELS_A_CLAIM.match(sentence)
        or _LABELS_A_CLAIM.fullmatch(before)
        or _REBUTS.match(after)
    )
