"""The one place where an engine is chosen."""

from collections.abc import Mapping

from django.conf import settings

from emendo.encoders.hub import short_name
from emendo.llm import BUILTIN, client_for
from emendo.models import PromptVersion
from emendo.prompts import active_prompt
from extraction.builtin.critic import BuiltinCritic
from extraction.builtin.extractor import BuiltinExtractor
from extraction.builtin.synthesiser import BuiltinSynthesiser
from extraction.pipeline.shapes import Setup
from extraction.prompted.critic import PromptedCritic
from extraction.prompted.extractor import PromptedExtractor
from extraction.prompted.synthesiser import PromptedSynthesiser
from feedback.models import Encoder

_STAGES = ("extract", "critic", "synthesis")


def prompts_for(engine: str) -> list[PromptVersion]:
    return [] if engine == BUILTIN else [active_prompt(stage) for stage in _STAGES]


def builtin_models(*others: str) -> str:
    """The short names of the embedding model and these."""
    # While the embedding model is being changed, the old one still does the work.
    active = Encoder.objects.filter(active=True).first()
    embedding = active.name if active else settings.EMENDO_EMBEDDING_MODEL
    return ", ".join(short_name(name) for name in (embedding, *others))


def setup_for(engine: str, model: str, prompts: Mapping[str, str], group: str = "") -> Setup:
    """Loads no model and calls no server. `group` labels the records of model calls."""
    if engine == BUILTIN:
        names = builtin_models(settings.EMENDO_NER_MODEL, settings.EMENDO_NLI_MODEL)
        return Setup(engine, names, BuiltinExtractor(), BuiltinCritic(), BuiltinSynthesiser())
    client = client_for(engine, model, group)
    return Setup(
        engine,
        client.model,
        PromptedExtractor(client, prompts["extract"]),
        PromptedCritic(client, prompts["critic"]),
        PromptedSynthesiser(client, prompts["synthesis"]),
    )
