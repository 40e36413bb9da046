"""What the admin's home page and header show."""

from typing import Any

from django.conf import settings
from django.db.models import Count
from django.http import HttpRequest

from emendo.jobs import heartbeats
from emendo.llm.budget import spent_today
from emendo.models import Job
from extraction.models import Entity, Source
from feedback.statistics import example_counts

_LATEST_SOURCES = 8


def engine_badge(request: HttpRequest) -> list[str]:
    return [f"{settings.EMENDO_ENGINE} engine", "info"]


def home_context(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    taste = example_counts()
    postponed = Job.objects.filter(status=Job.Status.WAITING, postponed=True)
    sources = Source.objects.select_related("run").defer("text", "segments")
    return context | {
        "title": "Home",
        "idle_queues": [queue for queue, is_up in heartbeats.queues_up().items() if not is_up],
        "waits": postponed.values("cause").annotate(jobs=Count("pk")),
        "flagged": Entity.objects.undecided().filter(state=Entity.State.FLAGGED).count(),
        "failed_jobs": Job.objects.filter(status=Job.Status.FAILED).count(),
        "decisions": taste["total_examples"] - taste["golden_count"],
        "spent": spent_today(),
        "budget": settings.EMENDO_DAILY_BUDGET_USD,
        "sources": sources.order_by("-pk")[:_LATEST_SOURCES],
    }
