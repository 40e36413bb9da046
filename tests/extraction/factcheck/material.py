"""An invented town's rumours, and a client's view of their results."""

from corrections.knowledge import facts
from corrections.knowledge.content import FactContent
from emendo.validation import parse

CLAIM = "The Eastmere council closed the Harbour Bridge because it was about to collapse."
REWORDED = "Eastmere's council shut the Harbour Bridge because it was about to collapse."
FLIPPED = "The Eastmere council did not close the Harbour Bridge because it was about to collapse."
LOOSE = "They had to shut that harbour bridge in Eastmere before the whole thing fell down."
UNRELATED = "The library lends 4,000 books a month."
WHAT_IS_SO = "The Harbour Bridge in Eastmere was closed for repainting."


def add_fact(claim=CLAIM, verdict="false", *, sample=False, approved=True, **details):
    given = {"fact": WHAT_IS_SO, "sources": ["https://eastmere.example/bridge"]} | details
    content = parse(FactContent, {"claim": claim, "verdict": verdict, **given})
    draft = facts.draft(content, "moderator", None, sample=sample)
    return facts.approve(draft, None) if approved else draft


def post(api, *items):
    snippets = [item if isinstance(item, dict) else {"text": item} for item in items]
    reply = api.post("/api/snippets", {"snippets": snippets})
    assert reply.status_code == 202, reply.data
    return [each["id"] for each in reply.json()["results"]]


def shown(api, snippet_id):
    return api.get(f"/api/snippets/{snippet_id}").json()


def analysis(api, snippet_id):
    return shown(api, snippet_id)["analysis"]


def verdicts(api, ids):
    return [analysis(api, each)["verdict"] for each in ids]
