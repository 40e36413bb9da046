from django.contrib.auth.models import User

from emendo import prompts, roles
from emendo.models import PromptVersion

PROMPTS = "/admin/emendo/promptversion/"


def test_the_list_has_every_shipped_stage_before_any_has_run(admin_client):
    page = admin_client.get(f"{PROMPTS}?stage=critic")
    assert [str(version) for version in page.context["cl"].result_list] == ["critic v1"]
    assert len(page.context["list_tabs"]) == 1 + len(prompts.shipped_prompts())


def test_a_version_is_compared_with_the_one_before_or_any_other(admin_client):
    first, _, third = (prompts.publish("triage", f"Say {word}.", None) for word in "abc")
    for address, old in [(f"{third.pk}/change/", "b"), (f"{first.pk}/change/?against=3", "a")]:
        page = admin_client.get(PROMPTS + address).text
        assert (f"<del> {old}</del>" in page, "<ins> c</ins>" in page) == (True, True)


def test_only_a_moderator_brings_back_an_earlier_text(client, db):
    first, _ = (prompts.publish("triage", text, None) for text in ("One\nline.", "Two."))
    for role, status in [("viewer", 403), ("moderator", 302), ("admin", 200)]:
        user = User.objects.create(username=role)
        roles.give(user, role)
        client.force_login(user)
        reply = client.post(f"{PROMPTS}{first.pk}/edit/", {"text": "One\r\nline."})
        assert reply.status_code == status

    active = PromptVersion.objects.get(active=True)
    assert (active.version, active.text, active.author.username) == (3, first.text, "moderator")
