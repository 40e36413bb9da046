import pytest
from django.urls import reverse

from emendo.models import Job
from extraction.factcheck import checking, stages
from extraction.models import Analysis, Snippet
from tests.extraction.factcheck.material import (
    CLAIM,
    UNRELATED,
    add_fact,
    analysis,
    post,
    shown,
    verdicts,
)


def test_a_known_external_id_is_checked_again_only_if_it_changed(api, api_as, work):
    add_fact()
    first = {"external_id": 7, "text": UNRELATED}
    [snippet, twin] = post(api, first, first)
    work()
    assert post(api, first) == [snippet] == [twin]
    assert shown(api, snippet)["status"] == "done"
    assert post(api_as("another"), first) != [snippet]
    assert post(api, first | {"text": CLAIM}) == [snippet]
    assert (shown(api, snippet)["status"], analysis(api, snippet)) == ("queued", None)
    work()
    assert verdicts(api, [snippet]) == ["false"]
    assert Analysis.objects.filter(snippet=snippet).count() == 2


def test_a_slow_check_does_not_undo_a_later_one_that_knew_a_new_fact(api, work, monkeypatch):
    ids, check = post(api, CLAIM), stages.check

    def overtaken(*arguments):
        stale = check(*arguments)
        monkeypatch.setattr(stages, "check", check)
        add_fact()
        work()
        return stale

    monkeypatch.setattr(stages, "check", overtaken)
    Job.objects.all().delete()
    checking.redo(ids)
    assert verdicts(api, ids) == ["false"]


def test_a_clients_own_result_cannot_be_queued_for_a_check(api, admin_client):
    [snippet] = post(api, {"text": CLAIM, "stage": "triage", "output": "true"})
    reply = admin_client.post(reverse("admin:extraction_snippet_check", args=[snippet]))
    assert (reply.status_code, shown(api, snippet)["status"]) == (302, "done")


def test_a_clients_own_result_is_kept_as_sent_and_never_checked_here(api, work):
    own = {"external_id": "a", "text": CLAIM, "stage": "triage", "output": {"verdict": "True"}}
    [snippet] = post(api, own)
    post(api, own)
    add_fact()
    work()
    result = analysis(api, snippet)
    assert (result["verdict"], result["engine"]) == ("true", "external")
    assert (result["output"], Analysis.objects.count()) == ({"verdict": "True"}, 1)
    post(api, own | {"output": ["spam"]})
    assert (verdicts(api, [snippet]), Analysis.objects.count()) == (["unverified"], 2)


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"text": " "}, "snippets.1.text"),
        ({"text": "a\0"}, "NUL"),
        ({"text": "a", "recorded_at": "last week"}, "snippets.1.recorded_at"),
        ({"text": "a", "stage": "triage"}, "both stage and output"),
        ({"text": "a", "stage": "triage", "output": {"a": "\0"}}, "NUL"),
    ],
)
def test_a_bad_item_is_named_and_nothing_is_stored(api, item, cause):
    reply = api.post("/api/snippets", {"snippets": [{"text": CLAIM}, item]})
    assert (reply.status_code, Snippet.objects.count()) == (400, 0)
    assert cause in reply.json()["error"]["message"]
