"""A language model and a Slack on loopback, which spoil a share of their answers."""

import json
import re
import threading
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from typing import Any

from benchmarks.faults import material
from tests.extraction.material import APPROVAL, claim, extraction, judgement
from tests.loopback.replies import Answer, Fault, HangUp, Raw
from tests.loopback.server import LoopbackServer
from tests.loopback.slack import HANG_UP, LoopbackSlack

MODEL_TIMEOUT_SECONDS, SLACK_TIMEOUT_SECONDS = 8, 2
_PAGE = "<html>Please sign in to the network.</html>"
_MODEL_FAULTS = {
    "429": Fault(429, headers={"retry-after": "0"}),
    "529": Fault(529),
    "garbage": Raw(_PAGE),
    "half an answer": Answer('{"verdict": "fal'),
    "hang-up": HangUp(),
}
_SLACK_FAULTS = {
    "429": (429, "rate_limited", {"Retry-After": 1}),
    "529": (529, "overloaded", {}),
    "garbage": (200, _PAGE, {}),
    "hang-up": HANG_UP,
}


def data_in(user: str) -> dict[str, Any]:
    return {tag: json.loads(body) for tag, body in re.findall(r"<(\w+)>(.*?)</\1>", user)}


def answer(system: str, user: str, schema: dict[str, Any]) -> dict[str, Any]:
    """What a sound model says of the drill's material."""
    data = data_in(user)
    match schema["title"]:
        case "Extraction":
            said = " ".join(turn["text"] for turn in data["passage"])
            return extraction(claims=[claim(text) for text in re.split(r"(?<=\.) ", said)])
        case "Review":
            return APPROVAL
        case "Detection":
            return {"speech": "claim"}
        case "Judgement":
            _, heuristic = material.heuristic_for(data["snippet"]["text"])
            return judgement("opinion" if heuristic in system else "unverified")
        case "Synthesis":
            cited = [data["material"]["claims"][0]["id"]]
            return {"summary": [{"text": "Figures were given.", "claim_ids": cited}], "themes": []}
        case "Amendments":
            name, content = material.heuristic_for(data["brief"]["problem"]["cases"][0]["text"])
            where = {"stage": "analyse", "section": "heuristics", "action": "add"}
            amendment = {**where, "name": name, "content": content, "rationale": "It is a guess."}
            return {"amendments": [amendment], "expected_impact": "Fewer guesses are checked."}
    raise ValueError(f"The drill has no answer to {schema['title']}.")


class Weather:
    """Chooses what spoils each request. Silence comes once in `rounds`, as it takes so long."""

    def __init__(self, faults: list[str], sound_between: int, rounds: int) -> None:
        turns = [name for each in faults * rounds for name in (each, *[""] * sound_between)]
        self._turns = cycle([*faults, "silence", *[""] * sound_between, *turns])
        self._lock = threading.Lock()
        self.spoiled = Counter[str]()

    def next_fault(self) -> str:
        with self._lock:
            if name := next(self._turns):
                self.spoiled[name] += 1
            return name


class Model(LoopbackServer):
    def __init__(self) -> None:
        super().__init__()
        self.responder = self._respond
        self.weather: Weather | None = None
        self.on_poison: Callable[[], None] = lambda: None
        # While it is clear, every request is held.
        self.answering = threading.Event()
        self.answering.set()
        self.holds_a_request = threading.Event()

    def turn_bad(self) -> None:
        self.weather = Weather(list(_MODEL_FAULTS), sound_between=3, rounds=8)

    def _respond(self, system: str, user: str, schema: dict[str, Any]) -> object:
        if material.POISON in user:
            self.on_poison()
            return HangUp()
        if not self.answering.is_set():
            self.holds_a_request.set()
            self.answering.wait()
        fault = self.weather and self.weather.next_fault()
        if fault == "silence":
            time.sleep(MODEL_TIMEOUT_SECONDS + 1)
            return HangUp()
        return _MODEL_FAULTS[fault] if fault else answer(system, user, schema)


class Slack(LoopbackSlack):
    def __init__(self) -> None:
        super().__init__()
        self.weather = Weather(list(_SLACK_FAULTS), sound_between=1, rounds=2)

    def take(self, *request: Any) -> object:
        fault = self.weather.next_fault()
        if fault == "silence":
            time.sleep(SLACK_TIMEOUT_SECONDS + 1)
            return HANG_UP
        return _SLACK_FAULTS[fault] if fault else super().take(*request)


def environment(model: LoopbackServer) -> dict[str, str]:
    """Points Emendo at the loopback model, whatever this machine's own settings are."""
    return {
        "EMENDO_ENGINE": "anthropic",
        "ANTHROPIC_BASE_URL": model.url,
        "ANTHROPIC_API_KEY": model.keys["anthropic"] or "any-key",
        "EMENDO_DAILY_BUDGET_USD": "100000",
        "EMENDO_PROPOSAL_BUDGET_USD": "100000",
        "no_proxy": "127.0.0.1",
    }
