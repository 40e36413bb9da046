"""The numbers in a text, however they are written: "$1.5M" is "one and a half million"."""

import re
from dataclasses import dataclass
from decimal import Decimal

from corrections.search.terms import fold, terms
from emendo.meaning import CARDINALS

_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth"
_VALUES = {
    **CARDINALS,
    **{word: value for value, word in enumerate(_ORDINALS.split(), start=2)},
}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    **dict.fromkeys(("thousand", "k"), 10**3),
    **dict.fromkeys(("million", "mil", "m"), 10**6),
    **dict.fromkeys(("billion", "bn", "b"), 10**9),
    "trillion": 10**12,
}
_SCALE = "|".join(word for word in _SCALES if len(word) > 2)
_SPELLED = "|".join(_VALUES)
_NUMBER = re.compile(
    rf"""(?P<number>
        (?: \d{{1,30}}(?:,\d{{3}})*(?:\.\d+)?(?:(?:k|m|bn|b)\b)?
          | \b(?:{_SPELLED}|{_SCALE}|half\ a(?=\ (?:{_SCALE})))\b )
        (?: [ -](?:{_SCALE}|and\ a\ half|point\ (?:{_SPELLED}))\b
          | (?:(?<=ty)|(?<=hundred)|(?<=thousand)|(?<=illion))(?:[ -]|\ and\ )(?:{_SPELLED})\b )*
    )(?:st|nd|rd|th|s)?\b[ -]?(?P<unit>%|per\ ?cent|[^\W\d]+)?""",
    re.VERBOSE,
)
_YEARS = range(1500, 2100)


@dataclass(frozen=True)
class Quantity:
    """`unit` is "%", "$", "date" for a year, or the stem of the word that follows."""

    value: Decimal
    unit: str
    written: str


def quantities(text: str) -> list[Quantity]:
    folded, found, position = fold(text), [], 0
    while match := _NUMBER.search(folded, position):
        written, position = match["number"], match.end("number")
        value, unit = _value(written), "".join(terms(match["unit"] or ""))
        if match["unit"] in ("%", "percent", "per cent"):
            unit = "%"
        elif folded[: match.start()].endswith(tuple("$£€")) or unit in ("dollar", "euro"):
            unit = "$"
        elif written.isdigit() and value in _YEARS:
            unit = "date"
        found.append(Quantity(value, unit, written))
    return found


def _value(written: str) -> Decimal:
    total = current = Decimal(0)
    scale = 1
    parts = re.findall(r"[\d.]+|point \w+|[a-z]+", written.replace(",", ""))
    for part in parts:
        if part in _SCALES:
            scale = _SCALES[part]
            current = (current or Decimal(1)) * scale
            if scale >= 1000:
                total, current = total + current, Decimal(0)
        elif part == "half":
            # "A million and a half" is half a million more.
            current += Decimal("0.5") * scale
        elif part.startswith("point "):
            current += Decimal(f"0.{_VALUES[part.split()[1]]}")
        elif part[0].isdigit():
            current += Decimal(part)
        elif part in _VALUES:
            # A year as it is spoken: "twenty nineteen".
            is_year = current == 20 and _VALUES[part] >= 10
            current, scale = current * (100 if is_year else 1) + _VALUES[part], 1
    return total + current
