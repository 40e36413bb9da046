import pytest
from django.db import connection

from feedback.models import Feedback, Shelf
from tests.feedback.samples import (
    CHATTER,
    FACTS,
    RENTS,
    SCHOOLS,
    THANKS,
    accept,
    actions,
    day,
    lessons,
    reject,
    screen,
    taught,
)

REWORDED = "Last year the city closed twelve schools."
RECOUNTED = "The city closed 13 schools last year."
NEGATED = "The city did not close 12 schools last year."


def test_with_no_feedback_everything_is_kept(api):
    assert screen(api) == []
    assert screen(api, SCHOOLS, importance=7) == [
        {"action": "keep", "importance": 7, "keep_score": None, "reason": "", "matched": None}
    ]


def test_a_rejection_discards_the_same_and_only_flags_the_similar(api, teach):
    teach(reject(SCHOOLS, reason_category="small_talk"))

    results = screen(api, SCHOOLS.lower(), REWORDED, RECOUNTED, NEGATED, THANKS)

    assert [each["action"] for each in results] == ["discard", "discard", "flag", "flag", "keep"]
    assert results[0]["reason"] == f"The same as “{SCHOOLS}”, rejected by a reviewer (small talk)."
    example = {"id": Feedback.objects.get().pk, "entity_text": SCHOOLS, "verdict": "reject"}
    assert [each["matched"] for each in results[:4]] == [
        example | {"similarity": pytest.approx(similarity, abs=0.005)}
        for similarity in (1, 0.97, 0.965, 0.846)
    ]


def test_a_light_rewording_is_flagged_however_far_its_vector(api, teach):
    teach(reject("It's bad."))

    [result] = screen(api, "It's not good.")

    assert (result["action"], result["matched"]["entity_text"]) == ("flag", "It's bad.")
    assert result["matched"]["similarity"] < 0.8


def test_an_acceptance_boosts_only_the_same_and_never_past_ten(api, teach):
    teach(accept(SCHOOLS))

    results = [
        *screen(api, SCHOOLS, REWORDED, RECOUNTED, importance=6),
        *screen(api, SCHOOLS, importance=9),
        *screen(api, SCHOOLS, importance=0),
    ]

    assert [(each["action"], each["importance"]) for each in results] == [
        *(("boost", 8), ("boost", 8), ("keep", 6), ("boost", 10), ("boost", 2))
    ]


def test_rejections_come_first(api, teach):
    teach(accept(SCHOOLS), reject(RECOUNTED))

    assert actions(api, SCHOOLS, RECOUNTED) == ["flag", "discard"]


def test_feedback_bears_on_its_own_type_and_a_name_on_its_own_words(api, teach):
    name = "Martin Luther King"
    teach(reject(name, entity_type="person"), accept(name, entity_type="Street Name"))
    asked = [("person", name), ("street_name", name), ("jargon", name), ("person", f"{name} Jr.")]
    entities = [{"entity_type": kind, "entity_text": text} for kind, text in asked]

    results = api.post("/api/taste/screen/", {"entities": entities}).json()["results"]

    assert [each["action"] for each in results] == ["discard", "boost", "keep", "flag"]


def test_thresholds_are_settings(api, teach, settings):
    teach(reject(SCHOOLS))
    settings.EMENDO_DISCARD_SIMILARITY, settings.EMENDO_FLAG_SIMILARITY = 0.99, 0.9

    assert actions(api, SCHOOLS, REWORDED, NEGATED) == ["discard", "flag", "keep"]


def test_a_later_decision_replaces_the_same_reviewers_earlier_one(api, teach):
    teach(accept(SCHOOLS, reviewer="ann", external_id="later", created_at=day(2)))
    teach(reject(SCHOOLS, reviewer="ann", external_id="earlier", created_at=day(1)))
    assert actions(api, SCHOOLS, REWORDED) == ["boost", "boost"]

    teach({"external_id": "later", "retracted": True})
    assert actions(api, SCHOOLS, REWORDED) == ["discard", "discard"]


def test_of_undated_decisions_the_last_in_the_batch_is_the_later(teach):
    teach(reject(SCHOOLS, external_id="a"))
    teach(accept(SCHOOLS, external_id="b"), reject(SCHOOLS, external_id="a", user_notes="Sure."))

    assert taught() == [(SCHOOLS, "reject")]


def test_where_reviewers_disagree_a_text_is_flagged(api, api_as, teach):
    teach(reject(SCHOOLS, reviewer="ann"), accept(SCHOOLS, reviewer="bob"))
    teach(reject(THANKS, reviewer="ann"))
    teach(accept(THANKS, reviewer="ann"), client=api_as("rival"))

    results = screen(api, SCHOOLS, REWORDED, THANKS)

    assert [each["action"] for each in results] == ["flag"] * 3
    assert all(each["reason"].startswith("Reviewers disagree") for each in results)


def test_a_reason_about_one_transcript_teaches_nothing(api, teach):
    teach(
        accept(SCHOOLS),
        reject(SCHOOLS, reason_category="duplicate"),
        reject(RENTS, reason_category="Not in transcript"),
        reject(THANKS, reason_category="a reason of our own"),
    )

    assert actions(api, SCHOOLS, RENTS, THANKS) == ["boost", "keep", "discard"]
    assert api.get("/api/feedback/stats").json()["total_examples"] == 2


def test_an_indexed_shelf_finds_the_same_and_follows_changes(api, teach, settings):
    settings.EMENDO_INDEX_MIN_VECTORS, settings.EMENDO_LEARNED_FLAGS = 9, False
    teach(*lessons(), reject(SCHOOLS, external_id="a"))

    [shelf] = Shelf.objects.filter(indexed=True)
    with connection.cursor() as cursor:
        cursor.execute("SELECT indexdef FROM pg_indexes WHERE indexdef LIKE '%hnsw%'")
        [[definition]] = cursor.fetchall()
    assert (shelf.verdict, f"shelf_id = {shelf.pk}" in definition) == ("reject", True)
    texts = [REWORDED, NEGATED, CHATTER[0], FACTS[0]]
    assert actions(api, *texts) == ["discard", "flag", "discard", "boost"]

    teach({"external_id": "a", "retracted": True})
    assert actions(api, REWORDED) == ["keep"]
    teach(reject(SCHOOLS, external_id="b"))
    assert actions(api, REWORDED) == ["discard"]
