import json
from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emendo.errors import InvalidInput
from extraction.readers import read_text


def rows(document):
    return [astuple(segment) for segment in read_text(json.dumps(document)).segments]


def whisper(cues):
    segments = [{"start": a / 1000, "end": b / 1000, "text": f" {text}"} for a, b, text in cues]
    return {"text": "Not read twice.", "segments": segments, "language": "en"}


def whisper_cpp(cues):
    return {"transcription": [{"offsets": {"from": a, "to": b}, "text": t} for a, b, t in cues]}


def podcast(cues):
    return {
        "segments": [{"startTime": a / 1000, "endTime": b / 1000, "body": t} for a, b, t in cues]
    }


def json3(cues):
    events = [
        {"tStartMs": a, "dDurationMs": b - a, "segs": [{"utf8": t[:2]}, {"utf8": t[2:]}]}
        for a, b, t in cues
    ]
    return {"events": [{"tStartMs": 0}, *events, {"aAppend": 1, "segs": [{"utf8": "\n"}]}]}


WORDS = st.sampled_from(["we", "Olé", "42", "نعم", "😀", '"so"'])
CUE = st.tuples(st.integers(0, 10**8), st.integers(0, 9000), st.lists(WORDS, min_size=2))


@pytest.mark.parametrize("write", [whisper, whisper_cpp, podcast, json3])
@settings(derandomize=True, deadline=None, max_examples=50)
@given(drawn=st.lists(CUE, min_size=1, max_size=5))
def test_written_cues_are_read_back(write, drawn):
    cues = [(start, start + length, " ".join(words)) for start, length, words in drawn]
    assert rows(write(cues)) == [(a / 1000, b / 1000, None, text) for a, b, text in cues]


def test_whisperx_speakers_and_language():
    segment = {"start": 1.5, "end": float("nan"), "speaker": "SPEAKER_01", "text": "Dank u."}
    transcript = read_text(json.dumps({"segments": [segment], "language": "nl"}))
    assert astuple(*transcript.segments) == (1.5, None, "SPEAKER_01", "Dank u.")
    assert transcript.metadata == {"language": "nl"}


def test_words_are_joined_into_phrases():
    words = [("Ana", "Prices"), (None, "rose."), ("Ana", "So"), ("Bo", "did"), ("Bo", "pay.")]
    segments = [
        {"speaker": name, "startTime": n, "endTime": n + 1, "body": word}
        for n, (name, word) in enumerate(words)
    ]
    assert rows({"segments": segments}) == [
        (0, 2, "Ana", "Prices rose."),
        (2, 3, "Ana", "So"),
        (3, 5, "Bo", "did pay."),
    ]


def test_pieces_of_words_are_joined_without_spaces():
    cues = [(n, n + 1, piece) for n, piece in enumerate(["", " Inf", "lation", " rose", "."])]
    assert rows(whisper_cpp(cues)) == [(0.001, 0.005, None, "Inflation rose.")]


@pytest.mark.parametrize(
    "document",
    [
        [{"text": "Prices rose.", "start": 1, "duration": 2}],
        [{"Text": "Prices rose.", "Start": "1000", "End": "3000"}],
        {"chunks": [{"text": "Prices rose.", "timestamp": [1, 3]}]},
    ],
)
def test_lists_that_imitate_whisper(document):
    assert rows(document) == [(1, 3, None, "Prices rose.")]


def test_sentences_without_spaces_are_not_taken_for_words():
    assert len(rows(whisper([(0, 900, "物价上涨了很多"), (900, 2000, "工资没有上涨")]))) == 2


@pytest.mark.parametrize("wrapping", ["// exported today\n{}", "```json\n{}\n```\n"])
def test_wrapped_json_is_not_read_as_prose(wrapping):
    assert read_text(wrapping.format('{"text": "We agree."}')).text == "We agree."


def test_json_lines():
    assert read_text('{"text": "We agree."}\n{"text": "We do."}').text == "We agree. We do."


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"segments": [{"text": "Hi."}, {"said": "Bye."}]}, 'no "text" at item 2'),
        ({"segments": [{"text": "Hi.", "start": "soon"}]}, "'soon' at item 1"),
        ({"segments": ["Hi."]}, "Item 1 .* not an object"),
        ({"segments": []}, "no speech"),
        ({"webpage_url": "https://example.org"}, "subtitle file beside it"),
    ],
)
def test_refusals(document, cause):
    with pytest.raises(InvalidInput, match=cause):
        rows(document)


KEYS = "segments events segs utf8 transcription offsets from body text start end timestamp speaker"
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner)
    ),
    max_leaves=8,
)
ITEMS = st.lists(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=4), max_size=3)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(["segments", "events", "transcription"]), ITEMS | VALUES)
def test_any_json_is_read_or_refused(key, value):
    try:
        found = rows({key: value})
    except InvalidInput:
        return
    assert all(text and (start is None or start >= 0) for start, _, _, text in found)
