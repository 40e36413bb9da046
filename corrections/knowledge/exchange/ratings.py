"""Fact-checkers' ratings, as verdicts. What is in doubt is left to a person."""

import math
import re
from typing import Any

from corrections.models import Verdict

_NAMES = {
    Verdict.TRUE: (
        "true, correct, accurate, mostly true, mostly correct, mostly accurate, "
        "correct attribution, geppetto checkmark, verdadero, cierto, verdadeiro, vrai, wahr"
    ),
    Verdict.FALSE: (
        "false, pants on fire, pants fire, four pinocchios, incorrect, inaccurate, wrong, untrue, "
        "not true, fake, fake news, hoax, fabricated, scam, debunked, misattributed, "
        "incorrect attribution, altered, altered photo, altered video, doctored, "
        "falso, bulo, faux, falsch"
    ),
    Verdict.MISLEADING: (
        "misleading, half true, mostly false, barely true, partly false, partly true, "
        "partially false, partially true, mixture, mixed, missing context, lacks context, "
        "needs context, out of context, miscaptioned, exaggerated, exaggerates, "
        "distorts the facts, cherry picks, two pinocchios, three pinocchios, "
        "engañoso, enganoso, trompeur, irreführend"
    ),
}
_VERDICTS = {name: verdict for verdict, names in _NAMES.items() for name in names.split(", ")}
# What schema.org assumes of a rating that states no scale.
WORST, BEST = 1, 5
SCORES: dict[str, int] = {Verdict.FALSE: WORST, Verdict.MISLEADING: 3, Verdict.TRUE: BEST}


def verdict_named(rating: str) -> Verdict | None:
    """Only a whole name counts: "Not entirely false" is not "false"."""
    return _VERDICTS.get(" ".join(re.findall(r"[^\W_]+|\?", rating.casefold())))


def judge(name: str, value: Any, worst: Any, best: Any) -> tuple[Verdict | None, str]:
    """The verdict, or none and why. A number alone settles nothing, as scales run both ways."""
    if not name:
        return None, "The review gives no rating in words. Choose a verdict."
    verdict, place = verdict_named(name), _place_on_scale(value, worst, best)
    if verdict is None:
        return None, f"The rating “{name[:200]}” is not one that Emendo knows. Choose a verdict."
    if place is not None and not _fits(verdict, place):
        return None, (
            f"The rating contradicts itself: “{name[:200]}”, but "
            f"{_number(value, 0):g} of {_number(best, BEST):g}. Choose a verdict."
        )
    return verdict, ""


def _fits(verdict: Verdict, place: float) -> bool:
    return {Verdict.TRUE: place > 0.5, Verdict.FALSE: place <= 0.5}.get(verdict, place < 1)


def _place_on_scale(value: Any, worst: Any, best: Any) -> float | None:
    """From 0 at worst to 1 at best. Publishers write -1, or nothing, where they have no scale."""
    score, low, high = _number(value, math.nan), _number(worst, WORST), _number(best, BEST)
    if score == 0 and worst is None:
        low = 0
    if low == high or not min(low, high) <= score <= max(low, high):
        return None
    return (score - low) / (high - low)


def _number(value: Any, default: float) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return default
