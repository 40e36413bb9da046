"""Reads a comment by its cue words. It only routes the report: research decides what is so."""

import re

from emendo.wording import words
from rewriter.shapes import Complaint, Intent, Reading

# In the order in which they decide. To name a kind of speech, or a fault in the recording, says
# more than the "wrong" or "really" that so often comes with it; and to name a verdict says more
# than to call it a label.
_CUES = [
    (intent, re.compile(rf"\b(?:{cues})\b", re.IGNORECASE))
    for intent, cues in (
        (
            Intent.WRONG_CATEGORY,
            r"opinions?|advert\w*|ad|satir\w+|joke|joking|sarcas\w+|reported speech|quoting",
        ),
        (
            Intent.MISSING_CONTEXT,
            r"context|misheard|mistranscri\w+|transcript\w*|leaves out|left out|omits|cut off",
        ),
        (
            Intent.FACTUAL_ERROR,
            r"false(?:hood)?|(?:un)?true|misleading|happen(?:ed)?|fake|hoax|myth|lies?|made up"
            r"|debunk\w*|disprov\w*|refut\w*|fabricat\w*|[md]isinformation|factual(?:ly)?",
        ),
        (
            Intent.WRONG_CATEGORY,
            r"(?:mis)?categor\w+|mislabel\w+|(?:mis)?classif\w+|wrong (?:label|tag|topic)",
        ),
        (
            Intent.FACTUAL_ERROR,
            r"https?|wrong|(?:in)?correct(?:ly)?|(?:in)?accurate|(?:not|isn.t) right|error"
            r"|truth|facts?|fact.?check\w*|actually|evidence|sources?|confirm\w*|denie[ds]|verdict"
            r"|mistaken?|bogus|nonsense|rumou?r|never|outdated|out of date",
        ),
    )
]
_NO_CUE = re.compile(
    r"(?:\bnot?|n['\u2019]t|\bmy|\bwhat) (?:just )?(?:an? )?(?:opinion|advert\w*|ad|joke|satire)\b"
    r"|\bopinion polls?\b",
    re.IGNORECASE,
)
# A comment without cues is taken for a correction if it is a sentence on the snippet's subject.
_SHORTEST_STATEMENT = 4
_COMMON_WORD = 5.5


class BuiltinReader:
    def read(self, complaint: Complaint) -> Reading:
        comment = " ".join(complaint.comments)
        plain = _NO_CUE.sub(" ", comment)
        found = [intent for intent, cues in _CUES for _ in cues.finditer(plain)]
        if _is_on_the_subject(comment, complaint.text):
            found.append(Intent.FACTUAL_ERROR)
        if not found:
            return Reading(Intent.UNCLEAR, 0, complaint.text, comment)
        # The share of cues that agree, smoothed so that one cue is short of certain.
        confidence = (found.count(found[0]) + 1) / (len(found) + 2)
        return Reading(found[0], round(max(confidence, 0.5), 2), complaint.text, comment)


def _is_on_the_subject(comment: str, text: str) -> bool:
    from wordfreq import zipf_frequency

    said = words(comment)
    shared = set(said) & set(words(text))
    return len(said) >= _SHORTEST_STATEMENT and any(
        word.isalnum() and zipf_frequency(word, "en") < _COMMON_WORD for word in shared
    )
