from django.conf import settings

from extraction.factcheck import engines
from extraction.pipeline import passages
from extraction.pipeline.shapes import Estimate, Setup
from extraction.pipeline.synthesis import points_for
from extraction.transcript import Transcript

# A usual number in speech, for estimates.
_CHARACTERS_PER_CLAIM = 600


def estimate(setup: Setup, transcript: Transcript) -> Estimate:
    """What a run would cost, with the stages that are switched on."""
    total = Estimate()
    if settings.EMENDO_STAGE_EXTRACT:
        total += setup.extractor.estimate(passages.plan(transcript))
    if settings.EMENDO_STAGE_CRITIC:
        total += setup.critic.estimate(settings.EMENDO_CRITIC_LIMIT)
    if settings.EMENDO_STAGE_FACTCHECK:
        claims = 1 + len(transcript.text) // _CHARACTERS_PER_CLAIM
        total += engines.setup_for(setup.engine, setup.model).estimate(claims)
    if settings.EMENDO_STAGE_SYNTHESIS:
        total += setup.synthesiser.estimate(points_for(transcript.text))
    return total
