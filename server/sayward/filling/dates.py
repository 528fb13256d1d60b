"""Dates: from what the grammar found to a day in the calendar, and on to how a field writes it."""

import calendar
import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from dateutil.parser import parse
from dateutil.relativedelta import relativedelta

from sayward.filling.form import Field
from sayward.filling.meaning import Context, Meaning
from sayward.filling.models import FieldModel
from sayward.page.page import Page
from sayward_lm.srgs.semantics import Value, properties

_MONTH_FIRST_REGIONS = ("", "US", "PH", "CA")
_FORMAT = re.compile(r"(?<![a-z])(?:(?:dd?|m{1,3}|yy(?:yy)?) ?[-/. ] ?){1,2}(?:dd?|mm?|yy(?:yy)?)(?![a-z])|mmyy(?:yy)?")
_OTHER_ORDER = -1.5
# A two-digit year that is not a birth year may be this far ahead.
_YEARS_AHEAD = 20


def shown_format(field: Field) -> str | None:
    """The layout that the page asks for, such as "dd/mm/yyyy"."""
    node = field.controls[0].node
    hints = " ".join((node.attr("placeholder"), field.label, node.attr("title"), node.value or "")).lower()
    found = _FORMAT.search(hints)
    return found[0] if found else None


def _regions(page: Page) -> tuple[str, str]:
    """The page's country and the user's, where they are given."""
    language = page.outline.order[0].attr("lang") if page.outline.order else ""
    found = (re.search(r"[-_]([A-Z]{2})\b", tag.upper()) for tag in (language, page.view.locale))
    of_page, of_user = (match[1] if match else "" for match in found)
    return of_page, of_user


def _is_day_first(field: Field, page: Page, spoken: bool) -> bool:
    order = " ".join(field.control_types) if field.shape == "split" else shown_format(field)
    day, month = ("-day", "-month") if field.shape == "split" else ("d", "m")
    if order and day in order and month in order and not order.startswith("y"):
        return order.index(day) < order.index(month)
    of_page, of_user = _regions(page)
    # Many pages claim to be American by default, which says nothing about how their visitors speak.
    region = (of_user or of_page) if spoken and of_page == "US" else (of_page or of_user)
    return region not in _MONTH_FIRST_REGIONS


def full_year(year: int, is_birth: bool, today: date) -> int:
    if year >= 100:
        return year
    latest = today.year + (0 if is_birth else _YEARS_AHEAD)
    return latest - (latest - year) % 100


def date_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    parts = properties(found)
    numbers = {name: value for name, value in parts.items() if isinstance(value, int)}
    is_birth = model.type == "bday"
    if "first" in numbers:
        pair = (numbers["first"], numbers["second"])
        month, day = pair[::-1] if _is_day_first(model.field, context.page, spoken=True) else pair
        usual = _on(numbers.get("year"), month, day, is_birth, context)
        other = _on(numbers.get("year"), day, month, is_birth, context, _OTHER_ORDER)
        return [usual if month <= 12 or other.refusal else other]
    if "day" in numbers:
        return [_on(numbers.get("year"), numbers.get("month"), numbers["day"], is_birth, context)]
    start = context.today
    if parts.get("which") == "later":
        if context.earlier is None:
            return [Meaning("", refusal="Say the first date before the length of time.")]
        start = context.earlier
    if "weekday" in numbers:
        start = _weekday(numbers["weekday"], str(parts.get("which", "")), context)
    offset = relativedelta(days=numbers.get("days", 0), months=numbers.get("months", 0))
    return [_checked(start + offset, is_birth, context.today)]


def _weekday(weekday: int, which: str, context: Context) -> date:
    today = context.today
    if which == "last":
        return today - timedelta((today.weekday() - weekday - 1) % 7 + 1)
    if which == "next week":
        return today + timedelta(7 - today.weekday() + weekday)
    first = (context.earlier or today) + timedelta(which == "next" or context.earlier is not None)
    return first + timedelta((weekday - first.weekday()) % 7)


def _on(year: int | None, month: int | None, day: int, is_birth: bool, context: Context, weight: float = 0) -> Meaning:
    if month is not None and not 1 <= month <= 12:
        return Meaning("", weight, f"There is no month {month}.")
    # 2000 was a leap year, so February has all its days until the year is known.
    known_year = 2000 if year is None else full_year(year, is_birth, context.today)
    if not 1 <= day <= calendar.monthrange(known_year, month or 1)[1]:
        name = f"{calendar.month_name[month]} {'' if year is None else known_year}".strip() if month else "A month"
        return Meaning("", weight, f"{name} has no day {day}.")
    if year is not None and month:
        return _checked(date(known_year, month, day), is_birth, context.today, weight)
    if is_birth:
        return Meaning("", weight, "Say the whole date, with its year.", unfinished=True)
    start = context.earlier or context.today
    following = (start + relativedelta(months=ahead, day=day) for ahead in range(12 * 9))
    return Meaning(
        next(d for d in following if d >= start and d.day == day and month in (None, d.month)).isoformat(), weight
    )


def _checked(day: date, is_birth: bool, today: date, weight: float = 0) -> Meaning:
    refusal = "A date of birth cannot be in the future." if is_birth and day > today else ""
    return Meaning(day.isoformat(), weight, refusal)


def month_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    month, year = (int(str(properties(found)[name])) for name in ("month", "year"))
    if not 1 <= month <= 12:
        return [Meaning("", refusal=f"There is no month {month}.")]
    return [Meaning(f"{full_year(year, False, context.today)}-{month:02}")]


def doubted_if_expired(meaning: Meaning, model: FieldModel, today: date) -> Meaning:
    """A card lasts to the end of its month. An old one may still be meant, so it is not refused."""
    if model.type == "cc-exp" and re.fullmatch(r"\d{4}-\d\d", meaning.value):
        has_passed = meaning.value < f"{today:%Y-%m}"
    elif model.type == "cc-exp-year" and re.fullmatch(r"(\d\d){1,2}", meaning.value):
        has_passed = full_year(int(meaning.value), False, today) < today.year
    else:
        has_passed = False
    return replace(meaning, doubtful=True, caution="That expiry date has passed.") if has_passed else meaning


def as_day(value: str) -> date:
    """A month stands for its first day."""
    return date.fromisoformat(f"{value}-01"[:10])


def written_date(value: str, field: Field, page: Page) -> str:
    if field.controls[0].node.input_type in ("date", "month"):
        return value
    usual = "dd/mm/yyyy" if _is_day_first(field, page, spoken=False) else "mm/dd/yyyy"
    day = as_day(value)
    parts = {"yyyy": f"{day:%Y}", "yy": f"{day:%y}", "mmm": f"{day:%b}", "mm": f"{day:%m}", "dd": f"{day:%d}"}
    parts |= {"m": str(day.month), "d": str(day.day)}
    layout = shown_format(field) or (usual if len(value) > len("2000-01") else "mm/yy")
    return re.sub("|".join(parts), lambda found: parts[found[0]], layout)


def shown_day(text: str, field: Field, page: Page, today: date) -> date | None:
    """The day that a page has written in a field."""
    is_day_first = _is_day_first(field, page, spoken=False) and not re.match(r"\d{4}", text)
    try:
        return parse(text, dayfirst=is_day_first, default=datetime.combine(today, time())).date()
    except (ValueError, OverflowError):
        return None


def spoken_date(value: str) -> str:
    """With the weekday and the month's name, so that a misheard or misordered date stands out."""
    day = as_day(value)
    return f"{day:%A}, {day:%B} {day.day}, {day.year}" if len(value) > len("2000-01") else f"{day:%B %Y}"
