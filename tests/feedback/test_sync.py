import json
from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from feedback import jobs
from feedback.models import Encoder, Feedback, FeedbackVector, InboxItem
from tests.feedback.samples import (
    RENTS,
    SCHOOLS,
    THANKS,
    accept,
    actions,
    day,
    receipt,
    reject,
    send,
    taught,
)


def post_json(api, route, body):
    """Escapes a lone surrogate, as a client's JSON library would."""
    return api.post(f"/api/{route}", json.dumps(body), content_type="application/json")


def queue_status(api):
    return api.get("/api/feedback/queue-status").json()


def test_sync_only_queues_and_workers_embed_in_batches(api, work, settings):
    settings.EMENDO_INBOX_BATCH = 2

    assert send(api, reject(THANKS), accept(SCHOOLS), accept(RENTS)) == receipt(queued=3)
    assert queue_status(api) == {"pending": 3, "processed": 0, "failed": 0}
    assert not Encoder.objects.exists()

    jobs.learn.handler("")
    assert queue_status(api) == {"pending": 1, "processed": 2, "failed": 0}
    assert FeedbackVector.objects.count() == 2

    work()
    assert queue_status(api) == {"pending": 0, "processed": 3, "failed": 0}
    assert FeedbackVector.objects.count() == 3
    assert api.get("/api/feedback/stats/").json() == {
        "total_examples": 3,
        "golden_count": 0,
        "accept_count": 2,
        "reject_count": 1,
        "is_cold_start": False,
    }


def test_every_field_comes_back_as_it_was_sent(api, teach):
    sent = reject(
        'Tab\t, "quote", back\\slash,\nline and \U0001f600',
        reason_category="small_talk",
        user_notes="\\N",
        source_id="episode 4",
        created_at=day(1),
        reviewer="Zoë",
        external_id="7",
        retracted=False,
    )
    teach(sent | {"verdict": "Rejected", "reason_category": "Small talk", "external_id": 7})

    [listed] = api.get("/api/feedback").json()["results"]

    assert {name: listed[name] for name in sent} == sent


def test_a_bad_item_is_reported_by_index_and_blocks_no_other(api, work):
    bad = [
        ("Expected a JSON object", "just text"),
        ("Expected a JSON object", None),
        ("verdict", reject(THANKS, verdict="maybe")),
        ("verdict", reject(THANKS, verdict=None)),
        ("entity_text", reject("  ")),
        ("entity_text", reject("a\0b")),
        ("entity_text", reject("a\ud800b")),
        ("entity_text", reject(12)),
        ("entity_text", reject(["a"])),
        ("entity_text", reject("x" * 5001)),
        ("entity_type", reject(THANKS, entity_type="claim; --")),
        ("entity_type", reject(THANKS, entity_type=3)),
        ("user_notes", reject(THANKS, user_notes={"a": 1})),
        ("external_id", reject(THANKS, external_id="\0")),
        ("created_at", reject(THANKS, created_at="yesterday")),
        ("created_at", reject(THANKS, created_at="2999-01-01")),
        ("retracted", reject(THANKS, retracted="\ud800")),
        ("entity_type, entity_text, verdict", {"retracted": True}),
    ]
    sound = reject(THANKS, **{"unknown\ud800": "ignored"})
    sent = [accept(SCHOOLS), *(item for _, item in bad), sound]

    answer = post_json(api, "feedback/sync", {"feedbacks": sent}).json()
    work()

    assert (answer["queued"], answer["duplicates"]) == (2, 0)
    assert [error["index"] for error in answer["errors"]] == list(range(1, len(bad) + 1))
    for (start, _), error in zip(bad, answer["errors"], strict=True):
        assert error["message"].startswith(start)
    assert taught() == [(SCHOOLS, "accept"), (THANKS, "reject")]


def test_a_request_that_cannot_be_used_gets_the_usual_error(api, settings):
    settings.EMENDO_SYNC_MAX_ITEMS = settings.EMENDO_SCREEN_MAX_ITEMS = 2
    entity = {"entity_type": "claim", "entity_text": THANKS}
    faults = [
        {"entity_text": ""},
        {"entity_text": "\0"},
        {"entity_type": None},
        {"importance": 11},
        {"importance": "high"},
        {"importance": 10**400},
    ]
    responses = [
        *(
            post_json(api, "feedback/sync", body)
            for body in ([], None, {"feedback": []}, {"feedbacks": {}}, {"feedbacks": [entity] * 3})
        ),
        *(post_json(api, "taste/screen", {"entities": [entity | fault]}) for fault in faults),
        post_json(api, "taste/screen", {"entities": [entity] * 3}),
        post_json(api, "taste/screen", {"entities": ["\ud800"]}),
        post_json(api, "taste/examples", {"tags": 5}),
        api.post("/api/feedback/sync", "{broken", content_type="application/json"),
        api.get("/api/feedback?since=soon"),
        api.get("/api/feedback/reasons?verdict=%00"),
    ]

    assert [response.status_code for response in responses] == [400] * len(responses)
    assert all(set(response.json()["error"]) == {"code", "message"} for response in responses)
    assert not InboxItem.objects.exists()


def test_every_route_needs_a_token(db):
    stranger = APIClient()
    reads = ["feedback", "feedback/stats", "feedback/queue-status", "feedback/reasons"]
    writes = ["feedback/sync", "taste/screen", "taste/examples"]

    assert {stranger.get(f"/api/{route}").status_code for route in reads} == {401}
    assert {stranger.post(f"/api/{route}").status_code for route in writes} == {401}


def test_a_replay_makes_no_duplicates_before_or_after_it_is_processed(api, work):
    batch = [reject(THANKS), accept(SCHOOLS, external_id="a"), accept(RENTS, created_at=day(1))]

    assert send(api, *batch, batch[0]) == receipt(queued=3, duplicates=1)
    assert send(api, *batch) == receipt(duplicates=3)
    work()
    InboxItem.objects.all().delete()
    assert send(api, *batch) == receipt(duplicates=3)
    assert Feedback.objects.count() == 3


def test_the_same_id_with_new_content_updates(api, teach):
    history = [reject(THANKS, external_id="a"), reject(SCHOOLS, external_id="a")]
    teach(history[0])
    row_id = Feedback.objects.get().pk

    assert teach(history[1]) == receipt(queued=1)
    assert teach(*history) == receipt(duplicates=2)
    assert Feedback.objects.get().pk == row_id
    reworded = "Last year the city closed 12 schools."
    assert actions(api, THANKS, reworded) == ["keep", "discard"]


@pytest.mark.parametrize("processed_between", [True, False])
def test_an_older_version_never_overwrites_a_newer(api, work, processed_between):
    send(api, accept(THANKS, external_id="a", created_at=day(2)))
    if processed_between:
        work()

    assert send(api, reject(THANKS, external_id="a", created_at=day(1))) == receipt(duplicates=1)
    work()
    assert taught() == [(THANKS, "accept")]


def test_a_history_sent_newest_first_is_not_taken_for_a_replay(teach):
    old = reject(THANKS, external_id="a", created_at=day(1))
    teach(old)

    assert teach(old | {"verdict": "accept", "created_at": day(2)}, old) == receipt(1, 1)
    assert taught() == [(THANKS, "accept")]


@pytest.mark.parametrize(
    "retraction",
    [
        {"external_id": "a", "retracted": True},
        {"external_id": "a", "retracted": True, "created_at": day(2)},
        reject(THANKS, external_id="a", retracted=True, created_at=day(1)),
    ],
)
def test_a_retraction_holds_in_any_order_and_against_replays(api_as, teach, retraction):
    decision = reject(THANKS, external_id="a", created_at=day(1))
    in_order, overtaken, together = map(api_as, ("in-order", "overtaken", "together"))

    for item in (decision, retraction, decision):
        teach(item, client=in_order)
    for item in (retraction, decision):
        teach(item, client=overtaken)
    teach(decision, client=together)
    teach(retraction, decision, client=together)

    assert taught() == []
    assert not FeedbackVector.objects.exists()
    [listed] = in_order.get("/api/feedback").json()["results"]
    assert (listed["entity_text"], listed["retracted"]) == (THANKS, True)


def test_a_later_decision_follows_a_retraction(api, teach):
    teach({"external_id": "a", "retracted": True, "created_at": day(1)})
    assert api.get("/api/feedback").json()["results"] == []

    teach(reject(THANKS, external_id="a", created_at=day(2)))
    assert taught() == [(THANKS, "reject")]


def test_feedback_without_an_id_is_retracted_by_its_content(teach):
    teach(reject(THANKS, reviewer="ann"), reject(THANKS, reviewer="bob"))
    teach(reject(THANKS.upper(), reviewer="ann", retracted=True))

    assert [row.reviewer for row in Feedback.objects.teaching()] == ["bob"]


def test_ids_and_listings_belong_to_the_user_of_the_token(api, api_as, teach):
    rival = api_as("rival")
    teach(reject(THANKS, external_id="a"))
    teach(accept(SCHOOLS, external_id="a"), client=rival)

    def listed(client):
        return [row["entity_text"] for row in client.get("/api/feedback").json()["results"]]

    assert send(api_as("newsroom"), reject(THANKS, external_id="a")) == receipt(duplicates=1)
    assert (listed(api), listed(rival)) == ([THANKS], [SCHOOLS])
    assert listed(api_as("editor", "moderator")) == [THANKS, SCHOOLS]


def test_the_listing_pages_through_what_changed_since(api, teach, settings):
    settings.EMENDO_PAGE_SIZE = 1
    teach(reject(THANKS, external_id="a"), accept(SCHOOLS))
    since = timezone.now().isoformat()
    teach(accept(RENTS), {"external_id": "a", "retracted": True})

    first = api.get(f"/api/feedback?since={since}").json()
    second = api.get(first["next"]).json()

    assert [page["results"][0]["entity_text"] for page in (first, second)] == [THANKS, RENTS]
    assert second["next"] is None


def test_an_item_that_can_no_longer_be_read_fails_alone(api, work):
    send(api, reject(THANKS), accept(SCHOOLS))
    InboxItem.objects.filter(payload__contains=THANKS).update(payload='{"verdict": "reject"}')
    work()

    assert queue_status(api) == {"pending": 0, "processed": 1, "failed": 1}
    assert taught() == [(SCHOOLS, "accept")]


def test_a_batch_that_is_absorbed_twice_changes_nothing(teach, work):
    teach(reject(THANKS, external_id="a"), accept(SCHOOLS, external_id="a"), accept(RENTS))
    vectors = list(FeedbackVector.objects.order_by("pk"))

    InboxItem.objects.update(status="pending")
    jobs.learn_soon()
    work()

    assert taught() == [(SCHOOLS, "accept"), (RENTS, "accept")]
    assert list(FeedbackVector.objects.order_by("pk")) == vectors


def test_processed_inbox_rows_go_after_a_week_and_feedback_stays(api, teach):
    teach(reject(THANKS), accept(SCHOOLS))
    send(api, accept(RENTS))
    for text, days in ((THANKS, 7.1), (SCHOOLS, 6.9)):
        then = timezone.now() - timedelta(days=days)
        InboxItem.objects.filter(payload__contains=text).update(processed_at=then)
    InboxItem.objects.update(received_at=timezone.now() - timedelta(days=30))

    jobs.tidy.handler("")

    assert queue_status(api) == {"pending": 1, "processed": 1, "failed": 0}
    assert Feedback.objects.count() == 2
