"""What a question asks, and what a short answer to it states."""

import re

from corrections.verifier import grammar
from corrections.verifier.grammar import AUXILIARIES, BE, DETERMINERS, DO, PREPOSITIONS, PRONOUNS

_POLITENESS = re.compile(
    r"^(?:(?:hi|hello|hey|so|ok|okay|and|please|sorry|again|quick question)\b[,:!.]? )*"
    r"(?:(?:can|could|would|will) you (?:please )?(?=tell|remind|name|say|give)|do you know "
    r"|i(?:'d| would) like to know |i want to know |i wonder |any idea )?"
    r"(?:(?:tell|remind|give) me(?: again)?,? |name (?=the ))?",
    re.IGNORECASE,
)
_CONTRACTED = re.compile(r"^(what|who|where|when|how)'?s\b", re.IGNORECASE)
_PLAIN_FORM = re.compile(r"(?:what|who) (?:is|was) the |who (?!do|did)", re.IGNORECASE)
_WHETHER = re.compile(r"^is it (?:true|correct|right|the case)(?: that|:) (.+)", re.IGNORECASE)
# Words about the asking itself, which say nothing of its subject.
_ASKING = frozenset(
    grammar.content(
        "answer anything case check claim correct describe detail document evidence exactly "
        "explain fact happen information item know known matter name please question record right "
        "said say something source statement subject tell thing topic true truth verify again "
        "called many much text passage article report learn think example"
    )
)
_KINDS = {
    "reason": r"^(?:why|how come)\b",
    "time": r"^when\b|^(?:\w+ )?(?:what|which) (?:year|date|day|month|century)\b",
    "amount": r"^how (?:many|much)\b|^(?:what is )?the (?:total )?number of\b",
    "place": r"^where\b",
    "manner": rf"^how (?:{'|'.join(AUXILIARIES)}|to)\b",
    "person": r"^(?:who|whom)\b",
}


def core(query: str) -> str:
    """The question proper, without greetings or its question mark."""
    asked = _POLITENESS.sub("", grammar.tidy(query))
    return _CONTRACTED.sub(r"\1 is", re.sub(r"(?i)(?:,? (?:please|again))?[?.! ]*$", "", asked))


def subject_of(query: str) -> list[str]:
    """Empty for a question such as "What is true?", which any statement answers."""
    stems = [stem for stem in grammar.content(core(query)) if stem not in _ASKING]
    return stems if any(stem.isalpha() for stem in stems) else []


def kind_of(query: str) -> str:
    asked = core(query).lower()
    if is_closed(query):
        return "whether"
    return next((kind for kind, form in _KINDS.items() if re.search(form, asked)), "thing")


def is_closed(query: str) -> bool:
    """Whether yes or no would answer it."""
    return core(query).partition(" ")[0].lower().removesuffix("n't") in AUXILIARIES


def fills_well(query: str) -> bool:
    """Whether `filled` gives good English. NLI is content with less than a reader is."""
    return bool(_PLAIN_FORM.match(core(query)))


def affirmed(query: str, *, denied: bool = False, subject: str = "") -> str:
    """What "yes" to a closed question states, or "no", or "yes" of another subject."""
    if whether := _WHETHER.match(core(query)):
        rest = whether[1].split()
        verb = grammar.first_verb(rest)
        if not denied and not subject:
            return grammar.as_sentence(whether[1])
        if not verb or rest[verb] not in AUXILIARIES:
            return grammar.as_sentence(f"it is not true that {whether[1]}")
        auxiliary, length = rest.pop(verb), verb
    else:
        opening, *rest = core(query).split()
        auxiliary, length = opening.lower().removesuffix("n't"), _subject_length(rest)
    verbs = [auxiliary, "not"] if denied else [] if auxiliary in DO else [auxiliary]
    return grammar.as_sentence(
        " ".join([subject or " ".join(rest[:length]), *verbs, *rest[length:]])
    )


def filled(query: str, answer: str) -> str:
    """Puts the answer into its question: "The capital of Australia is Canberra"."""
    tokens = core(query).split()
    lead = [tokens.pop(0).lower()] if tokens[1:] and tokens[0].lower() in PREPOSITIONS else []
    opening = tokens[0].lower() if tokens else ""
    if opening not in grammar.QUESTION_WORDS:
        return grammar.as_sentence(f"{' '.join(lead + tokens)} is {answer}")
    verb = grammar.first_verb(tokens)
    if verb is None or (opening == "who" and verb > 1):
        verb = next((at for at, word in enumerate(tokens) if at and word.endswith("s")), 1)
    asked, rest = tokens[1:verb], tokens[verb:]
    if opening == "how":
        # "How many bones" gives "206 bones", and "how tall" gives "330 metres tall".
        unit = [word for word in asked if word not in ("many", "much")]
        answer = " ".join([answer, *(word for word in unit if word not in answer.split())])
    elif not lead and (kind := kind_of(query)) in ("time", "place", "reason"):
        lead = ["because" if kind == "reason" else "in"]
    if answer.partition(" ")[0].lower() in PREPOSITIONS | {"because"}:
        lead = []
    return grammar.as_sentence(" ".join(_placed(" ".join([*lead, answer]), rest)))


def _placed(answer: str, rest: list[str]) -> list[str]:
    if not rest[1:] or rest[0] not in AUXILIARIES:
        return [answer, *rest]
    auxiliary, *body = rest
    if auxiliary in DO:
        return [*body, answer]
    if auxiliary not in BE:
        inverted = body[0].lower() in PRONOUNS
        return [body[0], auxiliary, *body[1:], answer] if inverted else [answer, *rest]
    if body[0] == "there":
        return ["there", auxiliary, answer, *body[1:]]
    if body[0] in PREPOSITIONS or grammar.is_verb(body[0]):
        return [answer, *rest]
    end = len(body) - (body[-1] in PREPOSITIONS)
    end -= bool(end > 1 and grammar.is_verb(body[end - 1]))
    return [*body[:end], auxiliary, *body[end:], answer]


def _subject_length(tokens: list[str]) -> int:
    length = int(bool(tokens) and tokens[0].lower() in DETERMINERS | {"all", "most"}) + 1
    while length < len(tokens) - 1:
        if tokens[length] == "of":
            length += 2
        elif tokens[length][0].isupper() and tokens[length - 1][0].isupper():
            length += 1
        else:
            break
    return length
