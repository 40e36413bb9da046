"""The time from a report to `awaiting_review`, through real workers, among 10,000 snippets."""

import time
from pathlib import Path

from benchmarks.corpus import read_rows
from benchmarks.serving import serving, wait_until, wait_until_idle
from rewriter.samples.story import STORY

SNIPPETS, CONTROLS = 10_000, 30


def main(data: Path) -> None:
    speech = [row.text for row in read_rows(data, "en-train")][:SNIPPETS]
    texts = [STORY["reported"], *STORY["rewordings"], *speech][:SNIPPETS]
    with serving("moderator") as (_, client):
        for document in STORY["documents"]:
            client.post("documents", json=document).raise_for_status()
        started = time.monotonic()
        reply = client.post("snippets", json={"snippets": [{"text": text} for text in texts]})
        ids = [snippet["id"] for snippet in reply.raise_for_status().json()["results"]]
        wait_until_idle()
        print(f"{len(ids)} snippets checked in {time.monotonic() - started:.0f} s")
        for control in ids[-CONTROLS:]:
            verdict = client.get(f"snippets/{control}").json()["analysis"]["verdict"]
            client.post(f"snippets/{control}/verdict", json={"verdict": verdict}).raise_for_status()

        started = time.monotonic()
        report = {
            "feedback_type": "thumbs_down",
            "snippet_id": ids[0],
            "reason": "missed_falsehood",
        }
        proposal = f"proposals/{client.post('reports', json=report).json()['proposal_id']}"
        wait_until(lambda: client.get(proposal).json()["status"] == "awaiting_review")
        print(f"Report to awaiting_review: {time.monotonic() - started:.1f} s")

        started = time.monotonic()
        client.post(f"{proposal}/approve").raise_for_status()
        wait_until_idle()
        verdicts = [
            client.get(f"snippets/{each}").json()["analysis"]["verdict"] for each in ids[:3]
        ]
        print(f"Approval to {verdicts}: {time.monotonic() - started:.1f} s")
