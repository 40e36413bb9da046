"""As much English grammar as the verifier needs, from word lists."""

import re

from corrections.research import prose
from corrections.search.terms import terms
from emendo.meaning import numbers
from emendo.wording import NEGATIONS, words


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


BE = word_set("is are was were am")
DO = word_set("do does did")
MODALS = word_set("can could will would shall should may might must")
AUXILIARIES = BE | DO | MODALS | word_set("has have had")
QUESTION_WORDS = word_set("what which who whom whose when where why how")
DETERMINERS = word_set("a an the this that these those his her its their our my your")
PRONOUNS = word_set("i you he she it we they me him us them there")
PREPOSITIONS = word_set("of in on at to for from by with as into about during per")
IRREGULAR_VERBS = word_set(
    "ate beat became began begun bit born bought broke brought built came caught chose drew drove "
    "fell flew fought found gave given got grew held kept knew known led left lost made meant met "
    "paid ran rose said sang sank sat saw sent shot sold spoke spoken stood struck taught thought "
    "told took went won wore written wrote"
)
_FUNCTION_WORDS = (
    AUXILIARIES | QUESTION_WORDS | DETERMINERS | PRONOUNS | PREPOSITIONS | NEGATIONS
) | word_set("and or but if so than then also be been being yes actually really indeed very here")
# Names that are spelled like function words.
_NAMESAKE = re.compile(r"\b(?:U\.?S|WHO|May(?! I| we))\b")
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)$")
_STRAY_SPACE = re.compile(r" (?=[.,;:!?](?:\s|$)|'s\b)")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_NAME = re.compile(r"(?<![\w'])[A-Z\u00c0-\u00de][\w'.-]*(?: [A-Z\u00c0-\u00de][\w'.-]*)*")


def tidy(text: str) -> str:
    return _STRAY_SPACE.sub("", " ".join(text.replace("\u2019", "'").split()))


def sentences(text: str) -> list[str]:
    return [tidy(sentence) for sentence in prose.sentences(text) if re.search(r"\w", sentence)]


def as_sentence(text: str) -> str:
    text = text.strip(" ,;:")
    ended = re.search(r"[.!?\u3002][\"'\u201d)]*$", text)
    return text[:1].upper() + text[1:] + ("" if ended else ".")


def content(text: str) -> list[str]:
    """The stems of the words that carry its meaning, in order. Numbers are in digits."""
    spelled = words(_ORDINAL.sub("", text).replace("%", " percent"))
    ignored = _FUNCTION_WORDS.difference(*map(words, _NAMESAKE.findall(text)))
    bare = (_CLITIC.sub("", word) for word in spelled)
    kept = (word for word in bare if word not in ignored and not word.endswith("n't"))
    return [_root(stem) for word in kept for stem in numbers(word) or terms(word)]


def figures(text: str) -> set[str]:
    """Without "one", which is more often a pronoun than a count."""
    return set(numbers(re.sub(r"(?i)\bone\b", "", _ORDINAL.sub("", text))))


def names(text: str) -> list[set[str]]:
    """The stems of each run of capitalised words, but for a lone word that opens the text."""
    runs = (run[0] for run in _NAME.finditer(text) if run.start() or " " in run[0])
    return [stems for run in runs if (stems := set(content(run)))]


def is_verb(word: str) -> bool:
    """Present tenses are missed, since they look like nouns."""
    word = word.strip(",.;:!?")
    past = word.islower() and len(word) > 3 and word.endswith("ed") and not word.endswith("eed")
    return past or word in AUXILIARIES | IRREGULAR_VERBS or word.endswith(("n't", "cannot"))


def first_verb(tokens: list[str]) -> int | None:
    return next((place for place, word in enumerate(tokens) if is_verb(word)), None)


def share_found(wanted: list[str] | set[str], text: str) -> float:
    stems = set(wanted)
    return len(stems & set(content(text))) / len(stems) if stems else 1.0


def _root(stem: str) -> str:
    # "Australian" meets "Australia", and "European" the stem of "Europe".
    if len(stem) > 7 and stem.endswith("ean"):
        return stem[:-3]
    return stem[:-1] if len(stem) > 5 and stem.endswith("an") else stem
