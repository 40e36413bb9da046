from corrections.knowledge import facts
from corrections.knowledge.content import FactContent


def drafted(claim, sample=False, **fields):
    fields = {"verdict": "false", "sources": ["https://example.org/check"], **fields}
    return facts.draft(FactContent(claim=claim, **fields), "api", None, sample=sample)


def known(claim, **fields):
    return facts.approve(drafted(claim, **fields), None)
