import io
import zipfile
from dataclasses import astuple
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emendo.errors import InvalidInput
from extraction.readers import docx, read_bytes

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def read(body, member="word/document.xml", prolog=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        xml = f'{prolog}<document xmlns="{NAMESPACE}"><body>{body}</body></document>'
        archive.writestr(member, xml)
    return read_bytes(file.getvalue(), max_bytes=10**6)


def rows(body):
    return [astuple(segment) for segment in read(body).segments]


def paragraph(*lines):
    return "<p><r>" + "<br/>".join(f"<t>{escape(line)}</t>" for line in lines) + "</r></p>"


def test_a_title_and_tracked_changes():
    transcript = read(
        '<p><pPr><pStyle val="Title"/></pPr><r><t>Budget</t></r></p><sdt><p><r><t>It r</t></r>'
        "<r><t>ose </t></r><del><r><t>5</t></r></del><ins><r><t>7</t></r></ins></p></sdt>"
    )
    assert (transcript.text, transcript.metadata) == ("It rose 7", {"title": "Budget"})


@pytest.mark.parametrize(
    ("heading", "end"), [("{name}   0:0{n}", None), ("0:0:{n}.0 --> 0:0:9.0\n{name}", 9)]
)
def test_teams_layouts(heading, end):
    turns = [(1, "Ana Ruiz", "Hello."), (5, "Bo Lee", "Yes")]
    body = "".join(
        paragraph(*heading.format(n=n, name=name).split("\n"), said) for n, name, said in turns
    )
    assert rows(body) == [(n, end, name, said) for n, name, said in turns]


def test_a_table_of_turns():
    table = [("Speaker", "Time", "Text"), ("Ana", "0:05", "Hello."), ("Bo", "0:09", "Yes, hi.")]
    cells = ("".join(f"<tc>{paragraph(cell)}</tc>" for cell in row) for row in table)
    body = "<tbl>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</tbl>"
    assert rows(body) == [(5, None, "Ana", "Hello."), (9, None, "Bo", "Yes, hi.")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"body": "", "member": "xl/workbook.xml"}, "other than DOCX"),
        ({"body": "<p>"}, "damaged"),
        ({"body": "<p/>" * 20_000}, "more than 15,000 XML tags"),
        ({"body": "<p>" * 5000 + "</p>" * 5000}, "damaged"),
        ({"body": "&a;", "prolog": '<!DOCTYPE d [<!ENTITY a "b">]>'}, "damaged"),
    ],
)
def test_refusals(arguments, cause, monkeypatch):
    monkeypatch.setattr(docx, "MAX_TAGS", 15_000)
    with pytest.raises(InvalidInput, match=cause):
        read(**arguments)


SPEECH = st.lists(st.sampled_from(["we", "Olé", "R&D", "a < b", "😀"]), min_size=1).map(" ".join)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["Ana", "Bo Lee"]), SPEECH), min_size=1))
def test_written_turns_are_read_back(turns):
    body = "".join(paragraph(f"{name}: {said}") for name, said in turns)
    assert rows(body) == [(None, None, *turn) for turn in turns]
