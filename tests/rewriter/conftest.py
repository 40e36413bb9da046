import json
import re

import pytest

from emendo import tokens
from extraction.factcheck import rulings
from extraction.models import Snippet
from tests.loopback.server import OPENAI_MODEL
from tests.loopback.slack import LoopbackSlack
from tests.rewriter.story import Newsroom


@pytest.fixture
def newsroom(api, api_as, work):
    return Newsroom(api, api_as("editor", "moderator"), work)


@pytest.fixture
def rule(db):
    def give_verdict(snippet_id, verdict):
        rulings.rule(Snippet.objects.get(pk=snippet_id), tokens.api_user("editor"), verdict)

    return give_verdict


@pytest.fixture
def channel(settings):
    with LoopbackSlack() as server:
        settings.SLACK_WEBHOOK_URL = server.webhook_url
        yield server


class Script:
    """The loopback model. `answers` maps a schema's title to a function of (system, data)."""

    def __init__(self, server):
        self.server, self.answers = server, {"Detection": lambda *_: {"speech": "claim"}}
        server.responder = lambda system, user, schema: self.answers[schema["title"]](
            system, _data(user)
        )

    def asked(self, title):
        return [_data(r.user) for r in self.server.requests if r.schema["title"] == title]

    def writes(self, *contents, stage="analyse", section="heuristics", name="rule"):
        """One amendment for each request in turn, and then the last again."""
        usual = {"rationale": "The prompt is silent on it.", "action": "add", "name": name}

        def answer(*_):
            content = contents[min(len(self.asked("Amendments")), len(contents)) - 1]
            amendment = {**usual, "stage": stage, "section": section, "content": content}
            return {"amendments": [amendment], "expected_impact": "Fewer mistakes of this kind."}

        self.answers["Amendments"] = answer


def _data(user):
    return {tag: json.loads(body) for tag, body in re.findall(r"<(\w+)>(.*?)</\1>", user)}


@pytest.fixture
def script(transactional_db, llm_server, settings, request):
    """Sets the engine to a language model: Anthropic's, unless the test is parametrised."""
    settings.EMENDO_ENGINE = getattr(request, "param", "anthropic")
    settings.EMENDO_MODEL = OPENAI_MODEL if settings.EMENDO_ENGINE == "openai" else ""
    settings.EMENDO_TRIAL_RUNS, settings.EMENDO_TRIAL_CONTROL_RUNS = 4, 2
    settings.EMENDO_TRIAL_RECHECK_RUNS = 4
    return Script(llm_server)
