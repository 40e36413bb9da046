import pytest
from django.apps import apps
from django.db import IntegrityError

from emendo import prompts, tokens
from emendo.models import Amendment, PromptVersion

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


def amendment(content, name="", section="heuristics", stage="triage"):
    return Amendment(stage=stage, section=section, name=name, content=content)


def test_amendments_are_one_line_each_under_their_section(shipped):
    added = [amendment("Be\n## brief.", section="instructions"), amendment("Dates.", "Mind")]
    (version,) = prompts.amend(added, None)
    assert version.text == (
        "First.\n\n## Heuristics\n\n- Mind: Dates.\n\n## Instructions\n\n- Be ## brief.\n"
    )


def test_withdrawing_an_amendment_keeps_later_ones_and_restores_the_one_it_replaced(shipped):
    old, new, later = amendment("Old.", "Rule"), amendment("New.", "Rule"), amendment("Later.")
    texts = [prompts.amend([each], None)[0].text for each in (old, new, later)]
    assert "Old." not in texts[-1]

    (version,) = prompts.withdraw([new], None)
    assert (version.version, version.text) == (4, texts[0] + "- Later.\n")
    assert prompts.withdraw([new], None) == [version]


def test_amendments_outlast_a_new_base(shipped):
    prompts.amend([amendment("Kept.")], None)
    shipped.write_text("Second.")
    assert active() == (2, "Second.\n\n## Heuristics\n\n- Kept.\n")
    assert prompts.publish("triage", "Ours.", tokens.api_user("desk")).text.endswith("- Kept.\n")


def test_a_candidate_is_assembled_as_it_would_be_deployed_and_saves_nothing(shipped):
    (version,) = prompts.amend([amendment("Scores.", "Sport", "categories")], None)
    changes = [amendment("", "Sport", "categories"), amendment("Rain.", "Weather", "categories")]
    candidate = prompts.prompt_of(version, [*changes, amendment("Elsewhere.", stage="other")])

    assert (candidate.categories, candidate.version) == ({"Weather"}, None)
    assert prompts.prompt_of(prompts.active_prompt("triage")).categories == {"Sport"}
    assert prompts.amend(changes, None)[0].text == candidate.text


def test_an_amendment_to_an_unknown_stage_is_not_kept():
    with pytest.raises(PromptVersion.DoesNotExist):
        prompts.amend([amendment("Lost.", stage="unknown")], None)
    assert prompts.standing("unknown") == []
