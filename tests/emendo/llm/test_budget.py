from datetime import datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from emendo.errors import Postponed
from emendo.llm import budget
from emendo.llm.budget import spent_today
from emendo.models import ModelCall
from tests.emendo.llm.examples import Findings, findings, outcomes, question
from tests.loopback.replies import Answer


def spend(cost, outcome="ok", at=None):
    call = ModelCall.objects.create(cost=cost, outcome=outcome)
    ModelCall.objects.filter(pk=call.pk).update(created_at=at or timezone.now())


def test_past_the_budget_work_waits_for_local_midnight(claude, llm_server, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    tokyo = ZoneInfo(settings.TIME_ZONE)
    midnight = datetime.combine(datetime.now(tokyo).date(), time(), tokyo)
    spend(50, at=midnight - timedelta(seconds=1))
    spend(10, at=midnight)

    with pytest.raises(Postponed, match=r"\$10\.00.*EMENDO_DAILY_BUDGET_USD") as raised:
        claude.ask(question())

    assert raised.value.until == midnight + timedelta(days=1)
    assert spent_today() == 10
    assert llm_server.requests == []


def test_a_free_model_is_never_blocked(local, llm_server, settings):
    settings.EMENDO_DAILY_BUDGET_USD = 0
    llm_server.queue(findings())

    assert local.ask(question()) == Findings(**findings())
    assert spent_today() == 0


def test_a_budget_of_nothing_allows_no_paid_call(claude, settings):
    settings.EMENDO_DAILY_BUDGET_USD = 0

    with pytest.raises(Postponed):
        claude.ask(question())


def test_calls_in_flight_hold_the_budget_only_briefly(claude, settings):
    settings.EMENDO_LLM_MAX_WAIT_SECONDS = 0
    spend(10, budget.PENDING)

    with pytest.raises(Postponed, match="in flight") as raised:
        claude.ask(question())

    assert raised.value.until <= timezone.now() + timedelta(minutes=1)
    assert spent_today() == 0


def test_a_call_whose_process_died_counts_as_spent(db, settings):
    settings.EMENDO_LLM_TIMEOUT_SECONDS = 1
    spend(3, budget.PENDING, at=timezone.now() - timedelta(seconds=2))

    assert spent_today() == 3


@pytest.mark.django_db(transaction=True)
def test_calls_side_by_side_pass_the_budget_by_one_at_most(claude, llm_server, settings):
    settings.EMENDO_DAILY_BUDGET_USD = 0.2
    usage = {"input_tokens": 0, "output_tokens": 8500}
    llm_server.responder = lambda *_: Answer(findings(), extra={"usage": usage})
    llm_server.delay = 0.2

    results = claude.ask_all([question()] * 10)

    assert sum(isinstance(result, Postponed) for result in results) == 7
    assert spent_today() == Decimal("0.255")


@pytest.mark.django_db(transaction=True)
def test_what_a_call_did_not_use_goes_to_the_next(claude, llm_server, settings):
    settings.EMENDO_DAILY_BUDGET_USD = 0.05
    llm_server.responder = lambda *_: findings()

    claude.ask_all([question()] * 4)

    assert outcomes() == ["ok"] * 4
