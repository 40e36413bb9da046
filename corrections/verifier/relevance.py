"""Whether a text answers a question. A true statement about something else does not."""

from django.conf import settings

from corrections.knowledge.indexing import encode
from corrections.verifier import grammar, questions
from feedback.taste.encoders import active_encoder

# Shares of the question's words: enough alone, and enough if the meanings are close as well.
_NEARLY_ALL, _HALF = 0.75, 0.5


def answers(query: str, text: str, context: str = "") -> bool:
    """`context` may supply a name or a year that the text itself leaves understood."""
    subject = questions.subject_of(query)
    if not subject:
        return True
    asked, stems = questions.core(query), set(grammar.content(f"{text} {context}"))
    named = (name & set(subject) for name in grammar.names(asked))
    if not (grammar.figures(asked) <= stems and all(name & stems for name in named if name)):
        return False
    share = grammar.share_found(subject, text)
    if share >= _NEARLY_ALL or share < _HALF:
        return share >= _NEARLY_ALL
    question, answer = encode([query, text], active_encoder())
    return bool(question @ answer >= settings.EMENDO_ANSWER_SIMILARITY)
