from feedback import jobs, learning
from feedback.models import FeedbackVector, TasteModel
from tests.feedback.samples import CHATTER, FACTS, accept, actions, lessons, reject, screen

NEW_FACT = "Steel output dropped by 30 percent in 2015."
NEW_CHATTER = "Okay, well, sorry, let me see."


def active_model():
    return TasteModel.objects.get(active=True)


def test_each_type_learns_a_score_that_ranks_texts_it_has_not_seen(api, teach):
    teach(*lessons())

    fact, chatter = screen(api, NEW_FACT, NEW_CHATTER)

    assert 0 <= chatter["keep_score"] < fact["keep_score"] <= 1
    assert screen(api, NEW_FACT, entity_type="jargon")[0]["keep_score"] is None
    assert (active_model().entity_type, active_model().example_count) == ("claim", 16)
    assert active_model().on_decisions


def test_the_lowest_score_flags_but_never_discards_or_overrules_a_reviewer(api, teach, settings):
    teach(*lessons())
    model = active_model()
    model.delete()
    model.parameters["threshold"] = 1.1
    model.save()

    fact, accepted = screen(api, NEW_FACT, FACTS[0])

    assert (fact["action"], fact["matched"], accepted["action"]) == ("flag", None, "boost")
    assert "keep score" in fact["reason"]
    settings.EMENDO_LEARNED_FLAGS = False
    assert actions(api, NEW_FACT) == ["keep"]


def test_a_model_is_refitted_only_when_its_feedback_changes(teach, work):
    teach(*lessons())
    first = active_model()

    jobs.learn_soon()
    work()
    assert active_model() == first

    teach(accept(NEW_FACT))
    assert active_model().example_count == 17


def test_a_withdrawn_decision_leaves_the_model_at_the_next_fit(api, teach):
    teach(*lessons())

    teach(reject(CHATTER[0], retracted=True))
    vector_ids = FeedbackVector.objects.values_list("pk", flat=True)
    assert sorted(active_model().vector_ids) == sorted(vector_ids)
    assert active_model().example_count == 15

    teach(*(reject(text, retracted=True) for text in CHATTER))
    assert screen(api, NEW_FACT)[0]["keep_score"] is None


def test_a_worse_fit_replaces_the_model_only_to_forget_a_withdrawn_decision(teach, monkeypatch):
    monkeypatch.setattr(learning, "is_no_worse", lambda *_: False)
    teach(*lessons())
    first = active_model()

    teach(accept(NEW_FACT))
    assert active_model() == first

    teach(reject(CHATTER[0], retracted=True))
    assert active_model() != first
