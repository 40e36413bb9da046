import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from emendo.prompts import active_prompt
from extraction.models import Entity, Run, Source
from tests.extraction.material import FARES, TALK, entity_of

HTMX = {"HX-Request": "true"}
SOURCES, ENTITIES = "/admin/extraction/source/", "/admin/extraction/entity/"


def test_upload_reject_reprocess_and_it_is_discarded(admin_client, work):
    file = SimpleUploadedFile("buses.txt", TALK.encode())
    added = admin_client.post(f"{SOURCES}add/", {"file": file, "recorded_at": "2026-03-04"})
    assert "Waiting for a worker" in admin_client.get(added.url).text
    work()
    source, card = Source.objects.get(), f"{ENTITIES}{Entity.objects.get(text=FARES).pk}/card/"

    decided = admin_client.post(card, {"verdict": "reject", "reason": "trivial"}, headers=HTMX)
    assert "Rejected by admin (trivial)." in decided.text
    assert "No cost" in admin_client.get(f"{SOURCES}{source.pk}/reprocess/").text
    assert Run.objects.count() == 1
    admin_client.post(f"{SOURCES}{source.pk}/reprocess/", {"engine": "builtin"})
    work()

    assert Run.objects.filter(status="done").count() == 2
    assert entity_of(source, FARES)["state"] == "discarded"
    admin_client.post(card, {"verdict": "undo"})
    work()
    assert entity_of(source, FARES)["state"] == "kept"


def test_markup_stays_text(admin_client, process):
    markup = "<img src=x onerror=alert(1)>"
    source = process(f"Fares rose by {markup} percent last year.", title=markup)
    entity = source.entities.get(entity_type="claim")
    pages = ["/admin/", SOURCES, f"{SOURCES}{source.pk}/change/", ENTITIES]
    for page in [*pages, f"{SOURCES}{source.pk}/reprocess/", f"{ENTITIES}{entity.pk}/change/"]:
        html = admin_client.get(page).text
        assert "&lt;img src=x" in html, page
        assert markup not in html, page


@pytest.mark.parametrize("action", ["card", "reprocess", "retry", "add"])
def test_someone_who_may_only_look_changes_nothing(client, django_user_model, process, action):
    source = process()
    viewer = django_user_model.objects.create_user("viewer", is_staff=True)
    viewer.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client.force_login(viewer)
    addresses = {
        "card": f"{ENTITIES}{source.entities.first().pk}/card/",
        "add": f"{SOURCES}add/",
    }

    address = addresses.get(action, f"{SOURCES}{source.pk}/{action}/")
    reply = client.post(address, {"verdict": "reject", "engine": "builtin", "text": TALK})

    assert reply.status_code == 403
    assert 'value="reject"' not in client.get(f"{SOURCES}{source.pk}/change/").text


def test_an_extraction_prompt_lists_the_sources_that_it_read(admin_client, process):
    source, prompt = process(title="Buses"), active_prompt("extract")
    panel = f"/admin/extraction/snippet/relying/?prompt={prompt.pk}"
    assert "Buses" not in admin_client.get(panel).text
    source.latest_run.prompts.add(prompt)
    assert "Buses" in admin_client.get(panel).text


def test_a_verdict_links_to_its_quote_and_confirming_it_is_no_edit(admin_client, process):
    entity = process().entities.get(text=FARES)
    page = f"/admin/extraction/snippet/{entity.snippet_id}"
    admin_client.post(f"{page}/confirm/", {"analysis": entity.snippet.analysis_id})

    assert Entity.objects.get(pk=entity.pk).is_pinned
    assert ">edited<" not in admin_client.get(f"{ENTITIES}{entity.pk}/change/").text
    assert f"/change/?entity={entity.pk}" in admin_client.get(f"{page}/change/").text
