"""Tells a correction from a question, and takes out what it says is right."""

import re

from corrections.verifier import grammar, questions
from corrections.verifier.objections import opens_with_objection, plainly, without_objection

# These mark a correction wherever they stand in a statement.
_WITHIN = re.compile(
    r"\b(?:actually|incorrect|not correct|you misunderstood|i meant|the (?:correct|right) answer is"
    r"|it should be|(?:that|this|you)(?:'?s|'re| is| are) (?:wrong|not right|not true|mistaken))\b",
    re.IGNORECASE,
)
# These alone are too weak to make a correction of a question that follows them.
_MILD = re.compile(r"(?:\w+[,.!]* )?(?:actually|in fact|no+|nope|nah)\b[,.!:]* ?", re.IGNORECASE)
_REQUEST = re.compile(
    r"(?:please )?(?:tell|explain|show|describe|give|list|name|help|let|i (?:want|wonder|need)"
    r"|i(?:'d| would) like|i(?:'m| am) (?:wondering|curious)|i have (?:a|another|one more))\b",
    re.IGNORECASE,
)
_PLEASANTRY = re.compile(
    r"(?:thanks?|thank you|never ?mind|ok(?:ay)?|i see|got it|(?:you|that)(?:'s|'re| is| are| was)"
    r"(?: actually| very| really)* "
    r"(?:right|correct|all|fine|great|helpful|interesting)|that (?:helps|makes sense))\b",
    re.IGNORECASE,
)
_SUGGESTION = re.compile(r"(?i)^(?:(?:is|was)n'?t it|shouldn'?t it be) (.+)\?$")
_STATED_ANSWER = re.compile(r"\b(?:the (?:correct|right) answer is|it should be):? (.+)", re.I)
_TRAILING = re.compile(r"(?i),? (?:actually|right|isn't it)(?=[.!?]*$)|(?<= )actually ")


def correction_in(message: str) -> str | None:
    """What it says is right; "" if it only objects; None if it is no correction."""
    said = plainly(message)
    if opens_with_objection(said):
        rest = without_objection(said)
        is_mild = bool(_MILD.fullmatch(said.removesuffix(rest)))
        if is_mild and rest and (_asks(rest) or _PLEASANTRY.match(rest)):
            return None
        rest = _SUGGESTION.sub(r"\1", rest)
        return "" if _asks(rest) else _claim(rest)
    stated = [each for each in grammar.sentences(said) if not _asks(each)]
    if not any(_WITHIN.search(each) for each in stated) or _PLEASANTRY.fullmatch(said.strip(".!")):
        return None
    if answer := _STATED_ANSWER.search(said):
        return _claim(answer[1])
    return _claim(" ".join(without_objection(each) for each in stated))


def could_be_an_answer(message: str) -> bool:
    """For the message after "That's wrong", when the chat has asked what is right."""
    said = plainly(message)
    return not (said.endswith("?") or _asks(said) or _PLEASANTRY.match(said))


def _asks(text: str) -> bool:
    opening = re.split(r"[ ']", questions.core(text).lower())[0]
    is_question = opening in grammar.QUESTION_WORDS or text.endswith("?")
    return is_question or bool(_REQUEST.match(text)) or _is_inverted(text)


def _is_inverted(text: str) -> bool:
    # "May" and "Will Smith" are answers.
    return questions.is_closed(text) and len(text.split()) > 3 and not text.endswith(".")


def _claim(text: str) -> str:
    return _TRAILING.sub("", text).strip()
