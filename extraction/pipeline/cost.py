from django.conf import settings

from extraction.pipeline import passages
from extraction.pipeline.shapes import Estimate, Setup
from extraction.pipeline.synthesis import points_for
from extraction.transcript import Transcript


def estimate(setup: Setup, transcript: Transcript) -> Estimate:
    """What a run would cost, with the stages that are switched on."""
    total = Estimate()
    if settings.EMENDO_STAGE_EXTRACT:
        total += setup.extractor.estimate(passages.plan(transcript))
    if settings.EMENDO_STAGE_CRITIC:
        total += setup.critic.estimate(settings.EMENDO_CRITIC_LIMIT)
    if settings.EMENDO_STAGE_SYNTHESIS:
        total += setup.synthesiser.estimate(points_for(transcript.text))
    return total
