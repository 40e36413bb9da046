import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from corrections.models import Conversation, Correction, Fact
from emendo import roles
from tests.corrections.verifier.material import SOURCE, correct

LIST = "/admin/corrections/correction/"


def logged_in(role, name=None):
    user = User.objects.create(username=name or role)
    roles.give(user, role)
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def page(api):
    return f"{LIST}{correct(api)['id']}/"


def test_a_viewer_looks_but_neither_rules_nor_chats(page):
    viewer = logged_in("viewer")
    assert b"Your ruling" not in viewer.get(f"{page}change/").content
    assert viewer.post(f"{page}rule/", {"status": "verified"}).status_code == 403
    assert viewer.post(f"{LIST}chat/", {"message": "Hello?"}).status_code == 403
    assert Correction.objects.get().status == "uncertain"


def test_a_fact_needs_a_verified_correction_a_source_and_approval(page):
    moderator = logged_in("moderator")
    moderator.post(f"{page}draft-fact/", {"source": SOURCE})
    moderator.post(f"{page}rule/", {"status": "verified"})
    for source in ("", "javascript:alert(1)"):
        moderator.post(f"{page}draft-fact/", {"source": source})
    assert not Fact.objects.exists()
    for _ in range(2):
        moderator.post(f"{page}draft-fact/", {"source": SOURCE})
    assert (Fact.objects.get().status, Fact.objects.get().provenance) == ("draft", "correction")


def test_a_bulk_ruling_is_logged_and_skips_what_says_nothing(api, page):
    correct(api, "That's wrong.")
    chosen = list(Correction.objects.order_by("pk").values_list("pk", flat=True))
    logged_in("moderator").post(LIST, {"action": "verify", "_selected_action": chosen})
    assert [row.status for row in Correction.objects.order_by("pk")] == ["verified", "uncertain"]
    assert LogEntry.objects.get().user.username == "moderator"


def test_the_list_takes_a_fixed_number_of_queries(api, page):
    viewer, counts = logged_in("viewer"), []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            assert viewer.get(f"{LIST}?review=open").status_code == 200
        counts.append(len(queries))
        correct(api)
    assert counts[0] == counts[1]


def test_a_conversation_is_its_owners_alone(db):
    logged_in("moderator").post(f"{LIST}chat/", {"message": "Hello?"})
    address = f"{LIST}chat/{Conversation.objects.get().pk}/"
    assert logged_in("moderator", "other").get(address).status_code == 404
