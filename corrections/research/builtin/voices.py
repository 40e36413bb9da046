"""The phrases by which English prose passes on a rumour, quotes someone, or cites an authority."""

import re

from corrections.research.builtin.tidying import any_case, straightened

_ASKED = r"\b(?:ask|wonder)(?:s|ed|ing)?(?: us)? (?:whether|if) "
_PICTURE = r"(?:photo(?:graph)?|image|picture|clip|video|screenshot)s?"
# What comes before a claim that the page only passes on.
_RUMOUR = any_case(
    r"^(?:the )?(?:claim|rumou?r|statement|fact[ -]check|question|q) ?[:\u2013\u2014-] "
    r"|^what(?: was|'s| is)(?: being)? claimed:? "
    r"|\b(?:rumou?red|(?:it|it's)(?: is| was| has)?(?: been)?(?: \w+)? (?:believed|thought)) that "
    r"|^(?:the )?claim (?=(?-i:[A-Z\"]))"
    r"|\b(?:claim(?:s|ed|ing)?|rumou?rs?|allegations?|alleg(?:es?|ed|ing)|assertions?|theory"
    r"|notion|idea|belief|believes?|suggestions?)(?: \w+){0,4}?(?: that|:|,? (?=\")) ?"
    r"|\b(?:talk|gossip|speculation|word (?:has )?spread)(?: online)? that "
    r"|\b(?:posts?|tweets?|memes?|videos?|messages?|users|people|some|critics|rumou?rs?|headlines?"
    r"|articles?|stor(?:y|ies)|blogs?|bloggers?|e-?mails?|ads?|flyers?|leaflets?)\b"
    r"(?: [\w'-]+){0,6}? (?:claim|say|said|state|assert|suggest|insist|allege|argue|read)\w*"
    r"[:,]? (?:that )?"
    rf"|\b(?:(?:viral|shared|doctored|edited|fake) {_PICTURE}|{_PICTURE} (?:shared|circulating"
    r"|posted)|memes?|tweets?|(?-i:posts?))\b(?: [\w',-]+){0,6}? (?:show|depict)\w* (?:that )?"
    r"|\b(?:captioned|headlined|purport\w* to show)[:,]? (?:that )?"
    r"|\b(?:people|some|many|users) (?:\w+ )?(?:believe|think|assume|fear) (?:that )?"
    rf"|{_ASKED}"
    r"|\b(?:claim(?:ed|ing)|(?:he|she|who|post) claims) "
    r"|^according to (?:\w+ ){0,3}(?:posts?|tweets?|memes?|rumou?rs?)[^,]{0,40}, "
    r"|\bstatement (?:that |(?=\"))"
    r"|^(?:\w+ )?(?:reports|stories|posts) that "
    r"|^(?:is it true that|you may have heard(?: that)?) "
)
_HEARSAY = any_case(r"\b(?:allegedly|supposedly|purportedly|reportedly)\b|^if\b|\bwhether\b")
_SPEECH = any_case(
    r"\b(?:said|says?|told \w+|tweeted|wrote|insist(?:s|ed)|stated)\b[:,]?(?: that)? ?"
    r"|\b(?:reported|warn(?:s|ed)|argue[sd])(?: \w+){0,3}? that "
)
# A page that cites one of these gives its evidence, and does not merely pass on talk.
_AUTHORITY = re.compile(
    r"\b(?:[A-Z]{3,}|(?i:officials?|experts?|researchers|scientists|engineers|doctors|historians"
    r"|economists|\w+(?<!ap)ologists|stud(?:y|ies)|data|records|audit|agency|department|ministry"
    r"|bureau|office|authority|organi[sz]ation|institute|university|regulators?|inspectors|police"
    r"|court))\b"
)
_CITATION = any_case(r", according to .*|^according to [^,]+, ")
_CONCLUDED = any_case(
    r"^(?:[^,]{0,80}, )?we (?:have |can )?(?:conclude|f[io]u?nd|determine)d? that "
)
_LABEL = any_case(
    r"(?:(?:the )?claim|what(?: was|'s| is)(?: being)? claimed)(?: ?:| (?-i:[A-Z\"]))"
)


def is_labelled_claim(sentence: str) -> bool:
    return bool(_LABEL.match(straightened(sentence)))


def rumour_in(sentence: str) -> str:
    """The claim that a sentence holds up for examination, if it does."""
    if found := _RUMOUR.search(sentence):
        return sentence[found.end() :]
    return sentence if _is_question(sentence) or _HEARSAY.search(sentence) else ""


def speech_in(sentence: str) -> str:
    """What the sentence quotes from someone who is no authority, if it does."""
    found = _SPEECH.search(sentence)
    if found is None:
        return sentence if sentence.startswith('"') and sentence.rstrip(".").endswith('"') else ""
    speaker, said = _around(found)
    return "" if _AUTHORITY.search(speaker) else said


def without_citation(sentence: str) -> str:
    """What an authority is cited for."""
    found = _SPEECH.search(sentence)
    return _around(found)[1] if found else _CITATION.sub("", sentence)


def conclusion_in(sentence: str) -> str:
    """What the page concludes, or takes from an authority. Anyone else's denial is neither."""
    if found := _CONCLUDED.match(sentence):
        return sentence[found.end() :]
    cited = _CITATION.search(sentence)
    is_anyones = speech_in(sentence) or (cited and not _AUTHORITY.search(cited[0]))
    return "" if is_anyones else without_citation(sentence)


def asks(sentence: str) -> bool:
    return _is_question(sentence) or bool(re.search(_ASKED, sentence))


def _is_question(sentence: str) -> bool:
    return sentence.rstrip("\"' ").endswith("?")


def _around(verb: re.Match[str]) -> tuple[str, str]:
    """Who speaks, and what they say: from "A said B" or "B, A said"."""
    before, after = verb.string[: verb.start()], verb.string[verb.end() :]
    said, comma, speaker = before.rpartition(", ")
    return (speaker + after, said) if comma and len(said) > len(after) else (before, after)
