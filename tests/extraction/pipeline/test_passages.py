from itertools import pairwise

from extraction.pipeline import passages
from extraction.readers import read_text
from extraction.transcript import Segment, Transcript


def test_passages_cover_the_text_in_whole_sentences_and_overlap(settings):
    settings.EMENDO_PASSAGE_CHARACTERS = 300
    settings.EMENDO_PASSAGE_OVERLAP_CHARACTERS = 80
    transcript = read_text(" ".join(f"Line {n} was closed for repairs." for n in range(60)))

    spans = passages.plan(transcript)

    assert (spans[0][0], spans[-1][1]) == (0, len(transcript.text))
    for start, end in spans:
        assert end - start <= 300
        assert transcript.text[start:end].startswith("Line")
        assert transcript.text[start:end].endswith("repairs.")
    for (start, end), (next_start, _) in pairwise(spans):
        assert start < next_start < end <= next_start + 80


def test_a_sentence_cut_by_a_stray_label_goes_to_its_main_speaker():
    transcript = Transcript(
        (
            Segment(0, None, "Speaker 1", "The bridge will be closed until"),
            Segment(2, None, "Speaker 2", "spring."),
        )
    )
    assert passages.turns(transcript, (0, len(transcript.text))) == [
        {"speaker": "Speaker 1", "text": "The bridge will be closed until spring."}
    ]
