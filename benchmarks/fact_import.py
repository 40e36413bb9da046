"""How long an import of facts takes to store, apart from embedding them."""

import csv
import io
import time
from pathlib import Path

from benchmarks.corpus import undone
from emendo import transfers

SIZES = (10_000, 100_000)


def main(data: Path) -> None:
    transfers.discover()
    importer, options = transfers.IMPORTERS["facts"], transfers.ImportOptions(wait=False)
    for size in SIZES:
        with undone():
            for step, verdict in [("new", "false"), ("again", "false"), ("all changed", "true")]:
                file = _file(size, verdict)
                started, own = time.perf_counter(), time.process_time()
                result = importer.run(importer.read(file), options)
                seconds, own = time.perf_counter() - started, time.process_time() - own
                print(f"{size:,} {step}: {seconds:.1f} s, {own:.1f} s of it in Python.", end=" ")
                print(transfers.summary(result, dry_run=False), flush=True)


def _file(size: int, verdict: str) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["external_id", "claim", "verdict", "fact", "sources", "category"])
    for number in range(size):
        claim = f"The council of district {number} spent {number * 7} dollars on its roads."
        truth = f"Its accounts for that year show {number * 3} dollars, most of it for bridges."
        table.writerow([number, claim, verdict, truth, f"https://example.org/{number}", "Economy"])
    return text.getvalue().encode()
