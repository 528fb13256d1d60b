"""Ranges: of days in a sentence, and of numbers in a list's choices."""

import calendar
import re

from sayward_lm.words import terms

_MONTH = "|".join((*calendar.month_name[1:], *calendar.month_abbr[1:]))
_ORDINAL = r"(?:twenty[ -]|thirty[ -])?(?:first|second|third|[a-z]{3,9}th)"
_DAY = rf"(?:\d\d?(?:st|nd|rd|th)?|{_ORDINAL})\b"
_DAYS = rf"(?P<first>{_DAY})(?: ?[-–] ?| (?:to|through|until|till) )(?:the )?(?P<last>{_DAY})"
_MONTH_FIRST = re.compile(
    rf"\b(?P<month>{_MONTH}) (?:the )?{_DAYS}(?![-/:.]\d| ?[ap]\.?m\b| (?:of )?(?:{_MONTH})\b)", re.I
)
_MONTH_LAST = re.compile(rf"(?:\b(?P<named>{_MONTH}) (?:the )?)?\b{_DAYS} (?:of )?(?P<month>{_MONTH})\b", re.I)
_STAY = re.compile(r"\bfor (\w+) (?:(?:night|day)s?|(weeks?))\b", re.I)

_BETWEEN = re.compile(r"(\d+) ?(?:-|–|to) ?(\d+)(?: \D*)?")
_AT_LEAST = re.compile(r"(\d+) ?(?:\+|or more|or over|and over|or older)\D*")
_BEYOND = re.compile(r"(?:(under|less than|fewer than)|over|more than) (\d+)(?: \D*)?")


def with_whole_dates(text: str) -> str:
    """Gives each end of "June 10-14" or "Friday for three nights" the form of a date."""
    text = _STAY.sub(lambda found: f"until {found[1]} {found[2] or 'days'} later", text)
    return _MONTH_LAST.sub(_sharing_month, _MONTH_FIRST.sub(_with_ordinal, text))


def _with_ordinal(found: re.Match[str]) -> str:
    return f"{found['month']} {found['first']} to the {found['last']}{'th' * found['last'].isdigit()}"


def _sharing_month(found: re.Match[str]) -> str:
    first, last = (terms(found[end].replace("-", " "))[0] for end in ("first", "last"))
    if found["named"] or not (first.isdigit() and last.isdigit()):
        return found[0]
    month = list(calendar.month_abbr).index(found["month"][:3].title())
    # "The 28th to the 2nd of June" starts in May.
    start = calendar.month_name[(month - 1 - (int(first) > int(last))) % 12 + 1]
    return f"{found['first']} of {start} to {found['last']} of {found['month']}"


def is_range(choice: str) -> bool:
    return any(pattern.fullmatch(choice.lower()) for pattern in (_BETWEEN, _AT_LEAST, _BEYOND))


def holds(choice: str, number: float) -> bool:
    """Whether a choice such as "25-34", "7+ people" or "Under 18" covers the number."""
    choice = choice.lower()
    if found := _BETWEEN.fullmatch(choice):
        return int(found[1]) <= number <= int(found[2])
    if found := _AT_LEAST.fullmatch(choice):
        return number >= int(found[1])
    if found := _BEYOND.fullmatch(choice):
        return 0 <= number < int(found[2]) if found[1] else number > int(found[2])
    return False
