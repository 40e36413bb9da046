import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emendo.errors import InvalidInput
from emendo.metadata import Metadata
from extraction.readers import read_file
from extraction.readers.video_info import read_info

INFO = {
    "title": "Budget",
    "tags": ["tax, local", "jobs"],
    "categories": ["News"],
    "description": None,
    "webpage_url": "https://example.org/v",
    "upload_date": "20240304",
    "language": "es",
}


def metadata(folder, name, text="Prices rose.", info=None):
    (folder / "Talk v1.2.info.json").write_text(info or json.dumps(INFO))
    (folder / name).write_text(text)
    return read_file(folder / name, max_bytes=1000).metadata


@pytest.mark.parametrize("name", ["Talk v1.2.txt", "Talk v1.2.en.vtt", "Talk v1.2.en-orig.json3"])
def test_the_file_beside_gives_metadata(tmp_path, name):
    assert metadata(tmp_path, name) == {
        "title": "Budget",
        "tags": ["tax, local", "jobs"],
        "categories": ["News"],
        "url": "https://example.org/v",
        "recorded_at": "2024-03-04",
    }


def test_that_of_another_video_is_not_used(tmp_path):
    assert metadata(tmp_path, "Talk v1.2.part2.txt") == {}


def test_a_header_outranks_it(tmp_path):
    assert metadata(tmp_path, "Talk v1.2.txt", "Title: Mine\n\nHello.")["title"] == "Mine"


def test_a_damaged_one_is_named(tmp_path):
    with pytest.raises(InvalidInput, match=r"^Talk v1\.2\.info\.json: .*line 1"):
        metadata(tmp_path, "Talk v1.2.txt", info='{"title": ')


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=700),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(st.sampled_from(sorted(INFO)), VALUES, min_size=1))
def test_any_description_gives_metadata_that_can_be_stored(info):
    found = read_info(json.dumps(info).encode())
    assert set(Metadata.model_validate(found).given()) == set(found)
