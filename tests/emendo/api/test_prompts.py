import pytest

from emendo.models import PromptVersion
from emendo.prompts import shipped_prompts


@pytest.fixture
def moderator(api_as):
    return api_as("desk", "moderator")


@pytest.mark.parametrize("stage", ["extract", "critic", "synthesis"])
def test_a_shipped_prompt_is_served(api, stage):
    text = shipped_prompts()[stage].read_text(encoding="utf-8")
    assert api.get(f"/api/prompts/{stage}").json() == {"version": 1, "text": text}


def test_a_clients_own_stage_exists_once_it_is_posted(api, moderator):
    assert api.get("/api/prompts/triage").status_code == 404
    posted = moderator.post("/api/prompts/triage/", {"text": "Sort these."})
    assert (posted.status_code, posted.json()) == (201, {"version": 1, "text": "Sort these."})
    assert api.get("/api/prompts/triage").json() == posted.json()
    assert PromptVersion.objects.get().author.username == "desk"


def test_the_etag_holds_until_the_prompt_changes(api, moderator):
    etag = api.get("/api/prompts/extract")["ETag"]
    unchanged = api.get("/api/prompts/extract", headers={"If-None-Match": etag})
    assert (unchanged.status_code, unchanged.content, unchanged["ETag"]) == (304, b"", etag)

    moderator.post("/api/prompts/extract", {"text": "Find claims."})
    changed = api.get("/api/prompts/extract", headers={"If-None-Match": etag})
    assert changed.json() == {"version": 2, "text": "Find claims."}
    assert changed["ETag"] != etag


@pytest.mark.parametrize(
    ("stage", "body"),
    [
        ("triage", {}),
        ("triage", {"text": " \n"}),
        ("triage", {"text": "a\0b"}),
        ("triage", {"text": ["a"]}),
        ("x" * 65, {"text": "Fine."}),
    ],
)
def test_an_unusable_prompt_is_refused(moderator, stage, body):
    response = moderator.post(f"/api/prompts/{stage}", body)
    assert (response.status_code, response.json()["error"]["code"]) == (400, "invalid")
    assert not PromptVersion.objects.exists()
