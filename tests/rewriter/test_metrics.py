from datetime import timedelta

import pytest
from django.utils import timezone

from corrections.models import Fact
from emendo import prompts
from emendo.models import Amendment, ModelCall
from extraction.models import Snippet
from rewriter.models import Deployment, Proposal


def resolved(hours, reports=1, improvement=None, is_sample=False, **deployment):
    snippet = Snippet.objects.create(text="A claim.", is_sample=is_sample)
    proposal = Proposal.objects.create(
        subject_key=str(snippet.pk),
        case_ids=[],
        status="deployed" if improvement else "rejected",
        resolved_at=timezone.now() + timedelta(hours=hours),
        is_sample=is_sample,
    )
    for _ in range(reports):
        proposal.reports.create(snippet=snippet, is_sample=is_sample)
    ModelCall.objects.create(group=proposal.group, cost="0.25")
    if improvement:
        experiment = proposal.experiments.create(
            revision=1,
            deterministic=True,
            prompt_versions={},
            facts_revision=0,
            cases=[],
            improvement=improvement,
        )
        Deployment.objects.create(proposal=proposal, experiment=experiment, **deployment)


def test_with_nothing_done_there_are_no_shares(api):
    found = api.get("/api/metrics").json()
    assert found["reports"] == {"total": 0, "led_to_deployment": 0, "deployed_share": None}
    assert found["deployments"]["regressed_share"] is None
    assert found["time_to_resolution"]["median_seconds"] is None
    assert [week["reports"] for week in found["weekly"]] == [0] * 12


def test_the_figures_count_real_work_alone(api):
    now = timezone.now()
    resolved(1, reports=3, improvement=1)
    resolved(2, improvement=0.5, regressed_at=now)
    resolved(3, improvement=0.1, rolled_back_at=now, regressed_at=now)
    resolved(30, reports=5)
    resolved(500, reports=7, improvement=0.9, is_sample=True, rolled_back_at=now)
    for group in ("source 1", "proposal 0"):
        ModelCall.objects.create(group=group, cost=9)
    for weeks_ago, is_sample in ((0, False), (1, False), (1, False), (0, True), (5, False)):
        Fact.objects.create(approved_at=now - timedelta(weeks=weeks_ago), is_sample=is_sample)
    Fact.objects.create(claim="A draft.")
    prompts.publish("triage", "Sort it.", None)
    [version] = prompts.amend([Amendment(stage="triage", section="heuristics", content="X")], None)

    found = api.get("/api/metrics?weeks=2").json()
    assert found["reports"] == {"total": 10, "led_to_deployment": 5, "deployed_share": 0.5}
    assert found["time_to_resolution"] == pytest.approx(
        {"median_seconds": 2.5 * 3600, "mean_seconds": 9 * 3600}, abs=30
    )
    assert found["accuracy_gained"] == 0.75
    assert found["deployments"]["regressed_share"] == pytest.approx(2 / 3)
    assert found["facts_added_per_week"] == 1.5
    assert found["spend"] == {"total_usd": 1, "per_proposal_usd": 0.25}
    size = {"stage": "triage", "version": 2, "characters": len(version.text), "base_characters": 8}
    assert size in found["prompt_size"]
    last, present = found["weekly"]
    assert (last["facts_added"], last["reports"]) == (2, 0)
    assert list(present.values())[1:] == [10, 3, 1, 1, 1.0]


def test_a_bad_span_is_refused(api):
    reply = api.get("/api/metrics?weeks=0")
    assert (reply.status_code, reply.json()["error"]["message"][:6]) == (400, "weeks:")
