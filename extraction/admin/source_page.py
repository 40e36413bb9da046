"""What the parts of a source's page show."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict

from extraction import results
from extraction.admin.source_forms import DetailsForm
from extraction.kinds import EntityType, PointKind
from extraction.models import Source
from extraction.sources import exporting, findings, highlights
from extraction.sources.paragraphs import paragraphs_of
from extraction.sources.stages import stages_of

_PAGE_SIZE = 30


def basics(source: Source) -> dict[str, Any]:
    return {"original": source, "url": source.details.url}


def overview(source: Source) -> dict[str, Any]:
    run, points = source.latest_run, results.standing_points(source)
    return {
        "title": source.title,
        "run": run,
        "cost": results.cost(run),
        "stats": results.stage_stats(run),
        "summary": [point for point in points if point.kind == PointKind.SUMMARY],
        "themes": [point for point in points if point.kind == PointKind.THEME],
        "formats": exporting.FORMATS,
        "details_form": DetailsForm(initial=shown_details(source)),
        **progress_of(source),
    }


def shown_details(source: Source) -> dict[str, Any]:
    details = source.details
    return {
        "title": source.title,
        "recorded_at": source.recorded_on,
        "url": details.url,
        "tags": ", ".join(details.tags),
    }


def progress_of(source: Source) -> dict[str, Any]:
    run = source.latest_run
    return {"source": source, "stages": stages_of(run), "progress": results.progress(run)}


def progress_list(sources: Iterable[Source]) -> dict[str, Any]:
    rows = [progress_of(source) for source in sources]
    return {"rows": rows, "any_live": any(row["progress"] for row in rows)}


def transcript(source: Source) -> dict[str, Any]:
    paragraphs = paragraphs_of(source.transcript)
    speakers = list(dict.fromkeys(each.speaker for each in paragraphs if each.speaker))
    return {
        "paragraphs": list(highlights.highlighted(paragraphs, highlights.marks_of(source))),
        "speakers": speakers,
        "length": max(_times(source), default=None),
    }


def entity_list(source: Source, asked: QueryDict) -> dict[str, Any]:
    """One page of one tab. `?entity=ID` picks the tab and the page that hold that entity."""
    wanted, as_spoken = next(ids_in(asked.get("entity", "")), None), asked.get("order") == "spoken"
    holding = findings.tab_of(source, wanted) if wanted else None
    tab = holding or asked.get("tab", "")
    tab = tab if tab in findings.TABS else EntityType.CLAIM
    listed = findings.listed(source, tab, as_spoken=as_spoken)
    page: int | str = asked.get("page", 1)
    if holding and wanted in (ids := list(listed.values_list("pk", flat=True))):
        page = ids.index(wanted) // _PAGE_SIZE + 1
    counts = findings.tab_counts(source)
    return {
        **basics(source),
        "tab": tab,
        "tabs": [(name, label, counts[name]) for name, label in findings.TABS.items()],
        "order": "spoken" if as_spoken else "weight",
        "entities": Paginator(listed, _PAGE_SIZE).get_page(page),
        "wanted": wanted,
        "verdicts": findings.verdict_counts(source) if tab == EntityType.CLAIM else {},
    }


def ids_in(text: str) -> Iterator[int]:
    return (int(part) for part in text.split(",") if part.isdecimal() and len(part) < 19)


def _times(source: Source) -> Iterator[float]:
    return (time for start, end, *_ in source.segments for time in (start, end) if time)
