"""Whether a text puts its claim forward. NLI cannot tell: "No, X is a lie" entails X."""

import re
from enum import StrEnum

from corrections.search.cleaning import plain


class Stance(StrEnum):
    ASSERTS = "asserts"
    QUESTIONS = "questions"
    REPORTS = "reports"
    DISPUTES = "disputes"


def stance_of(text: str) -> Stance:
    said = plain(text).lower()
    if re.search(r"^no,|\b(not true|a lie|false|myth|debunked|no evidence)\b", said):
        return Stance.DISPUTES
    if said.endswith("?"):
        return Stance.QUESTIONS
    if re.search(r"\b(claim(s|ed)? that|people say|according to|allegedly)\b", said):
        return Stance.REPORTS
    return Stance.ASSERTS
