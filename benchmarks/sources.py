"""A 10-hour source's page and edits, and the list of sources, among 300,000 entities.

Times are the server's own. The transcripts are generated, so the data folder is not read.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import OuterRef
from django.test import Client

from benchmarks.reading import generate
from extraction.models import Analysis, Entity, Run, Snippet, Source
from extraction.transcript import Segment, Transcript

SOURCES = "/admin/extraction/source/"
ENTITIES_AN_HOUR = 300
# A third of the entities are claims, each with a snippet and a verdict.
_TYPES = ("claim", "person", "concept")
_VERDICTS = ("false", "true", "unverified", "unverified")


def main(data: Path, hours_stored: int = 1000) -> None:
    one_hour = _transcript(1)
    for _ in range(hours_stored - 10):
        _store(one_hour, ENTITIES_AN_HOUR)
    here = f"{SOURCES}{_store(_transcript(10), 10 * ENTITIES_AN_HOUR).pk}/"
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create_superuser("benchmark"))

    print(f"{Entity.objects.count():,} entities, {Snippet.objects.count():,} snippets")
    pages = {
        "The list of sources": SOURCES,
        "Its last page": f"{SOURCES}?p={(hours_stored - 10) // 25 + 1}",
        "The list, searched": f"{SOURCES}?q=talk",
        "The 10-hour page": f"{here}change/",
        "A page of its claims": f"{here}entities/?page=20",
        **{f"Its export as {end}": f"{here}export/{end}/" for end in ("md", "csv", "json")},
    }
    for name, address in pages.items():
        _report(name, partial(client.get, address), 200, rounds=5)
    edits = {
        "claim": {"quote": one_hour.segments[0].text.split()[1]},
        "speaker": {"offset": 0, "name": "The chair", "reach": "all"},
        "details": {"title": "Talk", "recorded_at": "2025-03-04"},
    }
    for name, fields in edits.items():
        _report(f"Its {name} dialog", partial(client.post, f"{here}{name}/", fields), 302, rounds=1)


def _report(name: str, ask: Callable[[], object], status: int, rounds: int) -> None:
    seconds, queries = [], []

    def count(execute: Callable[..., object], sql: str, *rest: object) -> object:
        queries.append(sql)
        return execute(sql, *rest)

    for _ in range(rounds):
        queries.clear()
        with connection.execute_wrapper(count):
            started, reply = time.perf_counter(), ask()
            seconds.append(time.perf_counter() - started)
        assert getattr(reply, "status_code", None) == status, name
    print(f"{name}: {statistics.median(seconds) * 1000:,.0f} ms, {len(queries)} queries")


def _transcript(hours: int) -> Transcript:
    return Transcript(tuple(Segment(*cue) for cue in generate(hours)))


def _store(transcript: Transcript, count: int) -> Source:
    source = Source.objects.create(
        title="Talk",
        text=transcript.text,
        segments=Source.pack(transcript),
        metadata={"url": "https://youtu.be/talk"},
    )
    source.run = Run.objects.create(source=source, engine="builtin", status=Run.Status.DONE)
    source.save(update_fields=["run"])
    cues = zip(transcript.offsets, transcript.segments, strict=True)
    quoted = islice(cues, 0, None, len(transcript.segments) // count)
    entities = [_entity(source, _TYPES[n % 3], *cue) for n, cue in enumerate(quoted)]
    snippets = Snippet.objects.bulk_create(each.snippet for each in entities if each.snippet)
    Analysis.objects.bulk_create(
        Analysis(snippet=snippet, verdict=_VERDICTS[n % 4], explanation=snippet.text)
        for n, snippet in enumerate(snippets)
    )
    own = Analysis.objects.filter(snippet=OuterRef("pk")).values("pk")
    Snippet.objects.filter(pk__in=[snippet.pk for snippet in snippets]).update(analysis=own)
    Entity.objects.bulk_create(entities)
    return source


def _entity(source: Source, entity_type: str, offset: int, cue: Segment) -> Entity:
    is_claim = entity_type == "claim"
    return Entity(
        source=source,
        run=source.latest_run,
        entity_type=entity_type,
        text=cue.text if is_claim else cue.text.split()[0],
        quote=cue.text,
        quote_start=offset,
        quote_end=offset + len(cue.text),
        speaker=cue.speaker or "",
        start=cue.start,
        base_importance=offset % 10,
        importance=offset % 10,
        state=Entity.State.KEPT,
        vector=bytes(768),
        snippet=Snippet(text=cue.text, status=Snippet.Status.DONE) if is_claim else None,
    )
