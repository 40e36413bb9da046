import json

import pytest
from pydantic import create_model

from emendo.errors import EmendoError
from emendo.llm import Question, Refused, Truncated
from emendo.models import ModelCall
from tests.emendo.llm.examples import Findings, findings, outcomes, question
from tests.loopback.replies import Answer


def test_the_request_leaves_room_for_thinking_and_has_no_temperature(claude, llm_server):
    llm_server.queue(findings())

    claude.ask(question(temperature=0.3))

    body = llm_server.requests[0].body
    assert set(body) == {"model", "max_tokens", "system", "messages", "output_config"}
    assert (body["model"], body["max_tokens"]) == ("claude-sonnet-5-6", 8500)
    assert set(body["output_config"]) == {"format"}


def test_effort_is_sent_when_set(claude, llm_server, settings):
    settings.EMENDO_ANTHROPIC_EFFORT = "low"
    llm_server.queue(findings())

    claude.ask(question(system=""))

    assert llm_server.requests[0].body["output_config"]["effort"] == "low"


def test_the_system_prompt_is_written_to_the_cache_once_and_then_read(claude, llm_server):
    llm_server.queue(findings(), findings())

    for passage in ("One.", "Two."):
        claude.ask(question(passage, system="x" * 3999))

    calls = ModelCall.objects.order_by("pk")
    assert list(calls.values_list("cache_write_tokens", "cache_read_tokens")) == [
        (1000, 0),
        (0, 1000),
    ]


def test_fields_with_defaults_do_not_count_as_optional(claude, llm_server):
    wide = create_model("Wide", **{f"field{number}": (str, "") for number in range(30)})
    llm_server.queue({"field29": "last"})

    assert claude.ask(Question("test", "Fill it.", "Text.", wide, 100)).field29 == "last"


def test_the_answer_is_the_last_text_block(claude, llm_server):
    content = [
        {"type": "text", "text": "I will use {braces}."},
        {"type": "text", "text": json.dumps(findings())},
        {"type": "redacted_thinking", "data": "x"},
    ]
    llm_server.queue(Answer(stop="stop_sequence", extra={"content": content}))

    assert claude.ask(question()) == Findings(**findings())


def test_a_paused_turn_is_sent_back_unchanged(claude, llm_server):
    llm_server.queue(Answer("Working.", "pause_turn"), findings())

    assert claude.ask(question()) == Findings(**findings())

    user, assistant = llm_server.requests[1].body["messages"]
    assert (user["role"], assistant["role"]) == ("user", "assistant")
    assert [block["type"] for block in assistant["content"]] == ["thinking", "text"]
    assert outcomes() == ["pause_turn", "ok"]


def test_pauses_are_bounded(claude, llm_server):
    llm_server.responder = lambda *_: Answer("Working.", "pause_turn")

    with pytest.raises(EmendoError, match=r"without an answer \(pause_turn\)"):
        claude.ask(question())

    assert outcomes() == ["pause_turn"] * 3


def test_an_empty_refusal_names_its_category(claude, llm_server):
    details = {"type": "refusal", "category": "reasoning_extraction"}
    llm_server.queue(Answer(stop="refusal", extra={"content": [], "stop_details": details}))

    with pytest.raises(Refused, match="reasoning_extraction"):
        claude.ask(question())


def test_a_full_context_is_a_truncation(claude, llm_server):
    llm_server.queue(Answer('{"claims"', "model_context_window_exceeded"))

    with pytest.raises(Truncated, match="context"):
        claude.ask(question())
