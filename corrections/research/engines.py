"""The one place where research chooses its engine."""

from dataclasses import dataclass

from django.conf import settings

from corrections.research.builtin.judge import BuiltinJudge
from corrections.research.prompted import PromptedJudge
from corrections.research.shapes import Judge
from emendo.encoders.hub import short_name
from emendo.llm import BUILTIN, client_for
from emendo.models import PromptVersion
from emendo.prompts import active_prompt
from feedback.taste.encoders import active_encoder


@dataclass(frozen=True)
class Setup:
    engine: str
    model: str
    judge: Judge
    prompt_version: PromptVersion | None = None


def setup_for(engine: str, group: str) -> Setup:
    if engine == BUILTIN:
        models = active_encoder().name, settings.EMENDO_NLI_MODEL
        names = ", ".join(short_name(name) for name in models)
        return Setup(engine, names, BuiltinJudge(models[0]))
    client, prompt = client_for(engine, group=group), active_prompt("research")
    return Setup(engine, client.model, PromptedJudge(client, prompt.text, group), prompt)
