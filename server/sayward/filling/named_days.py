"""Days that have a name of their own, such as "Christmas Eve" and "this weekend"."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import MO, SA, TH, relativedelta


def _every(month: int, day: int) -> Callable[[int], date]:
    return lambda year: date(year, month, day)


# Each gives the day in a year. A name comes before those that it begins with, and the last three are American.
_HOLIDAYS: dict[str, Callable[[int], date]] = {
    "christmas eve": _every(12, 24),
    "christmas(?: day)?": _every(12, 25),
    "boxing day": _every(12, 26),
    "new year'?s eve": _every(12, 31),
    "new year(?:'?s(?: day)?)?": _every(1, 1),
    r"(?:saint |st\.? )?valentine'?s(?: day)?": _every(2, 14),
    r"(?:saint|st\.?) patrick'?s day": _every(3, 17),
    "hallowe'?en": _every(10, 31),
    "good friday": lambda year: easter(year) - timedelta(2),
    "easter monday": lambda year: easter(year) + timedelta(1),
    "easter(?: sunday| day)?": easter,
    "memorial day": lambda year: date(year, 5, 31) + relativedelta(weekday=MO(-1)),
    "labor day": lambda year: date(year, 9, 1) + relativedelta(weekday=MO),
    "thanksgiving(?: day)?": lambda year: date(year, 11, 1) + relativedelta(weekday=TH(4)),
}
_HOLIDAY = re.compile(
    rf"\b(?:(?P<which>last|next|this) )?(?P<name>{'|'.join(_HOLIDAYS)})\b"
    r"(?:,? (?:(?P<year>(?:19|20)\d\d)|(?P<which_year>last|next|this) year)\b)?",
    re.I,
)
_WEEKEND = re.compile(r"\b(?:(?P<which>last|next)|this coming|this|(?:at |on |over )?the) weekend\b", re.I)
_MONTH_END = re.compile(r"\b(?:at )?(?:the )?(?:end|last day) of (?:(?P<which>last|next)|this|the) month\b", re.I)
_AHEAD = {"last": -1, "next": 1}


def with_plain_days(text: str, today: date) -> str:
    """Writes each as the date grammar knows it. Text without one comes back as it was."""
    # On a Sunday, this weekend began yesterday.
    saturday = today + relativedelta(days=-1, weekday=SA)

    def weekend(found: re.Match[str]) -> str:
        weeks = _ahead(found["which"])
        return _written(saturday + timedelta(weeks=weeks) if weeks else max(saturday, today))

    straight = text.replace("’", "'")
    plain = _HOLIDAY.sub(lambda found: _holiday(found, today), _WEEKEND.sub(weekend, straight))
    plain = _MONTH_END.sub(lambda found: _written(today + relativedelta(months=_ahead(found["which"]), day=31)), plain)
    return text if plain == straight else plain


def _ahead(which: str | None) -> int:
    return _AHEAD.get((which or "").lower(), 0)


def _written(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def _holiday(found: re.Match[str], today: date) -> str:
    in_year = next(rule for name, rule in _HOLIDAYS.items() if re.fullmatch(name, found["name"], re.I))
    if found["year"] or found["which_year"]:
        return _written(in_year(int(found["year"] or today.year + _ahead(found["which_year"]))))
    coming = today.year + (in_year(today.year) < today)
    day = in_year(coming - (_ahead(found["which"]) < 0))
    # With no year, a day that never moves can follow an earlier date, or take a year in words.
    is_fixed = in_year(day.year + 1) == day + relativedelta(years=1)
    return f"{day:%B} {day.day}" if is_fixed and not found["which"] else _written(day)
