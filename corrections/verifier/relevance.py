"""Whether a text answers a question. A true statement about something else does not."""

from django.conf import settings

from corrections.knowledge.indexing import encode
from corrections.verifier import grammar, questions
from emendo.wording import is_negated
from feedback.taste.encoders import active_encoder

# Shares of the question's words: enough alone, and enough if the meanings are close as well.
_NEARLY_ALL, _HALF = 0.75, 0.5


def answers(query: str, text: str, context: str = "") -> bool:
    """`context` may supply a name or a year that the text itself leaves understood."""
    subject = questions.subject_of(query)
    if not subject:
        return True
    if not shares_particulars(query, f"{text} {context}"):
        return False
    share = grammar.share_found(subject, text)
    return share >= _NEARLY_ALL or (
        share >= _HALF and similarity(query, text) >= settings.EMENDO_ANSWER_SIMILARITY
    )


def shares_particulars(query: str, text: str) -> bool:
    """Whether it has the question's names and numbers, and the "not" of "Which is not...?"."""
    asked, stems = questions.core(query), set(grammar.content(text))
    if is_negated(asked) and not (questions.is_closed(query) or is_negated(text)):
        return False
    named = (name & set(questions.subject_of(query)) for name in grammar.names(asked))
    return grammar.figures(asked) <= stems and all(name & stems for name in named if name)


def similarity(query: str, text: str) -> float:
    question, answer = encode([query, text], active_encoder())
    return float(question @ answer)
