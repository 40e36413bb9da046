"""The phrases by which English prose quotes a claim, and rules on it."""

import re

from corrections.research.shapes import Stance


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_MISLEADING = (
    r"misleading|(?:part(?:ial)?ly|half)[ -](?:true|false|right)|mixture|mixed|exaggerated"
    r"|an exaggeration|(?:missing|lacks|lacking|needs|(?:taken )?out of) context|miscaptioned"
)
_FALSE = (
    r"false(?:hood)?|untrue|incorrect|inaccurate|wrong|fake|fabricat(?:ed|ion)|baseless|unfounded"
    r"|bogus|hoax|myth|a lie|made up|nonsense|debunked|disproved|disproven|refuted|discredited"
    r"|pants on fire|unsupported|(?:not|n't) (?:true|correct|accurate|right|real|so|the case"
    r"|supported)|no basis|without (?:merit|foundation)"
)
_TRUE = r"true|correct|accurate|confirmed"
_WORD = rf"(?:(?P<misleading>{_MISLEADING})|(?P<refutes>{_FALSE})|(?P<supports>{_TRUE}))\b"
_DEGREE = (
    r"(?:(?:an?|as|also|all|both|simply|just|completely|entirely|totally|mostly|largely|plainly"
    r"|demonstrably|flatly|factually|highly|indeed|long|widely|thoroughly|repeatedly|been|rated"
    r"|proven|proved|found|shown|to be|common|persistent|however,?|in fact,?) ){0,4}"
)
_IS = rf"(?:(?:'s| is| are| was| were| has| have| remains)(?: |(?=n't)){_DEGREE}[\"']?{_WORD})"
_CLAIM = r"(?:claim|statement|assertion|allegation|rumou?r|post|story|report|figure|number|idea)s?"
_END = r"(?=[\"']?\s*(?:$|[.,;:!(\u2013\u2014-]|and\b|because\b|as\b|by\b|according\b))"
_BUT = r"(?:(?:but|however|and|yet|in fact|no|yes),? |(?:the )?(?:facts?|truth|reality): )?"
_NO_EVIDENCE = (
    r"(?:there(?: is|'s| was| are)|(?:\w+ ){1,4}?(?:found|finds?|have|has)) "
    r"no (?:\w+ ){0,2}?(?:evidence|proof|records?|basis|truth)"
)

# Sentences that rule on an earlier one.
_POINTS_BACK = _any_case(rf"{_BUT}(?:this|that|it|which|they){_IS}{_END}")
_NAMES_THE_CLAIM = (
    _any_case(rf"{_BUT}(?:the|this|that|these|those|such|his|her|their) (?:\w+ )?{_CLAIM}{_IS}"),
    _any_case(
        r"(?:(?:our|the|final|fact[ -]check) )?(?:rating|verdict|ruling|conclusion|assessment"
        rf"|rated|fact[ -]check) ?[:\u2013\u2014-]? [\"']?{_DEGREE}{_WORD}{_END}"
    ),
    _any_case(
        rf".{{0,80}}?\b(?:rates?|rated|finds?|found|judged?) (?:it|this|that|(?:the|this|that|his"
        rf"|her|their|\w+'s) {_CLAIM}) {_DEGREE}[\"']?{_WORD}{_END}"
    ),
    _any_case(rf"{_DEGREE}{_WORD}[.!]?$"),
    _any_case(
        rf"{_BUT}(?P<refutes>{_NO_EVIDENCE}) (?:for|of|to|to support|to back|supporting|behind) "
        rf"(?:this|that|it|(?:the|this|that|these|such an?) {_CLAIM}){_END}"
    ),
)
_ANSWER = _any_case(
    r"(?:(?:the )?(?:short )?answer(?: is|:) )?(?:(?P<refutes>no)|(?P<supports>yes))[.,!]"
)

# A ruling and its claim in one sentence.
_RULES_THEN_QUOTES = (
    _any_case(rf"\bit{_IS},? (?:to (?:say|claim|suggest) (?:that )?|that )"),
    _any_case(
        rf"(?P<refutes>(?:{_NO_EVIDENCE}|^no (?:\w+ )?evidence) (?:\w+ ){{0,6}}?that "
        r"|\b(?:false|wrong|incorrect|baseless|erroneous)(?:ly)? (?:claim|say|said|state|assert"
        r"|suggest|report|allege)\w* (?:that )?|\bthe (?:myth|hoax|misconception) that )"
    ),
    _any_case(r"\b(?P<misleading>misleading(?:ly)?) (?:claim|say|said|suggest)\w* (?:that )?"),
    _any_case(rf"^{_WORD}(?: claim)?: "),
    _any_case(rf"(?P<refutes>\b(?:rejected|debunked|refuted|disproved)) (?:\w+ )?{_CLAIM} that "),
    _any_case(rf"(?P<refutes>{_NO_EVIDENCE}) (?:linking|of) "),
    _any_case(rf"^(?P<refutes>despite|contrary to) (?:\w+ )?{_CLAIM} that (?=[^,]+, )"),
)
_QUOTES_THEN_RULES = (
    _any_case(rf"[,;:\u2013\u2014] ?{_BUT}(?:this|that|it|which|th\w+ {_CLAIM}){_IS}{_END}"),
    _any_case(rf",? and (?:found|find|rated?) it {_DEGREE}{_WORD}{_END}"),
)
# "The claim that it fell is false" rules; "Posts claim that the photo is fake" does not.
_CLAIM_AS_SUBJECT = _any_case(
    rf"^\"|(?:^{_BUT}|\b(?:the|an?|this|these|such|his|her|their|any|\w+'s) )(?:(?:viral|online"
    rf"|popular|common|widespread|widely \w+|recent|social media) )?(?:{_CLAIM}|theory|notion"
    r"|belief)(?: (?!claim|say|said|alleg|suggest)\w+){0,4}? (?:that |\")"
)
_PREDICATE = _any_case(rf"{_IS}{_END}")

# What comes before a claim that the page only passes on.
_RUMOUR = _any_case(
    r"^(?:the )?(?:claim|rumou?r|statement|fact[ -]check|question|q) ?[:\u2013\u2014-] "
    r"|^(?:the )?claim (?=(?-i:[A-Z\"]))"
    r"|\b(?:claim(?:s|ed|ing)?|rumou?rs?|allegations?|alleg(?:es?|ed|ing)|assertions?|theory"
    r"|notion|idea|belief|believes?|suggestions?)(?: \w+){0,4}?(?: that|:|,? (?=\")) ?"
    r"|\b(?:posts?|tweets?|memes?|videos?|messages?|users|people|some|critics|rumou?rs?|headlines?"
    r"|articles?|stor(?:y|ies))\b(?: [\w'-]+){0,6}? (?:claim|say|said|state|assert|suggest|insist"
    r"|allege|argue|read)\w*[:,]? (?:that )?"
    r"|\b(?:claim(?:ed|ing)|(?:he|she|who|post) claims) "
    r"|^according to (?:\w+ ){0,3}(?:posts?|tweets?|memes?|rumou?rs?)[^,]{0,40}, "
    r"|\bstatement (?:that |(?=\"))"
    r"|^(?:\w+ )?(?:reports|stories|posts) that "
    r"|^(?:is it true that|you may have heard(?: that)?) "
)
_HEARSAY = _any_case(r"\b(?:allegedly|supposedly|purportedly|reportedly)\b|^if\b|\bwhether\b")
_SPEECH = _any_case(
    r"\b(?:said|says?|told \w+|tweeted|wrote|insist(?:s|ed)|stated)\b[:,]?(?: that)? ?"
)
# A page that cites one of these gives its evidence, and does not merely pass on talk.
_AUTHORITY = re.compile(
    r"\b(?:[A-Z]{3,}|(?i:officials?|experts?|researchers|scientists|engineers|doctors|historians"
    r"|stud(?:y|ies)|data|records|audit|agency|department|ministry|bureau|office|authority"
    r"|organi[sz]ation|institute|university|regulators?|inspectors|police|court))\b"
)
_CONTRARY = _any_case(r"despite|contrary to")
_ASIDE = _any_case(rf", (?:despite|contrary to) .*|^contrary to (?:\w+ ){{0,3}}{_CLAIM}, |^no, ")
_CITATION = _any_case(r", according to .*|^according to [^,]+, ")
_LABEL = _any_case(r"(?:the )?claim(?: ?:| (?-i:[A-Z\"]))")
_QUOTE_MARKS = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def straightened(sentence: str) -> str:
    return sentence.translate(_QUOTE_MARKS).lstrip("*#>\u2022- ").replace("**", "")


def without_asides(sentence: str) -> str:
    """Without "No," before it, or ", despite claims that it does" after it."""
    return _ASIDE.sub("", sentence)


def is_labelled_claim(sentence: str) -> bool:
    return bool(_LABEL.match(straightened(sentence)))


def ruling_on_previous(sentence: str, after_question: bool) -> Stance | None:
    """As in "This is false", or "No." after a question."""
    return _stance(
        _POINTS_BACK.match(sentence) or (_ANSWER.match(sentence) if after_question else None)
    )


def ruling_on_the_claim(sentence: str) -> Stance | None:
    """As in "Rating: False", which may come long after the claim."""
    return next(filter(None, (_stance(cue.match(sentence)) for cue in _NAMES_THE_CLAIM)), None)


def ruling_within(sentence: str) -> tuple[str, Stance] | None:
    """The claim that a sentence both quotes and rules on, and its ruling."""
    for cue in _RULES_THEN_QUOTES:
        if (found := cue.search(sentence)) and (stance := _stance(found)):
            quoted = sentence[found.end() :]
            return quoted.partition(", ")[0] if _CONTRARY.match(sentence) else quoted, stance
    quoted = rumour_in(sentence) or (sentence if sentence.startswith('"') else "")
    found = next(filter(None, (cue.search(quoted) for cue in _QUOTES_THEN_RULES)), None)
    if not found and _CLAIM_AS_SUBJECT.search(sentence):
        # The last, as the claim may hold such words itself.
        *_, found = None, *_PREDICATE.finditer(quoted)
    if found and (stance := _stance(found)):
        return quoted[: found.start()], stance
    return None


def rumour_in(sentence: str) -> str:
    """The claim that a sentence holds up for examination, if it does."""
    if found := _RUMOUR.search(sentence):
        return sentence[found.end() :]
    return sentence if is_question(sentence) or _HEARSAY.search(sentence) else ""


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


def is_question(sentence: str) -> bool:
    return sentence.rstrip("\"' ").endswith("?")


def _around(verb: re.Match[str]) -> tuple[str, str]:
    """Who speaks, and what they say: from "A said B" or "B, A said"."""
    before, after = verb.string[: verb.start()], verb.string[verb.end() :]
    said, comma, speaker = before.rpartition(", ")
    return (speaker + after, said) if comma and len(said) > len(after) else (before, after)


def _stance(found: re.Match[str] | None) -> Stance | None:
    named = (name for name, words in found.groupdict().items() if words) if found else ()
    return next(map(Stance, named), None)
