"""The extraction stage, for one passage."""

from django.conf import settings

from emendo.llm import Truncated
from extraction.pipeline import passages, quotes
from extraction.pipeline.shapes import Finding, Setup, Span
from extraction.transcript import Transcript
from feedback.taste.examples import Examples


def extract(setup: Setup, transcript: Transcript, span: Span, examples: Examples) -> list[Finding]:
    found = _within_limits(setup, transcript, span, examples, settings.EMENDO_PASSAGE_SPLITS)
    return [_located(finding, transcript, span) for finding in found]


def _within_limits(
    setup: Setup, transcript: Transcript, span: Span, examples: Examples, splits: int
) -> list[Finding]:
    try:
        return setup.extractor.extract(transcript, span, examples)
    except Truncated:
        halves = passages.halves(transcript, span) if splits else []
        if not halves:
            raise
    return [
        finding
        for half in halves
        for finding in _within_limits(setup, transcript, half, examples, splits - 1)
    ]


def _located(finding: Finding, transcript: Transcript, passage: Span) -> Finding:
    """A quote that is found is replaced by the transcript's own words."""
    span = finding.span or quotes.locate(finding.quote, transcript.text, near=passage[0])
    if span is None:
        return finding
    return finding.model_copy(update={"span": span, "quote": transcript.text[span[0] : span[1]]})
