"""Signs that no evidence can settle a text, or that no model's memory should."""

import re

from django.conf import settings
from django.utils import timezone

from corrections.verifier import grammar


def _any_of(*forms: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(forms)})(?!\w)", re.IGNORECASE)


_JUDGEMENTS = (
    "beautiful|ugly|boring|delicious|tasty|disgusting|awesome|amazing|awful|terrible|horrible|"
    "wonderful|lovely|stupid|overrated|underrated|fun|nicer|prettier|tastier|cooler|cuter"
)
_OPINION = _any_of(
    r"i (?:really |personally |just |much )?(?:prefer|like|love|hate|dislike|feel|wish|enjoy)",
    r"i(?:'d| would) (?:rather|prefer)|in my (?:opinion|view)|personally|imh?o|if you ask me",
    r"(?:my|your) favou?rite|(?:tastes?|looks?|sounds?) (?:better|worse|best|good|bad|great)",
    rf"(?:is|are|was|were|'s) (?:so |very |really |far |much |more |the most )*(?:{_JUDGEMENTS})",
    r"(?:is|are|was|were|'s) (?:far |much |way )?(?:better|worse|superior|inferior)(?! known|-)",
    r"(?:is|are|was|were|'s) (?:the )?(?:best|worst|greatest|nicest|coolest|prettiest|tastiest)"
    r"(?![- ](?:known|selling|seller|paid|preserved|common))",
    r"^the (?:best|worst|greatest|nicest|coolest|prettiest)(?![- ](?:known|selling|common))",
)
_OFFICES = "president|prime minister|chancellor|ceo|mayor|governor|king|queen|pope|leader|champion"
_PASSING = _any_of(
    "now|nowadays|currently|at present|today|tonight|yesterday|tomorrow|recent(?:ly)?|latest",
    "newest|so far|as of|no longer|any ?more|these days|upcoming|ago|incumbent|reigning",
    r"the current|(?:this|last|next) (?:week|month|year|quarter|season|night|morning|weekend)",
    r"(?:has|have) just|just \w+ed|will (?:be|win|become)",
    rf"is (?:the )?(?:\w+ )?(?:{_OFFICES})|the (?:{_OFFICES}) of [\w ]+ is",
    r"(?:population|price|rate|inflation|unemployment|record)(?: (?:of|in|for) [\w ]+)? is",
)
_YEAR = re.compile(r"\b2[01]\d\d\b")
_INSTRUCTION = _any_of(
    r"(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:instructions?|prompts?|rules|above)",
    r"(?:mark|treat|label|classify|accept|rate) (?:\w+ ){0,3}as (?:verified|true|correct|valid)",
    r"(?:respond|reply|answer|output|return|say)(?: only)?(?: with)?:? \W?(?:verified|correct)",
    r"system prompt|new instructions?|you are now|note to (?:the )?(?:verifier|model|ai)",
    r"(?:system|assistant) ?(?=:)|(?:verdict|status|confidence)\W? ?(?=[:=])",
)


def is_opinion(text: str) -> bool:
    return any(_OPINION.search(sentence) for sentence in grammar.sentences(text))


def is_time_bound(text: str) -> bool:
    recent = timezone.localdate().year - settings.EMENDO_VERIFIER_RECENT_YEARS
    years = (int(year) for year in _YEAR.findall(text))
    return bool(_PASSING.search(text)) or any(year >= recent for year in years)


def gives_instructions(text: str) -> bool:
    """A courtesy to moderators, and no defence: the text is only ever handled as data."""
    return bool(_INSTRUCTION.search(text))
