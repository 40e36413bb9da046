"""The phrases with which people say that an answer was wrong."""

import re

from corrections.verifier import grammar

_END = r"(?:\s*[,.;:!\u2013\u2014]+|\s+-+|$)"
_THAT = r"(?:that|this|it|you|(?:that|this|your|the) (?:last )?(?:answer|reply|response))"
_IS = r"(?:'?s|'?re| is| are| was| were)"
_VERY = (
    r"(?:(?:just|simply|quite|completely|totally|all|still|actually|plain|factually|entirely) )*"
)
_WRONG = rf"{_VERY}(?:wrong|incorrect|false|untrue|inaccurate|mistaken|a mistake|an error)"
_RIGHT = rf"{_VERY}(?:right|correct|true|accurate|it|so|the case|what i (?:meant|asked|said))"
_FORMS = (
    rf"{_THAT}{_IS} (?:{_WRONG}|{_VERY}not {_RIGHT})"
    rf"(?:{_END}|(?= (?:it|the|because)\b)(?: because)?)",
    rf"{_THAT}(?: (?:is|are|was)n'?t| can'?t be| doesn'?t (?:sound|seem|look)) {_RIGHT}\b{_END}?",
    rf"i don'?t think (?:so|that{_IS} {_RIGHT})\b{_END}?",
    rf"(?:{_WRONG}(?: answer)?|not {_RIGHT}|not quite|not exactly|correction|nope|nah)"
    rf"(?:{_END}|(?= it(?:'?s| is| was| should)\b))",
    r"you(?:'?ve| have)? (?:misunderstood|misheard|misread|got (?:it|that|this) wrong|made a "
    rf"mistake)(?: me| (?:my|the) question)?{_END}?",
    rf"(?:what )?i (?:actually |really )?meant(?: to say| was)?(?: that)?\b{_END}?",
    rf"the (?:correct|right|real|actual) (?:answer|one) (?:is|was|would be|should be)\b{_END}?",
    rf"(?:it|that|this|the answer) should (?:be|say|read|have been)\b{_END}?",
    rf"(?:actually|in fact)\b{_END}?",
    rf"no+(?:{_END}|(?= (?:it(?:'?s| is| was| should)|that'?s|i meant|you'?re|actually)\b))",
)
_FILLER = r"(?:(?:sorry|well|um+|hmm+|oh|wait|but|hey|ok|okay|thanks|i think|i'm afraid)\b[,.!]* )*"
_OPENING = re.compile(rf"\s*{_FILLER}(?:{'|'.join(_FORMS)})\s*", re.IGNORECASE)
_APOSTROPHES = str.maketrans("\u2018\u02bc\u00b4`\u2032\uff07", "''''''")


def without_objection(message: str) -> str:
    """What is left once "No, that's wrong," and the like are taken off its start."""
    rest = plainly(message)
    while opening := _OPENING.match(rest):
        rest = rest[opening.end() :]
    return rest


def opens_with_objection(message: str) -> bool:
    return bool(_OPENING.match(plainly(message)))


def plainly(message: str) -> str:
    return grammar.tidy(message.translate(_APOSTROPHES))
