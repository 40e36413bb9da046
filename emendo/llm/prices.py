"""What tokens cost, in USD per million, and what one web search costs."""

import re
from dataclasses import dataclass
from decimal import ROUND_UP, Decimal

from django.conf import settings

from emendo.llm.provider import Usage

WEB_SEARCH = Decimal("0.01")
_CACHE_WRITE = Decimal("1.25")
# Some models charge less for a read. A budget had better err on this side.
_CACHE_READ = Decimal("0.1")
_LONG_PROMPT_TOKENS = 100_000


@dataclass(frozen=True)
class Price:
    input: Decimal
    output: Decimal
    long_prompt_factor: int = 1

    def of(self, usage: Usage) -> Decimal:
        """The cost of one request."""
        factor = self.long_prompt_factor if usage.prompt_tokens > _LONG_PROMPT_TOKENS else 1
        return self.at_base_rate(usage) * factor

    def at_base_rate(self, usage: Usage) -> Decimal:
        prompt = (
            usage.input_tokens
            + usage.cache_write_tokens * _CACHE_WRITE
            + usage.cache_read_tokens * _CACHE_READ
        )
        millionths = prompt * self.input + usage.output_tokens * self.output
        return millionths.to_integral_value(ROUND_UP) / 1_000_000


_FREE = Price(Decimal(0), Decimal(0))
# As dear as the dearest current model, so that a new name cannot slip past the budget.
_UNKNOWN_CLAUDE = Price(Decimal(10), Decimal(50))
_CLAUDE = {
    "claude-fable-5-2": Price(Decimal(8), Decimal(40)),
    "claude-fable-5-1": Price(Decimal(10), Decimal(50)),
    "claude-opus-5-6": Price(Decimal(4), Decimal(20)),
    "claude-opus-5-5": Price(Decimal(4), Decimal(20)),
    "claude-opus-5": Price(Decimal(5), Decimal(25)),
    "claude-sonnet-5-6": Price(Decimal(2), Decimal(10)),
    "claude-sonnet-5-5": Price(Decimal(2), Decimal(10)),
    "claude-sonnet-5": Price(Decimal(2), Decimal(10)),
    "claude-sonnet-4-6": Price(Decimal(3), Decimal(15)),
    "claude-haiku-5-5": Price(Decimal("0.10"), Decimal("0.50"), long_prompt_factor=5),
    "claude-haiku-4-5": Price(Decimal(1), Decimal(5)),
}


def price_for(engine: str, model: str) -> Price:
    if model in settings.EMENDO_LLM_PRICES:
        return Price(*settings.EMENDO_LLM_PRICES[model])
    undated = re.sub(r"-\d{8}$", "", model)
    return _CLAUDE.get(undated, _UNKNOWN_CLAUDE if engine == "anthropic" else _FREE)
