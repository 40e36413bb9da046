"""The one place where the fact-check's engine is chosen."""

from collections.abc import Sequence

from django.conf import settings

from corrections.knowledge.scope import LIVE, Scope
from emendo.llm import BUILTIN, client_for
from emendo.models import Amendment
from emendo.prompts import active_prompt, prompt_of
from extraction.engines import builtin_models
from extraction.factcheck.builtin import BuiltinAnalyser, BuiltinDetector
from extraction.factcheck.prompted import PromptedAnalyser, PromptedDetector
from extraction.factcheck.shapes import Setup

STAGES = ("detect", "analyse")


def setup_for(
    engine: str,
    model: str = "",
    *,
    scope: Scope = LIVE,
    amendments: Sequence[Amendment] = (),
    group: str = "",
) -> Setup:
    """With the active prompts, and any unsaved `amendments`. `group` labels the model's calls."""
    if engine == BUILTIN:
        models = builtin_models(settings.EMENDO_NLI_MODEL)
        return Setup(engine, models, scope, {}, BuiltinDetector(), BuiltinAnalyser())
    client = client_for(engine, model, group)
    prompts = {stage: prompt_of(active_prompt(stage), amendments) for stage in STAGES}
    detector = PromptedDetector(client, prompts["detect"])
    analyser = PromptedAnalyser(client, prompts["analyse"])
    return Setup(engine, client.model, scope, prompts, detector, analyser)
