from decimal import Decimal

import pytest

from emendo.llm import client_for
from emendo.llm.prices import price_for
from emendo.llm.provider import Usage


@pytest.mark.parametrize(
    ("model", "usage", "cost"),
    [
        ("claude-sonnet-5-6", Usage(1000, 2000, 10_000, 500), "0.014"),
        ("claude-opus-5-6", Usage(1_000_000, 0, 0, 100_000), "6"),
        ("claude-fable-5-2", Usage(1000, 0, 0, 1000), "0.048"),
        ("claude-haiku-5-5", Usage(100_000, 0, 0, 1000), "0.0105"),
        ("claude-haiku-5-5", Usage(100_000, 0, 1000, 1000), "0.05255"),
        ("claude-haiku-5-5", Usage(1, 0, 0, 0), "0.000001"),
        ("claude-haiku-4-5-20251001", Usage(1000, 0, 0, 1000), "0.006"),
        ("claude-of-next-year", Usage(1000, 0, 0, 1000), "0.06"),
    ],
)
def test_the_cost_of_a_request(model, usage, cost):
    assert price_for("anthropic", model).of(usage) == Decimal(cost)


def test_a_setting_overrides_the_table(settings):
    settings.EMENDO_LLM_PRICES = {"claude-sonnet-5-6": (Decimal(1), Decimal(3))}

    assert price_for("anthropic", "claude-sonnet-5-6").of(Usage(1000, 0, 0, 1000)) == Decimal(
        "0.004"
    )


@pytest.mark.parametrize(
    ("engine", "model", "cost"),
    [
        ("anthropic", "claude-sonnet-5-6", "2.2"),
        # Spread over many calls, so not at the rate for one long prompt.
        ("anthropic", "claude-haiku-5-5", "0.11"),
        ("openai", "llama", "0"),
    ],
)
def test_an_estimate_allows_for_thinking(engine, model, cost):
    assert client_for(engine, model).estimate_cost(3_000_000, 10_000) == Decimal(cost)
