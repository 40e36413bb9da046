"""What one client cannot do to another, though the route admits both."""

from django.contrib.auth.models import User

from feedback.models import Feedback

LESSON = {"entity_type": "claim", "entity_text": "Thanks for watching.", "verdict": "reject"}


def sync(client, work, **item):
    assert not client.post("/api/feedback/sync", {"feedbacks": [item]}).json()["errors"]
    work()


def test_a_client_cannot_pose_as_anothers_reviewer(api, api_as, work):
    sync(api, work, **LESSON, reviewer="Ada")
    theirs = Feedback.objects.get()
    posing = {"reviewer": "Ada", "owner": theirs.owner_id, "origin": "review"}

    sync(api_as("rival"), work, **LESSON | posing | {"verdict": "accept"})

    # The same reviewer's later decision would have replaced the first.
    assert set(Feedback.objects.values_list("owner__username", "origin", "standing")) == {
        ("newsroom", "sync", "teaching"),
        ("rival", "sync", "teaching"),
    }


def test_a_client_cannot_change_or_retract_anothers_feedback(api, api_as, work):
    sync(api, work, **LESSON, external_id="a")
    sync(api, work, **LESSON, reviewer="Ada")
    before, rival = api.get("/api/feedback").json(), api_as("rival")

    sync(
        rival,
        work,
        **LESSON | {"verdict": "accept"},
        external_id="a",
        id=before["results"][0]["id"],
    )
    sync(rival, work, external_id="a", retracted=True)
    sync(rival, work, **LESSON, reviewer="Ada", retracted=True)

    assert [each["standing"] for each in before["results"]] == ["teaching", "teaching"]
    assert api.get("/api/feedback").json() == before


def test_a_clients_user_cannot_log_in(api, client):
    user = User.objects.get(username="newsroom")
    assert not user.has_usable_password()
    client.force_login(user)
    assert client.get("/admin/")["Location"].startswith("/admin/login/")
