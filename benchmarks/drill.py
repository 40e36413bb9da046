"""Kills the parts of a real `serve` under traffic, and checks that no work is lost or doubled."""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.faults.blows import Blows
from benchmarks.faults.course import Plan, run

_KILLS = (
    Blows.kill_busy_slow_worker,
    Blows.kill_web_server,
    Blows.kill_busy_quick_worker,
    Blows.kill_postgresql,
)
FULL = Plan(
    clients=4,
    feedback=10_000,
    sources=20,
    reports=20,
    amendments=4,
    poisons_a_snippet=True,
    blows=(
        *(Blows.stall_cluster_at_start, Blows.stall_web_server, *_KILLS),
        *(Blows.kill_idle_quick_worker, Blows.kill_web_worker, Blows.stall_busy_worker),
        *(Blows.kill_idle_slow_worker, *_KILLS),
    ),
)
SHORT = Plan(
    clients=2,
    feedback=160,
    sources=8,
    reports=3,
    amendments=2,
    poisons_a_snippet=False,
    blows=(
        *(Blows.stall_cluster_at_start, Blows.stall_web_server, Blows.kill_idle_quick_worker),
        *(Blows.kill_web_server, Blows.kill_busy_slow_worker, Blows.kill_postgresql),
    ),
)


def main(data: Path) -> None:
    """It invents its own material, so `data` need not exist."""
    started = time.monotonic()

    def say(words: str) -> None:
        print(f"{time.monotonic() - started:4.0f} s  {words}", flush=True)

    with tempfile.TemporaryDirectory(prefix="emendo-drill-") as folder:
        outcome = run(FULL, Path(folder), say)
    say("done")
    for title, counts in outcome.counts.items():
        print(f"{title}: {'; '.join(f'{name} {count:,}' for name, count in counts.items())}")
    if outcome.problems:
        sys.exit("\n".join([outcome.log, "The drill failed:", *outcome.problems]))
    print("Every check holds.")
