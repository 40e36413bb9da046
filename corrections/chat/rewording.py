"""Whether two questions ask the same. Those about another country or year are as close by
cosine as any rewording, so the words decide first."""

from django.conf import settings

from corrections.verifier import grammar, questions
from emendo.encoders.entailment import infer
from emendo.meaning import reads_as_english
from emendo.wording import is_negated

# They name the kind of answer that is wanted, or link it to the subject.
LIGHT_WORDS = frozenset(
    grammar.content(
        "city town place person one year date number total amount located situated found serve "
        "act official officially exact precisely remind wonder like want get"
    )
)
# "Which city" may ask where, and "which author" who.
_SPECIFIC_KINDS = {"reason", "time", "amount", "manner", "whether"}
_PAST = grammar.word_set("was were did had")
_PRESENT = grammar.word_set("is are does do has")


def same_question(one: str, other: str, similarity: float) -> bool:
    if not (_same_form(one, other) and _same_particulars(one, other)):
        return False
    first, second = (weighty_words(query) for query in (one, other))
    if not (first and second):
        return False
    if set(first) == set(second) and _order_agrees(one, other):
        return True
    return similarity >= settings.EMENDO_QUESTION_SIMILARITY and _each_entails_other(one, other)


def weighty_words(query: str) -> list[str]:
    return [stem for stem in questions.subject_of(query) if stem not in LIGHT_WORDS]


def _same_form(one: str, other: str) -> bool:
    kinds = {questions.kind_of(query) for query in (one, other)}
    return (
        (len(kinds) == 1 or ("thing" in kinds and not kinds & _SPECIFIC_KINDS))
        and is_negated(one) == is_negated(other)
        and (kinds != {"person"} or _asks_whom(one) == _asks_whom(other))
        and {_tense(one), _tense(other)} != {"past", "present"}
    )


def _asks_whom(query: str) -> bool:
    """Tells "Who did Spain beat?" from "Who beat Spain?"."""
    return not grammar.DO.isdisjoint(questions.core(query).split()[1:2])


def _tense(query: str) -> str:
    said = questions.core(query).lower().split()
    verb = next((word for word in said if word in _PAST | _PRESENT), None)
    return "" if verb is None else "past" if verb in _PAST else "present"


def _same_particulars(one: str, other: str) -> bool:
    one, other = questions.core(one), questions.core(other)
    return grammar.figures(one) == grammar.figures(other) and all(
        name <= set(grammar.content(second))
        for first, second in ((one, other), (other, one))
        for name in grammar.names(first)
    )


def _order_agrees(one: str, other: str) -> bool:
    """The order matters in "Did Spain beat Italy?", but not in "Australia's capital"."""
    first, second = weighty_words(one), weighty_words(other)
    turned = [stem for stem, twin in zip(first, second, strict=False) if stem != twin]
    return not turned or (not questions.is_closed(one) and len(first) == 2)


def _each_entails_other(one: str, other: str) -> bool:
    asked = [grammar.as_sentence(f"{questions.core(query)}?") for query in (one, other)]
    return all(map(reads_as_english, asked)) and all(
        infer([pair])[0].entailment > settings.EMENDO_ENTAILMENT_THRESHOLD
        for pair in ((asked[0], asked[1]), (asked[1], asked[0]))
    )
