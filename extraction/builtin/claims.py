"""Picks the sentences that taste ranks highest."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from django.conf import settings

from emendo.encoders.embedding import Vectors, embed
from extraction.builtin import grammar
from extraction.builtin.worth import Worth
from extraction.kinds import EntityType
from extraction.pipeline.shapes import Finding
from extraction.sentences import Sentence
from feedback.models import Encoder

# A sentence with fewer words than this says less, however like a claim it is.
_FULL_LENGTH = 14
# One that opens with "it" or "this" cannot be read alone, and this engine does not rewrite.
_LEANING_BACK = 0.85


def claims(
    encoder: Encoder, sentences: Sequence[Sentence], texts: Sequence[str], worth: Worth
) -> Iterator[Finding]:
    """`texts` are the tidied sentences, and `worth` is theirs."""
    for index, (sentence, text) in enumerate(zip(sentences, texts, strict=True)):
        if is_picked(text, worth, index):
            yield Finding(
                entity_type=EntityType.CLAIM,
                text=text,
                importance=_importance(text, worth.scores[index]),
                quote=sentence.text,
                span=(sentence.start, sentence.end),
                claim_type=grammar.claim_type(text),
                stance=grammar.stance(text),
                domain=_domain(encoder, worth.vectors[index]),
            )


def is_picked(text: str, worth: Worth, index: int) -> bool:
    long_enough = worth.judged[index] or len(text.split()) >= settings.EMENDO_CLAIM_MIN_WORDS
    return long_enough and worth.passes(index, settings.EMENDO_CLAIM_MIN_SCORE)


def _importance(text: str, score: float) -> float:
    fullness = min(len(text.split()) / _FULL_LENGTH, 1) ** 0.3
    return round(10 * score * fullness * (_LEANING_BACK if grammar.leans_back(text) else 1), 2)


def _domain(encoder: Encoder, vector: Vectors) -> str:
    domains = tuple(settings.EMENDO_DOMAINS)
    return domains[int((_domain_vectors(domains, encoder.name) @ vector).argmax())]


@lru_cache(maxsize=1)
def _domain_vectors(domains: tuple[str, ...], encoder_name: str) -> Vectors:
    return embed(domains, encoder_name)
