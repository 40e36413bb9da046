"""Opt-in, against a real server: set EMENDO_TEST_OLLAMA_URL and EMENDO_TEST_OLLAMA_MODEL."""

import os

import pytest

from emendo.llm import client_for
from emendo.models import ModelCall
from tests.emendo.llm.examples import question

URL = os.environ.get("EMENDO_TEST_OLLAMA_URL")


@pytest.mark.skipif(not URL, reason="EMENDO_TEST_OLLAMA_URL is not set")
def test_a_real_model_answers_in_the_schema(settings, db):
    settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY = URL, ""
    model = client_for("openai", os.environ["EMENDO_TEST_OLLAMA_MODEL"])

    answer = model.ask(question(temperature=0))

    assert "rent" in answer.claims[0].text.lower()
    call = ModelCall.objects.get(outcome="ok")
    assert call.output_tokens > 0
    assert call.cost == 0
