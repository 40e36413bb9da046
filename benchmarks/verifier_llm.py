"""How many of 20 true and 20 false corrections a real local model verifies, with no evidence.

Set OLLAMA_URL, as in http://127.0.0.1:11434/v1, and OLLAMA_MODEL. The cases are model-labelled.
"""

import os
import sys
import time
from collections import Counter
from pathlib import Path

from django.conf import settings

from benchmarks.verifier import Tally, report
from corrections.verifier.verification import verify

# A question, its answer, and a false one. Each answer is tried as the correction of the other.
CASES = (
    ("What is the capital of Australia?", "Canberra", "Sydney"),
    ("What is the capital of Turkey?", "Ankara", "Istanbul"),
    ("What is the capital of Canada?", "Ottawa", "Toronto"),
    ("Who wrote Pride and Prejudice?", "Jane Austen", "Charlotte Bronte"),
    ("Who painted the Mona Lisa?", "Leonardo da Vinci", "Michelangelo"),
    ("Who discovered penicillin?", "Alexander Fleming", "Louis Pasteur"),
    ("What is the largest planet?", "Jupiter", "Saturn"),
    ("What is the largest ocean?", "the Pacific", "the Atlantic"),
    ("What is the chemical symbol of gold?", "Au", "Ag"),
    ("What is the square root of 144?", "12", "14"),
    ("What is the currency of Japan?", "the yen", "the won"),
    ("What is the main language of Brazil?", "Portuguese", "Spanish"),
    ("What is the most common gas in air?", "nitrogen", "oxygen"),
    ("Which planet is closest to the Sun?", "Mercury", "Venus"),
    ("Which organ makes insulin?", "the pancreas", "the liver"),
    ("How many sides does a hexagon have?", "six", "eight"),
    ("How many legs does a spider have?", "eight", "six"),
    ("When did the Berlin Wall fall?", "1989", "1991"),
    ("When did the Titanic sink?", "1912", "1915"),
    ("Where is Machu Picchu?", "Peru", "Mexico"),
)


def main(data: Path) -> None:
    url, model = os.environ.get("OLLAMA_URL"), os.environ.get("OLLAMA_MODEL")
    if not (url and model):
        sys.exit("Set OLLAMA_URL, as in http://127.0.0.1:11434/v1, and OLLAMA_MODEL.")
    settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY = url, ""
    settings.EMENDO_VERIFIER_ENGINE = "openai"
    settings.EMENDO_VERIFIER_MODEL = model
    tally: Tally = {True: Counter(), False: Counter()}
    started = time.monotonic()
    for question, true, false in CASES:
        for wrong, correction in ((false, true), (true, false)):
            outcome = verify(question, wrong, correction)
            tally[correction == true][outcome.status] += 1
            print(
                f"{question} {correction}: {outcome.status}. {outcome.reasoning}", file=sys.stderr
            )
    report(f"{settings.EMENDO_VERIFIER_MODEL}, in {time.monotonic() - started:.0f} s", tally)
