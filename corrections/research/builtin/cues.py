"""The phrases by which English prose rules on a claim."""

import re
from collections.abc import Iterable

from corrections.research.builtin.comparing import is_negated
from corrections.research.builtin.tidying import CLAIM, any_case
from corrections.research.builtin.voices import asks, rumour_in
from corrections.research.shapes import PageStance

_MISLEADING = (
    r"misleading|(?:part(?:ial)?ly|half)[ -](?:true|false|right)|mixture|mixed|exaggerated"
    r"|an exaggeration|(?:missing|lacks|lacking|needs|(?:taken )?out of) context|miscaptioned"
)
_FALSE = (
    r"false(?:hood)?|untrue|incorrect|inaccurate|wrong|fake|fabricat(?:ed|ion)|baseless|unfounded"
    r"|bogus|hoax|myth|a lie|made up|nonsense|debunked|disproved|disproven|refuted|discredited"
    r"|pants on fire|unsupported|misconception|[md]isinformation|fiction|urban legend|groundless"
    r"|(?:not|n't) (?:true|correct|accurate|right|real|so(?! \w)|the case|supported|what happened)"
    r"|(?:no (?:\w+ )?|without (?:any )?)(?:basis|merit|foundation)(?: in \w+)?"
)
# "True, but", "true of" and "confirmed to be" leave the claim open.
_TRUE = r"(?:true|correct|accurate|confirmed)(?!,? (?:but|only|of|for|if|as|to be)\b)"
_WORD = (
    rf"(?:(?P<misleading>{_MISLEADING})|(?P<refutes>{_FALSE})|(?P<supports>{_TRUE}))\b(?! about)"
)
_DEGREE = (
    r"(?:(?:an?|as|also|all|both|simply|just|completely|entirely|totally|mostly|largely|plainly"
    r"|demonstrably|flatly|factually|highly|indeed|long|widely|thoroughly|repeatedly|been|rated"
    r"|proven|proved|found|shown|to be|common|persistent|popular|complete|pure|categorically"
    r"|absolutely|utterly|wholly|clearly|patently|quite|since|however,?|in fact,?) ){0,4}"
)
_IS = rf"(?:(?:'s| is| are| was| were| has| have| remains)(?: |(?=n't)){_DEGREE}[\"']?{_WORD})"
_END = r"(?=[\"']?\s*(?:$|[.,;:!(\u2013\u2014-]|and\b|because\b|as\b|by\b|according\b))"
_BUT = (
    r"(?:(?:but|however|and|yet|in fact|in reality|no|yes),? |(?:the )?(?:facts?|truth|reality): )?"
)
_AUXILIARY = r"(?:is|was|are|were|do|does|did|has|have|can|will)"
_NO_EVIDENCE = (
    r"(?:there(?: is|'s| was| are)|(?:\w+ ){1,4}?(?:found|finds?|have|has)) "
    r"no (?:\w+ ){0,2}?(?:evidence|proof|records?|basis|truth)"
)

# Sentences that rule on an earlier one.
_POINTS_BACK = (
    any_case(rf"{_BUT}(?:this|that|it|which|they){_IS}{_END}"),
    any_case(rf"{_BUT}(?P<refutes>none of (?:this|that|it) is true){_END}"),
)
# These answer a rumour or a question. After a plain statement, they only add to it.
_ANSWERS_A_RUMOUR = (
    any_case(
        rf"{_BUT}(?P<refutes>(?:(?:this|that|it) (?:never|did not|didn't)|no such \w+(?: ever)?) "
        rf"(?:happen(?:ed)?|occur(?:red)?|exists?|took place)){_END}"
    ),
    any_case(
        rf"{_BUT}(?P<refutes>(?:it|he|she|they|there) (?:{_AUXILIARY}(?: not|n't)|can(?:not|'t)"
        r"|won't))(?:[.!;:]|, and\b)"
    ),
)
_AFFIRMS = any_case(rf"(?P<supports>(?:it|he|she|they) {_AUXILIARY})[.!]")
_NAMES_THE_CLAIM = (
    any_case(
        rf"{_BUT}(?:the|this|that|these|those|such|his|her|their) (?:[\w']+ )?{CLAIM}"
        rf"(?:, however,)?{_IS}"
    ),
    any_case(
        r"(?:(?:our|the|final|fact[ -]check|\w+'s) )?(?:rating|verdict|ruling|conclusion|assessment"
        rf"|rated|fact[ -]check) ?[:\u2013\u2014-]? [\"']?{_DEGREE}{_WORD}{_END}"
    ),
    any_case(
        rf".{{0,80}}?\b(?:rates?|rated|finds?|found|judged?) (?:it|this|that|(?:the|this|that|his"
        rf"|her|their|\w+'s) {CLAIM}) {_DEGREE}[\"']?{_WORD}{_END}"
    ),
    any_case(rf"{_DEGREE}{_WORD}[.!]?$"),
    any_case(
        rf"{_BUT}(?P<refutes>{_NO_EVIDENCE}) (?:for|of|to|to support|to back|supporting|behind) "
        rf"(?:this|that|it|(?:the|this|that|these|such an?) {CLAIM}){_END}"
    ),
)
_ANSWER = any_case(
    r"(?:(?:the )?(?:short )?answer(?: is|:) )?(?:(?P<refutes>no)|(?P<supports>yes))[.,!]"
)

# A ruling and its claim in one sentence.
_RULES_THEN_QUOTES = (
    any_case(rf"\bit{_IS},? (?:to (?:say|claim|suggest) (?:that )?|that )"),
    any_case(
        rf"(?P<refutes>(?:{_NO_EVIDENCE}|^no (?:\w+ )?evidence) (?:\w+ ){{0,6}}?that "
        r"|\b(?:false|wrong|incorrect|baseless|erroneous)(?:ly)? (?:claim|say|said|state|assert"
        r"|suggest|report|allege)\w* (?:that )?|\bthe (?:myth|hoax|misconception) that )"
    ),
    any_case(r"\b(?P<misleading>misleading(?:ly)?) (?:claim|say|said|suggest)\w* (?:that )?"),
    any_case(
        r"(?P<refutes>(?:^|, )no (?:\w+ ){0,2}?(?:stud(?:y|ies)|research|trials?|data|records?) "
        r"(?:has |have )?(?:ever )?(?:show[ns]?|found|suggests?|indicates?) that )"
    ),
    any_case(rf"^{_WORD}(?: claim)?: "),
    any_case(rf"(?P<refutes>\b(?:rejected|debunked|refuted|disproved)) (?:\w+ )?{CLAIM} that "),
    any_case(rf"(?P<refutes>{_NO_EVIDENCE}) (?:linking|of) "),
    any_case(rf"^(?P<refutes>despite|contrary to) (?:\w+ )?{CLAIM} that (?=[^,]+, )"),
)
_QUOTES_THEN_RULES = (
    any_case(rf"[,;:\u2013\u2014] ?{_BUT}(?:this|that|it|which|th\w+ {CLAIM}){_IS}{_END}"),
    any_case(rf",? and (?:found|find|rated?) it {_DEGREE}{_WORD}{_END}"),
)
# "The claim that it fell is false" rules; "Posts claim that the photo is fake" does not.
_CLAIM_AS_SUBJECT = any_case(
    rf"^\"|(?:^{_BUT}|\b(?:the|an?|this|these|such|his|her|their|any|\w+'s) )(?:(?:viral|online"
    rf"|popular|common|widespread|widely \w+|recent|social media) )?(?:{CLAIM}|theory|notion"
    r"|belief)(?: (?!claim|say|said|alleg|suggest)\w+){0,4}? (?:that |\")"
)
_PREDICATE = any_case(rf"{_IS}{_END}")

_A_RUMOUR = any_case(rf"{_BUT}the (?:\w+ )?(?:rumou?r|post|report|stor(?:y|ie))s?\b")
_THE_CLAIM = any_case(rf"{_BUT}(?:the|such) (?:\w+ )?{CLAIM}\b")
_CONTRARY = any_case(r"despite|contrary to")


def ruling_on_previous(sentence: str, rumour: str) -> PageStance | None:
    """As in "This is false"; or, after a `rumour`, "It did not", and "No" if it is a question."""
    cues = [*_POINTS_BACK]
    # After a denial, "No" and "It did not" may as well agree with it.
    if rumour and not is_negated(rumour):
        cues += _ANSWERS_A_RUMOUR
        cues += [_ANSWER, _AFFIRMS] if asks(rumour) else []
    return _first_stance(cues, sentence)


def ruling_on_the_claim(sentence: str) -> PageStance | None:
    """As in "Rating: False", which may come long after the claim."""
    return _first_stance(_NAMES_THE_CLAIM, sentence)


def may_mean_another_claim(ruling: str, sentence: str) -> bool:
    """In "The bridge did not fall. The claim is false", what is false is that it fell."""
    return bool((_THE_CLAIM if is_negated(sentence) else _A_RUMOUR).match(ruling))


def ruling_within(sentence: str) -> tuple[str, PageStance] | None:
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


def _first_stance(cues: Iterable[re.Pattern[str]], sentence: str) -> PageStance | None:
    return next(filter(None, (_stance(cue.match(sentence)) for cue in cues)), None)


def _stance(found: re.Match[str] | None) -> PageStance | None:
    named = (name for name, words in found.groupdict().items() if words) if found else ()
    return next(map(PageStance, named), None)
