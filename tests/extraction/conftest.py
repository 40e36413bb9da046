import json
import re

import pytest

from emendo.metadata import Metadata
from extraction import samples
from extraction.readers import read_text
from extraction.runs import starting
from tests.extraction.material import APPROVAL, TALK, extraction, judgement
from tests.loopback.server import OPENAI_MODEL


@pytest.fixture
def process(work):
    """Submits a text, does the workers' part, and returns the source."""

    def run(text=TALK, allow_failures=False, **metadata):
        source = starting.submit(read_text(text), metadata=Metadata(**metadata))
        work(allow_failures)
        source.refresh_from_db()
        return source

    return run


@pytest.fixture
def sample():
    return samples.PATH.read_text(encoding="utf-8")


class Model:
    """What the loopback server answers at each stage. Each may be a function of the request."""

    def __init__(self, server):
        self.server = server
        self.extract = extraction()
        self.critic = APPROVAL
        self.detect = {"speech": "claim"}
        self.analyse = judgement()
        self.synthesis = self._cite_first_claim
        server.responder = self._respond

    def asked(self, stage):
        return [r for r in self.server.requests if self._stage(r.schema) == stage]

    def _respond(self, system, user, schema):
        answer = getattr(self, self._stage(schema))
        return answer(self.data(user)) if callable(answer) else answer

    @staticmethod
    def data(user):
        return {tag: json.loads(body) for tag, body in re.findall(r"<(\w+)>(.*?)</\1>", user)}

    @staticmethod
    def _stage(schema):
        return {
            "Extraction": "extract",
            "Review": "critic",
            "Detection": "detect",
            "Judgement": "analyse",
            "Synthesis": "synthesis",
        }[schema["title"]]

    @staticmethod
    def _cite_first_claim(data):
        cited = [data["material"]["claims"][0]["id"]]
        return {
            "summary": [{"text": "Fares were discussed.", "claim_ids": cited}],
            "themes": [{"text": "Fares", "claim_ids": cited}],
        }


@pytest.fixture
def model(transactional_db, llm_server, settings, request):
    """Sets the engine to a language model: Anthropic's, unless the test is parametrised."""
    settings.EMENDO_ENGINE = getattr(request, "param", "anthropic")
    settings.EMENDO_MODEL = OPENAI_MODEL if settings.EMENDO_ENGINE == "openai" else ""
    return Model(llm_server)
