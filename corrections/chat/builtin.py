"""Answers with the fact that matches the question, word for word, or not at all."""

from collections.abc import Sequence

from django.conf import settings
from django.utils import timezone

from corrections.chat.answers import Answer
from corrections.chat.rewording import weighty_words
from corrections.knowledge import retrieval
from corrections.models import Fact, Turn, Verdict
from corrections.verifier import grammar, questions, relevance


class BuiltinAnswerer:
    def answer(self, query: str, history: Sequence[Turn]) -> Answer:
        [hits] = retrieval.search([query], on=timezone.localdate())
        for hit in hits:
            if text := _answer_from(hit.fact, hit.wording, query):
                return Answer(text, facts=[hit.fact])
        return Answer()


def _answer_from(fact: Fact, wording: str, query: str) -> str:
    if fact.fact and _matches(query, fact.fact):
        return fact.fact
    if not _matches(query, wording):
        return ""
    if fact.verdict == Verdict.TRUE:
        said = (grammar.as_sentence(text) for text in (fact.claim, fact.fact) if text)
        return " ".join(dict.fromkeys(said))
    return f"The claim \u201c{fact.claim}\u201d is {fact.verdict}. {fact.fact}".strip()


def _matches(query: str, text: str) -> bool:
    asked = weighty_words(query)
    if not asked or not relevance.shares_particulars(query, text):
        return False
    if questions.kind_of(query) == "time" and not grammar.figures(text):
        return False
    share = grammar.share_found(asked, text)
    return share == 1 or (
        share >= 0.5 and relevance.similarity(query, text) >= settings.EMENDO_CHAT_FACT_SIMILARITY
    )
