"""Reads a comment by its cue words. It only routes the report: research decides what is so."""

import re

from emendo.wording import words
from rewriter.shapes import Complaint, Intent, Reading

_FACTUAL = re.compile(
    r"https?://|\b(?:false(?:hood)?|true|untrue|truth|incorrect|inaccurate|factual(?:ly)?|facts?"
    r"|actually|really|happened|fake|hoax|myth|lies?|made up|debunk\w*|disprov\w*|refut\w*"
    r"|misleading|misinformation|disinformation|evidence|sources?|confirm\w*|denie[ds]|verdict"
    r"|wrong(?! (?:categor|label|tag|topic))|(?:not|isn't) (?:right|correct)|fact.?check\w*)\b",
    re.IGNORECASE,
)
_CATEGORY = re.compile(
    r"\b(?:(?:mis)?categor\w+|mislabel\w+|(?:mis)?classif\w+|wrong (?:label|tag|topic)|opinion"
    r"|advert\w*|an ad|satir\w+|joke|sarcas\w+|reported speech|quoting)\b",
    re.IGNORECASE,
)
_CONTEXT = re.compile(
    r"\b(?:context|misheard|mistranscribed|leaves out|left out|omits|cut off)\b", re.IGNORECASE
)
_CUES = (
    (Intent.WRONG_CATEGORY, _CATEGORY),
    (Intent.MISSING_CONTEXT, _CONTEXT),
    (Intent.FACTUAL_ERROR, _FACTUAL),
)
# A comment without cues is taken for a correction if it is a sentence on the snippet's subject.
_SHORTEST_STATEMENT = 4
_COMMON_WORD = 5.5


class BuiltinReader:
    def read(self, complaint: Complaint) -> Reading:
        comment = " ".join(complaint.comments)
        counts = {intent: len(cues.findall(comment)) for intent, cues in _CUES}
        counts[Intent.FACTUAL_ERROR] += _is_on_the_subject(comment, complaint.text)
        intent = max(counts, key=lambda each: counts[each])
        if not counts[intent]:
            return Reading(Intent.UNCLEAR, 0, complaint.text)
        # The share of cues that agree, smoothed so that one cue is short of certain.
        confidence = (counts[intent] + 1) / (sum(counts.values()) + 2)
        return Reading(intent, round(max(confidence, 0.5), 2), complaint.text, comment)


def _is_on_the_subject(comment: str, text: str) -> bool:
    from wordfreq import zipf_frequency

    said = words(comment)
    shared = set(said) & set(words(text))
    return len(said) >= _SHORTEST_STATEMENT and any(
        word.isalnum() and zipf_frequency(word, "en") < _COMMON_WORD for word in shared
    )
