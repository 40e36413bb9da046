"""A question and an answer shaped like those of the pipeline."""

from typing import Literal

from pydantic import BaseModel, Field

from emendo.llm import Question
from emendo.models import ModelCall


class Claim(BaseModel):
    text: str = Field(min_length=1)
    kind: Literal["factual", "causal"]
    importance: float = Field(ge=0, le=10, description="How much it matters, from 0 to 10")
    stance: Literal["asserts", "denies"] | None = None


class Findings(BaseModel):
    claims: list[Claim]


def question(user="Rents rose 4% last year.", **changes):
    fields = {"purpose": "extract", "system": "List the claims.", "max_tokens": 500, **changes}
    return Question(user=user, reply=Findings, **fields)


def findings(**changes):
    claim = {"text": "Rents rose 4%.", "kind": "factual", "importance": 7.5, "stance": None}
    return {"claims": [claim | changes]}


def outcomes():
    return list(ModelCall.objects.order_by("pk").values_list("outcome", flat=True))
