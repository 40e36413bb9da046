"""What a fact says, as it is given and as it is shown."""

from datetime import date
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from corrections.models import Fact, Verdict
from emendo.validation import AS_TEXT, Day, Input, Text, WebAddress

_Statement = Annotated[str, Field(max_length=5000), AS_TEXT]


class Citation(Input):
    url: WebAddress
    title: _Statement = ""
    excerpt: _Statement = ""
    published: Text = ""


def _as_verdict(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return (value.strip().lower() or None) if isinstance(value, str) else value


class FactContent(Input):
    """A draft may lack its verdict and sources. Approval needs both."""

    claim: Annotated[str, Field(min_length=1, max_length=5000), AS_TEXT]
    verdict: Annotated[Verdict | None, BeforeValidator(_as_verdict)] = None
    fact: _Statement = ""
    sources: Annotated[list[Citation], Field(max_length=100)] = []
    category: Annotated[str, Field(max_length=100), AS_TEXT] = ""
    external_id: Annotated[str, Field(max_length=200), AS_TEXT] = ""
    valid_from: Day = None
    valid_until: Day = None

    @field_validator("sources", mode="before")
    @classmethod
    def _from_addresses(cls, given: Any) -> Any:
        if given is None or isinstance(given, str | dict):
            given = [given] if given else []
        if not isinstance(given, list):
            return given
        return [{"url": each} if isinstance(each, str) else each for each in given]

    @model_validator(mode="after")
    def _dates_in_order(self) -> Self:
        if (self.valid_from or date.min) > (self.valid_until or date.max):
            raise ValueError("valid_until is before valid_from")
        return self


def content_of(fact: Fact) -> dict[str, Any]:
    return {
        "claim": fact.claim,
        "verdict": fact.verdict or None,
        "fact": fact.fact,
        "sources": fact.sources,
        "category": fact.category.name if fact.category else None,
        "external_id": fact.external_id or None,
        "valid_from": fact.valid_from and fact.valid_from.isoformat(),
        "valid_until": fact.valid_until and fact.valid_until.isoformat(),
    }


def fact_json(fact: Fact) -> dict[str, Any]:
    return {"id": fact.pk, **content_of(fact), "status": fact.status}
