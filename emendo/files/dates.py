"""Dates as people and spreadsheets write them, in ISO form."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal

Order = Literal["day first", "month first", "any"]

ISO = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d.*)?")
CLOCK = re.compile(
    r"(?:,? at |,? |t)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<utc>z|utc|gmt)? ?(?P<offset>[+-]\d\d(?::?\d\d)?)?$"
)
FILLER = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\bof\b")
MONTH_FORMATS = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%Y %b %d")
SPREADSHEET_EPOCH = date(1899, 12, 30)


def readings(text: str) -> dict[Order, str]:
    """What a date may mean: nothing, one thing, or one thing for each order of day and month."""
    text = " ".join(text.split())
    if len(text) > 60:
        return {}
    with suppress(ValueError):
        if ISO.fullmatch(text):
            return {"any": (datetime if "T" in text else date).fromisoformat(text).isoformat()}
        if counted := _counted(text):
            return {"any": counted.isoformat()}
        clock = CLOCK.search(text.lower())
        days = _days(text.lower()[: clock.start() if clock else None])
        return {
            order: (datetime.combine(day, _time(clock)) if clock else day).isoformat()
            for order, day in days.items()
        }
    return {}


def settled_order(column: Iterable[dict[Order, str]]) -> Order:
    """The order that a column's unambiguous dates show, unless they disagree."""
    shown = {order for found in column if len(found) == 1 for order in found} - {"any"}
    return shown.pop() if len(shown) == 1 else "any"


def chosen(found: dict[Order, str], order: Order) -> str | None:
    meanings = set(found.values())
    return meanings.pop() if len(meanings) == 1 else found.get(order)


def _counted(text: str) -> date | None:
    """A spreadsheet's count of days, or Unix seconds or milliseconds."""
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):
        elapsed = timedelta(seconds=round(float(text) * 86_400))
        moment = datetime.combine(SPREADSHEET_EPOCH, time.min) + elapsed
        return moment if elapsed.seconds else moment.date()
    if unix := re.fullmatch(r"(1\d{9})(?:(\d{3})|\.(\d+))?", text):
        return datetime.fromtimestamp(float(f"{unix[1]}.{unix[2] or unix[3] or 0}"), UTC)
    return None


def _days(text: str) -> dict[Order, date]:
    words = " ".join(re.findall(r"\d+|[^\W\d]+", FILLER.sub(" ", text))).replace("sept ", "sep ")
    formats: list[tuple[Order, str]] = [("any", spelling) for spelling in MONTH_FORMATS]
    formats += [("any", "%Y %m %d"), ("day first", "%d %m %Y"), ("month first", "%m %d %Y")]
    if re.fullmatch(r"\d{8}", text):
        formats = [("any", "%Y%m%d")]
    elif re.fullmatch(r"\d\d?([./]\d\d?[./]|-[a-z]{3}-)\d\d", text):
        formats = [(order, form[:-1] + "y") for order, form in formats if form.endswith("Y")]
    days = {}
    for order, spelling in formats:
        with suppress(ValueError):
            days[order] = datetime.strptime(words, spelling).date()  # noqa: DTZ007 (only a day)
    return days


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    zone = clock["offset"] or ("Z" if clock["utc"] else "")
    return time.fromisoformat(f"{hour:02}:{clock['minute']}:{clock['second'] or '00'}{zone}")
