from datetime import UTC, date, datetime

import pytest

from emendo.errors import InvalidInput
from emendo.metadata import Metadata
from emendo.validation import Day, Input, WebAddress, parse


def test_text_is_trimmed_and_null_is_empty():
    given = {"title": " Budget ", "tags": "tax, 2024", "categories": [7], "url": None, "other": 1}

    assert parse(Metadata, given).given() == {
        "title": "Budget",
        "tags": ["tax", "2024"],
        "categories": ["7"],
    }


@pytest.mark.parametrize(
    ("given", "moment"),
    [
        ("2024-03-01", datetime(2024, 3, 1, tzinfo=UTC)),
        ("2024-03-01T10:00:00", datetime(2024, 3, 1, 10, tzinfo=UTC)),
        ("2024-03-01T10:00:00+02:00", datetime(2024, 3, 1, 8, tzinfo=UTC)),
        (1709287200, datetime(2024, 3, 1, 10, tzinfo=UTC)),
        (" ", None),
        (None, None),
    ],
)
def test_moments_are_in_utc(given, moment):
    assert parse(Metadata, {"recorded_at": given}).recorded_at == moment


@pytest.mark.parametrize(
    ("given", "start"),
    [
        (["title"], "Expected a JSON object."),
        ({"title": "a\0b"}, "title: holds a NUL"),
        ({"title": True}, "title: "),
        ({"title": "x" * 501}, "title: "),
        ({"tags": ["fine", "\ud800"]}, "tags.1: holds a NUL character or half of a surrogate"),
        ({"tags": {"a": 1}}, "tags: "),
        ({"recorded_at": "last week"}, "recorded_at: "),
        ({"recorded_at": "\ud800"}, "recorded_at: "),
        ({"recorded_at": 1e300}, "recorded_at: "),
        ({"recorded_at": "0001-01-01T00:00:00+05:00"}, "recorded_at: is out of range."),
    ],
)
def test_a_fault_is_one_line_that_names_its_field(given, start):
    with pytest.raises(InvalidInput) as caught:
        parse(Metadata, given)

    assert str(caught.value).startswith(start)
    assert str(caught.value).isprintable()


class Page(Input):
    url: WebAddress = "https://example.org"
    day: Day = None


@pytest.mark.parametrize(
    ("given", "day"),
    [
        (" 2024-03-01 ", date(2024, 3, 1)),
        ("2024-03-01T23:30:00-05:00", date(2024, 3, 1)),
        (datetime(2024, 3, 1, 10, tzinfo=UTC), date(2024, 3, 1)),
        ("", None),
        (None, None),
    ],
)
def test_a_day_is_the_one_that_was_written(given, day):
    assert parse(Page, {"day": given}).day == day


@pytest.mark.parametrize("given", ["01/02/2024", "2024-02-30", "soon", True])
def test_what_is_no_day_is_refused(given):
    with pytest.raises(InvalidInput, match=r"^day: "):
        parse(Page, {"day": given})


def test_a_web_address_is_trimmed_and_otherwise_kept():
    assert parse(Page, {"url": " HTTP://bücher.example:81/a?b#c\n"}).url == (
        "HTTP://bücher.example:81/a?b#c"
    )


@pytest.mark.parametrize(
    "given",
    [
        *("javascript:alert(1)", "javascript://example.org/%0Aalert(1)", "file:///notes.txt"),
        *("example.org", "//example.org", "https://", "http://[", "https://example.org:port"),
        *("https://example.org/" + "a" * 2000, "https://example.org/\0", None),
    ],
)
def test_anything_else_is_no_web_address(given):
    with pytest.raises(InvalidInput, match=r"^url: "):
        parse(Page, {"url": given})
