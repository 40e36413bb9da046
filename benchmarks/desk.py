"""The review desk on a large archive: from a key press to the next item, and every list."""

import os
import shutil
import statistics
import time
from pathlib import Path

import httpx2
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import sync_playwright

from benchmarks import archive
from benchmarks.serving import serving
from extraction.models import Entity, Snippet
from feedback.taste.readiness import ready_encoder

ENTITIES = int(os.environ.get("DESK_ENTITIES", 300_000))
_PRESSES, _KEYS, _READING_SECONDS = 100, "ar1s2", 0.3
_VISITS = 5
_KEY_LIMIT_MS, _LIST_LIMIT_MS = 150, 300

_ENTITY_QUERIES = (
    *("p=150", "review=open", "review=decided", "review=gone", "state__exact=discarded"),
    "review=open&state__exact=flagged&entity_type__exact=person",
    *("critic_check__exact=overridden", "o=-5", "o=6"),
    *("q=w1x", "q=w9x", "q=w120x", "q=w40000x", "q=w2x+w300x", "q=nowhere"),
)

# From the key going down to the frame after the one that draws another item, and on until the
# step is saved.
_TIME_NEXT_PRESS = """() => {
    const shown = () => document.getElementById("item").dataset.entity;
    const before = shown();
    window.timed = new Promise(resolve => addEventListener("keydown", event => {
        const when = isSo => new Promise(done => {
            const look = () => isSo()
                ? setTimeout(() => done(performance.now() - event.timeStamp))
                : requestAnimationFrame(look);
            requestAnimationFrame(look);
        });
        const isSaved = () => document.getElementById("desk").ariaBusy === "false";
        resolve(Promise.all([when(() => shown() !== before), when(isSaved)]));
    }, {once: true, capture: true}));
}"""


def main(data: Path) -> None:
    user = User.objects.create_superuser("desk")
    _fill(user)
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    session = {settings.SESSION_COOKIE_NAME: client.session.session_key}
    with serving() as (_, api):
        site = str(api.base_url).removesuffix("/api/")
        with httpx2.Client(base_url=site, cookies=session, trust_env=False, timeout=60) as web:
            _time_lists(web, client)
        _time_keys(site, session)


def _fill(user: User) -> None:
    encoder, began = ready_encoder(), time.perf_counter()
    with connection.cursor() as cursor:
        # Checking two million foreign keys would take longer than writing the rows.
        cursor.execute("SET session_replication_role = replica")
        archive.fill(ENTITIES, user, encoder)
        cursor.execute("RESET session_replication_role")
        # As autovacuum would have, on an archive that grew over months.
        cursor.execute("VACUUM ANALYZE")
    size = f"{Entity.objects.count():,} entities and {Snippet.objects.count():,} snippets"
    print(f"{size}, written in {time.perf_counter() - began:.0f} s\n")


def _lists() -> list[str]:
    pages = []
    for model, model_admin in admin.site._registry.items():
        page = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        queries = (
            _ENTITY_QUERIES if model is Entity else ["q=w120x"] * bool(model_admin.search_fields)
        )
        pages += [page, *(f"{page}?{query}" for query in queries)]
    return [reverse("admin:index"), *pages]


def _time_lists(web: httpx2.Client, client: Client) -> None:
    print(f"| Page | Median of {_VISITS} (ms) | Queries |\n|---|---|---|")
    for page in _lists():
        web.get(page).raise_for_status()
        median = statistics.median(web.get(page).elapsed.total_seconds() for _ in range(_VISITS))
        with CaptureQueriesContext(connection) as queries:
            client.get(page)
        mark = " (too slow)" if median * 1000 > _LIST_LIMIT_MS else ""
        print(f"| {page} | {median * 1000:.0f}{mark} | {len(queries)} |")


def _time_keys(site: str, session: dict[str, str]) -> None:
    """The workers run meanwhile, and apply each decision to the archive."""
    times = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.context.add_cookies([{"name": n, "value": v, "url": site} for n, v in session.items()])
        page.goto(site + reverse("admin:extraction_entity_queue"))
        for press in range(_PRESSES):
            time.sleep(_READING_SECONDS)
            page.evaluate(_TIME_NEXT_PRESS)
            page.keyboard.press(_KEYS[press % len(_KEYS)])
            times.append(page.evaluate("window.timed"))
    for name, spans in zip(("next item", "saved"), zip(*times, strict=True), strict=True):
        over = sum(each > _KEY_LIMIT_MS for each in spans)
        print(
            f"\nKey press to {name}: median {statistics.median(spans):.0f} ms, "
            f"95th percentile {statistics.quantiles(spans, n=20)[-1]:.0f} ms; "
            f"{over} of {len(spans)} took over {_KEY_LIMIT_MS} ms"
        )
