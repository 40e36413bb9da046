import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection

from emendo.metadata import Metadata
from emendo.models import Job
from extraction.models import Run, Source
from extraction.readers import read_bytes, read_text
from extraction.runs import starting
from extraction.sources import editing, intake
from tests.extraction.material import FARES, TALK
from tests.loopback.replies import Fault

SRT = "1\n00:00:01,000 --> 00:00:04,000\nAna: The café\u2019s rent rose 9 percent.\n"


def receive(text=TALK, *, again=False, owner=None, **metadata):
    return intake.receive(read_text(text), metadata=Metadata(**metadata), again=again, owner=owner)


def finish_runs():
    Run.objects.update(status="done")
    Job.objects.all().delete()


@pytest.mark.parametrize(
    "saved",
    [
        SRT.replace("\n", "\r\n").encode("utf-16"),
        SRT.replace("\n", "\r").encode("cp1252"),
        SRT.replace("é", "e\u0301").encode("utf-8-sig"),
        "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ana>The café\u2019s rent rose 9 percent.".encode(),
        "The café\u2019s rent\nrose 9 percent.".encode(),
    ],
)
def test_a_transcript_is_known_however_it_was_saved(db, saved):
    first = receive(SRT)
    finish_runs()

    second = intake.receive(read_bytes(saved, max_bytes=1000))

    assert (first.notice, second.source) == ("", first.source)
    assert "not processed again" in second.notice
    assert (Run.objects.count(), Job.objects.count()) == (1, 0)


@pytest.mark.parametrize(("old", "new"), [("9", "8"), ("Ana", "Bo"), ("01,000", "02,000")])
def test_other_words_speakers_or_times_make_a_new_source(db, old, new):
    assert receive(SRT).source != receive(SRT.replace(old, new)).source


def test_another_date_is_another_occasion_but_a_corrected_one_is_not(db):
    first = receive(recorded_at="2024-03-04").source
    editing.change_details(first, {"recorded_at": "2024-04-03"})
    editing.name_speaker(first, 0, "The chair", "all")

    assert receive(recorded_at="2024-03-04").source == first
    assert receive(recorded_at="2024-04-03").source == first
    assert receive(recorded_at="2025-01-01").source != first


def test_the_sample_is_never_taken_for_a_real_source(db):
    sample = starting.submit(read_text(TALK), is_sample=True)
    assert receive().source != sample


def test_new_details_fill_gaps_and_replace_nothing_unless_asked(db):
    receive(title="Buses", tags=["fares"])

    second = receive(title="Other", tags=["routes"], url="https://example.org/v")

    assert second.notice.endswith("Updated: tags, link. Left unchanged: title.")
    assert (second.source.title, second.source.details.tags) == ("Buses", ["fares", "routes"])
    assert receive(title="Other", again=True).source.title == "Other"


def test_a_client_cannot_change_the_details_of_anothers_source(api_as):
    api_as("first").post("/api/sources", {"text": TALK})

    reply = api_as("second").post("/api/sources", {"text": TALK, "recorded_at": "1999-01-01"})

    assert "Left unchanged: date." in reply.data["notice"]
    assert Source.objects.get().recorded_on is None


def test_rest_says_that_it_was_known_and_repeats_it_when_asked(api):
    first = api.post("/api/sources", {"text": TALK}).data
    second = api.post("/api/sources", {"text": TALK})
    assert (first["duplicate"], second.data["duplicate"], second.status_code) == (False, True, 202)
    assert Run.objects.count() == 1

    third = api.post("/api/sources", {"text": TALK, "again": True}).data

    assert first["id"] == second.data["id"] == third["id"]
    assert Run.objects.count() == 2


def test_rest_takes_one_transcript_with_its_description(api):
    def send(**contents):
        files = [SimpleUploadedFile(f"a.{end}", text.encode()) for end, text in contents.items()]
        return api.post("/api/sources", {"file": files}, format="multipart").data

    assert send(**{"en.srt": SRT, "info.json": '{"title": "Rents"}'})["title"] == "Rents"
    assert "one transcript at a time" in send(srt=SRT, txt=TALK)["error"]["message"]


def test_two_that_arrive_at_once_make_one_source(transactional_db):
    both_ready = threading.Barrier(2)

    def send(_):
        both_ready.wait()
        try:
            return receive().source.pk
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(send, range(2)))) == 1
    assert Run.objects.count() == 1


def test_a_failed_one_is_tried_again_and_a_finished_one_costs_nothing(model, work):
    model.server.queue(Fault(401))
    receive()
    work(allow_failures=True)

    assert "tried again" in receive().notice
    work()
    paid_for = len(model.server.requests)
    receive()
    work()

    assert Run.objects.get().status == "done"
    assert len(model.server.requests) == paid_for


def test_a_language_model_follows_the_built_in_engine_but_not_the_reverse(model, settings):
    for engine in ("builtin", "anthropic", "builtin", "anthropic"):
        settings.EMENDO_ENGINE = engine
        receive()
        finish_runs()

    assert [run.engine for run in Run.objects.order_by("pk")] == ["builtin", "anthropic"]


def test_a_failed_run_can_be_retried_after_its_jobs_are_gone(db):
    source = receive().source
    Run.objects.update(status="failed", error="No key.")
    Job.objects.all().delete()

    starting.retry(source)

    assert (Run.objects.get().status, Job.objects.count()) == ("queued", 1)


def test_process_takes_a_folder_and_goes_on_past_a_bad_file(reasons, tmp_path, capsys):
    (tmp_path / "later").mkdir()
    contents = {
        "a.pdf": b"%PDF-1.7",
        "talk.en.txt": TALK.encode(),
        "talk.info.json": b'{"title": "Buses"}',
        "talk.mp4": b"\0\0\0 ftyp",
        "later/copy.txt": TALK.encode("utf-16"),
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)

    with pytest.raises(CommandError, match="1 of 3 files"):
        call_command("process", tmp_path, "--json")

    printed = capsys.readouterr()
    first, second = map(json.loads, printed.out.splitlines())
    assert (first["title"], first["duplicate"], second["duplicate"]) == ("Buses", False, True)
    assert FARES in [entity["text"] for entity in second["entities"]]
    assert "a.pdf: This is a PDF" in printed.err
    assert "copy.txt: This transcript is known" in printed.err
    assert Run.objects.count() == 1

    call_command("process", tmp_path / "talk.en.txt", tmp_path / "later", "--again")
    assert Run.objects.filter(status="done").count() == 2
