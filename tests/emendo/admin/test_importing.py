import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile

from feedback.models import Feedback

ROWS = (
    b"Entity Type,Entity Text,Verdict,Mood\njargon,<b>repo</b>,Accepted,calm\njargon,swap,maybe,\n"
)


@pytest.fixture
def send(admin_client, reasons):
    def post(content, **fields):
        fields["file"] = SimpleUploadedFile("rows.csv", content)
        return admin_client.post("/admin/feedback/feedback/import/", fields)

    return post


def test_a_preview_saves_nothing_and_its_confirmation_does(send, work):
    preview = send(ROWS)
    work()
    assert (preview.context["result"].new, preview.context["ignored"]) == (1, ["mood"])
    assert ("Line 3" in preview.text, "&lt;b&gt;repo" in preview.text) == (True, True)
    assert not Feedback.objects.exists()

    reply = send(ROWS, confirm=preview.context["digest"])
    work()
    assert reply["HX-Redirect"] == "/admin/feedback/feedback/"
    assert Feedback.objects.get().entity_text == "<b>repo</b>"
    assert LogEntry.objects.get().change_message == "Imported 1; 0 known already; 1 refused."
    assert "nothing new" in send(ROWS).text


def test_another_file_than_the_previewed_one_is_only_previewed(send):
    reply = send(ROWS.replace(b"repo", b"bond"), confirm=send(ROWS).context["digest"])
    assert ("bond" in reply.text, LogEntry.objects.count()) == (True, 0)


def test_an_unreadable_file_says_why(send, settings):
    assert "This is a PDF" in send(b"%PDF-1.7").text
    settings.EMENDO_MAX_IMPORT_BYTES = 10
    assert "too large" in send(ROWS).text
