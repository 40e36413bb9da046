import pytest

from emendo.errors import InvalidInput
from extraction.readers.folders import files_at, transcripts_among


def test_companions_are_skipped_but_a_lone_recording_is_not():
    companions = ["a.info.json", "a.webp", "a.description", "a.mp4", ".DS_Store", "~$b.docx"]
    wanted = ["a.en-US.vtt", "b.docx", "c.mp3", "d.wav.json"]
    assert transcripts_among([*companions, *wanted, "d.wav"]) == wanted


def test_folders_are_walked_by_name_without_hidden_ones(tmp_path):
    for name in ("b.txt", "a.txt", "sub/c.srt", ".git/config"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()

    found = files_at([tmp_path, tmp_path / "a.txt"])

    assert [path.name for path in found] == ["a.txt", "b.txt", "c.srt"]


def test_a_description_named_with_its_transcript_is_no_bad_file(tmp_path):
    paths = [tmp_path / name for name in ("a.en.vtt", "a.info.json", "b.info.json")]
    assert files_at(paths) == [paths[0], paths[2]]


def test_a_folder_without_transcripts_says_so(tmp_path):
    (tmp_path / "a.info.json").touch()
    with pytest.raises(InvalidInput, match="no transcript in"):
        files_at([tmp_path])
