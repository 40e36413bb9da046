import pytest
from django.core.management import CommandError, call_command

from emendo import transfers
from emendo.transfers import Exporter, Folder

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def piles(monkeypatch, tmp_path):
    files = {"kept": Exporter(["n"], lambda: [{"n": 1}]), "lost": Exporter(["n"], list)}
    monkeypatch.setitem(transfers.EXPORTERS, "piles", Folder(files))
    monkeypatch.chdir(tmp_path)


def test_several_files_go_to_this_folder_or_a_new_one(tmp_path):
    call_command("export", "piles")
    call_command("export", "piles", "--output", "a/b", "--format", "CSV")

    assert [(tmp_path / f"{n}.jsonl").read_text() for n in ("kept", "lost")] == ['{"n": 1}\n', ""]
    assert sorted(path.name for path in (tmp_path / "a/b").iterdir()) == ["kept.csv", "lost.csv"]


def test_a_wrong_format_or_folder_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"one of: jsonl, json, csv\.$"):
        call_command("export", "piles", "--format", "claimreview")
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="not a folder"):
        call_command("export", "piles", "--output", "file")
