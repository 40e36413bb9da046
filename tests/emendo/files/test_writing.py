import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emendo.files import parse_records, write_records

FIELDS = ["text", "external_id", "sources", "created_at"]
FORMATS = ["csv", "json", "jsonl"]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("writing") / "out"


def round_trip(path, rows, file_format):
    with path.open("wb") as stream:
        assert write_records(iter(rows), FIELDS, stream, file_format) == len(rows)
    records = parse_records(
        path.read_bytes(), fields=FIELDS, date_fields=["created_at"], max_bytes=10**6
    )
    assert not any(record.error for record in records)
    return [{name: value for name, value in r.values.items() if value is not None} for r in records]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "\r=1", "007"])
def test_csv_is_safe_to_open_in_excel(text):
    stream = io.BytesIO()
    write_records([{"text": text, "score": -1.5}], ["text", "score"], stream, "csv")
    rows = csv.reader(io.StringIO(stream.getvalue().decode(), newline=""))
    assert list(rows) == [['\ufeff"text"', "score"], [f"'{text}", "-1.5"]]


@pytest.mark.parametrize("file_format", FORMATS)
def test_lists_and_dates_are_read_back(path, file_format):
    row = {
        "sources": [{"url": "https://a.example"}],
        "created_at": datetime(2024, 3, 4, tzinfo=UTC),
    }
    assert round_trip(path, [row], file_format) == [
        row | {"created_at": "2024-03-04T00:00:00+00:00"}
    ]


@pytest.mark.parametrize("file_format", ["csv", "json"])
def test_no_rows(path, file_format):
    assert round_trip(path, [], file_format) == []


PIECES = st.sampled_from([*"=+-@'\",;\t\r\n []{}", "12.0", "1E+15", "___", '["a"]', "\u2028"])
TEXT = st.lists(PIECES | st.text(min_size=1, max_size=2), min_size=1, max_size=6).map("".join)
ROW = st.fixed_dictionaries(
    {"text": TEXT.filter(str.strip), "external_id": TEXT, "sources": st.lists(TEXT, max_size=2)}
)


@pytest.mark.parametrize("file_format", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=200)
@given(rows=st.lists(ROW, min_size=1, max_size=3))
def test_whatever_is_written_is_read_back(path, file_format, rows):
    assert round_trip(path, rows, file_format) == rows
