import json
from decimal import Decimal

import pytest

from emendo.errors import EmendoError, PermanentError
from emendo.llm import Refused, Truncated
from emendo.models import ModelCall
from tests.emendo.llm.examples import Findings, findings, outcomes, question
from tests.loopback.replies import Answer


def test_an_answer_comes_back_typed_and_recorded(either, llm_server):
    llm_server.queue(findings())

    assert either.ask(question(temperature=0.3)) == Findings(**findings())

    [request] = llm_server.requests
    assert request.system.startswith("List the claims.")
    assert request.user == "Rents rose 4% last year."
    assert request.schema["title"] == "Findings"
    call = ModelCall.objects.get()
    assert (call.purpose, call.group, call.outcome) == ("extract", "run-7", "ok")
    assert (call.engine, call.model) == (either.engine, either.model)
    assert call.seconds > 0


def test_enum_case_is_restored_and_other_text_left_alone(either, llm_server):
    llm_server.queue(findings(text="Causal", kind="Causal", stance="DENIES"))

    [claim] = either.ask(question()).claims

    assert (claim.text, claim.kind, claim.stance) == ("Causal", "causal", "denies")


@pytest.mark.parametrize("escaped", [True, False])
def test_what_postgresql_cannot_store_is_removed(either, llm_server, escaped):
    body = findings(text="Caf\0é \ud83d😀")
    llm_server.queue(Answer(json.dumps(body, ensure_ascii=escaped)))

    assert either.ask(question()).claims[0].text == "Café 😀"


def test_a_lone_surrogate_in_the_prompt_does_not_stop_the_request(either, llm_server):
    llm_server.queue(findings())

    either.ask(question("Rents \udc80rose."))

    assert llm_server.requests[0].user == "Rents rose."


@pytest.mark.parametrize(
    "wrapping", ["```json\nBODY\n```", "Here it is: BODY", "<think>{no}</think>\nBODY"]
)
def test_json_is_found_inside_prose(either, llm_server, wrapping):
    llm_server.queue(Answer(wrapping.replace("BODY", json.dumps(findings()))))

    assert either.ask(question()) == Findings(**findings())


def test_a_value_out_of_bounds_is_asked_for_again_with_the_reason(either, llm_server):
    llm_server.queue(findings(importance=85), findings(importance=8.5))

    assert either.ask(question()).claims[0].importance == 8.5

    first, second = llm_server.requests
    assert "claims.0.importance: Input should be less than or equal to 10" in second.user
    assert second.system == first.system
    assert outcomes() == ["invalid_answer", "ok"]


@pytest.mark.parametrize(
    "body", ["", "No.", "{}", '{"claims": [}', findings(kind="x"), findings(importance=1e999)]
)
def test_an_answer_that_stays_invalid_is_left_to_the_job(either, llm_server, body):
    llm_server.responder = lambda *_: Answer(body)

    with pytest.raises(EmendoError, match="did not fit its schema") as raised:
        either.ask(question())

    assert not isinstance(raised.value, PermanentError)
    assert outcomes() == ["invalid_answer"] * 3


@pytest.mark.parametrize(("stop", "failure"), [("max_tokens", Truncated), ("refusal", Refused)])
def test_a_cut_or_refused_answer_is_not_used_even_if_it_parses(either, llm_server, stop, failure):
    llm_server.queue(Answer(findings(), stop))

    with pytest.raises(failure):
        either.ask(question())

    assert ModelCall.objects.get().output_tokens > 0


@pytest.mark.parametrize("stop", ["schema_enforcement_failed", "tool_use", "tool_calls", "novel"])
def test_any_other_stop_discards_the_answer(either, llm_server, stop):
    llm_server.queue(Answer(findings(text="Discard me."), stop), findings())

    assert either.ask(question()) == Findings(**findings())
    assert outcomes() == [stop, "ok"]


def test_a_failed_answer_is_still_paid_for(claude, llm_server):
    usage = {"input_tokens": 1000, "output_tokens": 500}
    llm_server.queue(Answer('{"claims": [', "max_tokens", {"usage": usage}))

    with pytest.raises(Truncated):
        claude.ask(question())

    call = ModelCall.objects.get()
    assert (call.outcome, call.cost) == ("max_tokens", Decimal("0.007"))
