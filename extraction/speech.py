"""Takes the noise of speaking out of a sentence, and nothing that bears on its meaning."""

import re

HESITATION = r"(?:[Uu]h+|[Uu]m+|[Uu]hm|[Ee]rm|[Hh]mm+)"

_HESITATIONS = re.compile(rf"(?:,\s*)?(?<![\w'-]){HESITATION}(?![\w'-])[,.]?")
_ASIDES = re.compile(r",\s*(?:like|you know|I mean|yeah|sort of|kind of)[,\u2026]", re.IGNORECASE)
_OPENERS = re.compile(
    r"^(?:\W*(?:(?:and|but|so(?! (?:far|many|much|few|little|long|that)\b)|yeah)[,\u2026]?"
    r"|(?:well|okay|ok|now|like|right|you know|I mean|anyway)[,\u2026])\s+)+",
    re.IGNORECASE,
)
# "that that" and "had had" are grammar, and "very very" is emphasis.
_STUTTER = re.compile(
    r"(?<![\w'-])(?!(?:that that|had had|very)\b)((?:(?:I|[a-z]+)(?:'[a-z]+)? ){0,3}(?:I|[a-z]+)(?:'[a-z]+)?)"
    r"(?:[,\u2026]? \1(?![\w'-]))+"
)
_NUMBER_WORD = re.compile(r"\b(?:oh|one|two|three|four|five|six|seven|eight|nine|\w+ty)\b")
_STRAY_STOP = re.compile(r"(?<=[a-z]{3})(?<!etc)\.(?= [a-z])")


def tidy(sentence: str) -> str:
    text = _HESITATIONS.sub("", sentence)
    while _ASIDES.search(text):
        text = _ASIDES.sub(",", text)
    text = " ".join(text.split()).lstrip(",. ")
    text = _OPENERS.sub("", text) or text
    text = _STUTTER.sub(lambda m: m[0] if _NUMBER_WORD.search(m[1]) else m[1], text)
    if text.endswith((".", "?", "!")) and sentence[:1].isupper():
        text = _STRAY_STOP.sub("", text)
    first_word = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first_word.islower() else text
