import pytest
from django.apps import apps
from django.db import IntegrityError

from emendo import prompts, tokens
from emendo.models import PromptVersion

pytestmark = pytest.mark.django_db


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(apps.get_app_config("emendo"), "path", str(tmp_path))
    path = tmp_path / "prompts" / "triage.md"
    path.parent.mkdir()
    path.write_text("First.")
    return path


def active():
    prompt = prompts.active_prompt("triage")
    return prompt.version, prompt.text


def test_a_file_is_stored_once_and_a_changed_file_is_the_next_version(shipped):
    assert [active(), active()] == [(1, "First.")] * 2
    shipped.write_text("Second.")
    assert active() == (2, "Second.")
    assert PromptVersion.objects.get(active=False).text == "First."


def test_an_older_release_does_not_take_the_prompt_back(shipped):
    for text in ("First.", "Second.", "First."):
        shipped.write_text(text)
        latest = active()
    assert latest == (2, "Second.")


def test_a_persons_version_outlasts_an_upgrade(shipped):
    active()
    prompts.publish("triage", "Ours.", tokens.api_user("desk"))
    shipped.write_text("Second.")
    assert active() == (2, "Ours.")


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: rows.update(text="Other."),
        lambda rows: rows.update(version=9),
        lambda rows: rows.delete(),
    ],
)
def test_the_database_refuses_to_change_a_version(change):
    prompts.publish("triage", "First.", None)
    with pytest.raises(IntegrityError, match="cannot be changed"):
        change(PromptVersion.objects.all())


def test_the_database_allows_one_active_version_for_each_stage():
    for stage in ("triage", "triage", "other"):
        prompts.publish(stage, "Text.", None)
    assert PromptVersion.objects.filter(active=True).count() == 2
    with pytest.raises(IntegrityError, match="one_active_prompt"):
        PromptVersion.objects.update(active=True)
