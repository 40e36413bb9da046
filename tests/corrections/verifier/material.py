"""A little geography, a client's calls, and a model that believes what it is told to."""

import json

from corrections.knowledge import facts
from corrections.knowledge.content import FactContent
from corrections.research import documents
from emendo.validation import parse
from tests.loopback.server import OPENAI_MODEL

QUESTION = "What is the capital of Australia?"
RIGHT = "The capital of Australia is Canberra."
WRONG = "The capital of Australia is Sydney."
SOURCE = "https://atlas.example/australia"


def add_fact(claim=RIGHT, verdict="true", *, sample=False, **details):
    given = {"claim": claim, "verdict": verdict, "sources": [SOURCE], **details}
    return facts.approve(facts.draft(parse(FactContent, given), "api", None, sample=sample), None)


def add_document(text, **details):
    return documents.add(documents.DocumentContent(url=SOURCE, text=text, **details), None)


def correct(api, correction=RIGHT, query=QUESTION, wrong=WRONG):
    given = {"query": query, "wrong_response": wrong, "correct_response": correction}
    reply = api.post("/api/correct", given)
    assert reply.status_code == 200, reply.data
    return reply.json()


def shown(api, correction):
    return api.get(f"/api/corrections/{correction['id']}").json()


def rule(moderator, correction, status):
    reply = moderator.post(f"/api/corrections/{correction['id']}/rule", {"status": status})
    assert reply.status_code == 200, reply.data
    return reply.json()


def ask(api, query=QUESTION, after=None):
    given = {"query": query, "conversation_id": after and after["conversation_id"]}
    reply = api.post("/api/query", given)
    assert reply.status_code == 200, reply.data
    return reply.json()


def use_model(settings, server, believes=lambda answer: "Canberra" in answer, **overrides):
    """For the verifier alone. It finds nothing in any passage."""

    def respond(system, user, schema):
        if schema["title"] == "Reading":
            return {"quotes": [], "verdict": "unsettled", "confidence": 0.9}
        verdict = "correct" if believes(json.loads(user)["answer"]) else "incorrect"
        said = {"explanation": "It is so.", "kind": "timeless", "confidence": 0.9}
        return said | {"verdict": verdict} | overrides

    settings.EMENDO_VERIFIER_ENGINE, settings.EMENDO_VERIFIER_MODEL = "openai", OPENAI_MODEL
    server.responder = respond
