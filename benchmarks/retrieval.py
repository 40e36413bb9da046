"""The time of one search among 100,000 facts."""

import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks.fact_checks import load, store
from corrections.knowledge import changes, indexing, retrieval
from corrections.models import Fact, FactText

FACTS = 100_000


def main(data: Path) -> None:
    real, posts = load(data)
    _pad(real)
    started = time.perf_counter()
    retrieval.search(["The first search loads every vector."])
    print(f"{Fact.objects.count()} facts: first search {time.perf_counter() - started:.1f} s")
    times = [_ms(post.text) for post in posts]
    print(f"ms a query: median {median(times):.0f}, 95th {quantiles(times, n=20)[-1]:.0f}")
    store([("The harbour ferry was sold for scrap.", "It still sails.")])
    print(f"The first search after a new fact: {_ms('They scrapped the ferry.'):.0f} ms")


def _pad(real: list[Fact]) -> None:
    """Copies facts with their vectors. In an exact search, a copy costs what a new text does."""
    index = indexing.current_index()
    texts = list(index.texts.all())
    while (room := FACTS - Fact.objects.count()) > 0:
        originals = real[:room]
        copies = store([(fact.claim, fact.fact) for fact in originals])
        copy_of = {fact.pk: copy for fact, copy in zip(originals, copies, strict=True)}
        FactText.objects.bulk_create(
            (_copy(text, copy_of[text.fact_id]) for text in texts if text.fact_id in copy_of),
            batch_size=2000,
        )
    index.revision = changes.revision()
    index.save()


def _copy(text: FactText, fact: Fact) -> FactText:
    same = ("index_id", "is_sample", "is_claim", "text", "fingerprint", "vector")
    return FactText(fact=fact, **{name: getattr(text, name) for name in same})


def _ms(text: str) -> float:
    started = time.perf_counter()
    retrieval.search([text])
    return 1000 * (time.perf_counter() - started)
