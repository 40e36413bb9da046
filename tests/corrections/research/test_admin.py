import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corrections.models import Document, Fact, Research, Site
from corrections.research import inquiries
from emendo import roles
from tests.corrections.research.material import CLAIM, TRUTH, add, add_pages

pytestmark = pytest.mark.django_db

MARKUP = "<img src=x onerror=alert(1)>"


def as_role(role):
    user, client = User.objects.create(username=role), Client()
    roles.give(user, role)
    client.force_login(user)
    return client


def url(name, *args):
    return reverse(f"admin:corrections_{name}", args=args)


def test_a_moderator_researches_a_claim_and_drafts_its_fact(work):
    moderator = as_role("moderator")
    add_pages(title=MARKUP)
    asked = moderator.post(url("research_request"), {"claim": CLAIM, "said_on": ""}, follow=True)
    assert "Waiting for its turn" in asked.text
    work()
    pk = Research.objects.get().pk
    assert moderator.get(url("research_change", pk), HTTP_HX_REQUEST="true")["HX-Refresh"]
    page = moderator.post(url("research_draft", pk), follow=True).text
    assert TRUTH in page
    assert MARKUP not in page
    assert (Fact.objects.get().status, LogEntry.objects.count()) == ("draft", 2)
    document = moderator.get(url("document_change", Document.objects.first().pk)).text
    assert "Its fact (draft)" in document
    assert MARKUP not in document


def test_a_failed_fetch_keeps_the_form_and_a_pasted_text_is_added(private_web):
    moderator, given = as_role("moderator"), {"url": private_web.url, "title": "Kept"}
    page = moderator.post(url("document_add"), given).text
    assert "not a public address" in page
    assert 'value="Kept"' in page
    moderator.post(url("document_add"), given | {"text": TRUTH})
    pk = Document.objects.get().pk
    assert "Withdrawn." in moderator.post(url("document_withdraw", pk), follow=True).text
    assert "withdrawn already" in moderator.post(url("document_withdraw", pk), follow=True).text
    moderator.post(url("document_restore", pk))
    assert not Document.objects.get().withdrawn


def test_a_viewer_looks_and_changes_nothing():
    viewer, document = as_role("viewer"), add("https://example.org", TRUTH)
    research = inquiries.request(CLAIM, None)
    assert viewer.get(url("document_change", document.pk)).status_code == 200
    assert viewer.get(url("research_change", research.pk)).status_code == 200
    refused = [url("research_request"), url("document_add"), url("site_add")]
    refused += [url("document_withdraw", document.pk), url("research_draft", research.pk)]
    assert {viewer.post(each, {"claim": CLAIM}).status_code for each in refused} == {403}


def test_a_pasted_link_becomes_a_domain_in_the_table():
    moderator, fields = as_role("moderator"), {"kind": "news", "score": 0.8}
    moderator.post(url("site_add"), fields | {"domain": "https://WWW.Herald.example/news"})
    assert Site.objects.get(domain="herald.example").score == 0.8
    assert "Give a domain" in moderator.post(url("site_add"), fields | {"domain": "a b"}).text


@pytest.mark.parametrize("name", ["document", "research"])
def test_lists_take_a_fixed_number_of_queries(name):
    moderator, counts = as_role("moderator"), []
    for number in range(3):
        add(f"https://example.org/{number}", TRUTH)
        inquiries.request(f"Claim {number}", None)
        with CaptureQueriesContext(connection) as queries:
            assert moderator.get(url(f"{name}_changelist")).status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]
