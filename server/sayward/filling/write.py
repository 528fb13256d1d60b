"""Turns a value into the steps that put it in its field, in the form that the field asks for."""

import calendar
import re
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from itertools import accumulate

import regex

from sayward.filling.dates import as_day, spoken_date, written_date
from sayward.filling.form import Choice
from sayward.filling.meaning import Meaning
from sayward.filling.models import FieldModel
from sayward.filling.times import spoken_time, written_time
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.protocol import Step
from sayward_lm.words import match_key

_ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?")
_CLOCK = re.compile(r"\d\d:\d\d")
_DIGIT_SLOT = r"[\dxX#_]"
_LAYOUTS = {
    7: ("###-####",),
    10: ("###-###-####", "(###) ###-####", "### ### ####", "###.###.####"),
    11: ("#-###-###-####", "##### ######"),
    16: ("#### #### #### ####", "####-####-####-####"),
}
# A page's pattern may be one that takes for ever to fail.
_PATTERN_SECONDS = 0.05


@dataclass(frozen=True)
class Writing:
    steps: tuple[Step, ...] = ()
    refusal: str = ""


def write(model: FieldModel, meaning: Meaning, page: Page) -> Writing:
    field, value = model.field, meaning.value
    if field.shape == "split":
        return _write_parts(model, value)
    control = field.controls[0]
    if field.shape == "switch":
        return _tick(control, value.lower() == "yes")
    if choice := next((choice for choice in field.choices if choice.text == value), None):
        return _choose(choice, not meaning.negated)
    if _ISO_DATE.fullmatch(value) and not meaning.free:
        value = written_date(value, field, page)
    elif _CLOCK.fullmatch(value) and not meaning.free:
        value = written_time(value, field)
    layouts = _layouts(value, control) if model.grammar in ("phone.gram", "card.gram", "postcode.gram") else [value]
    writings = [fill(control, layout) for layout in [*layouts, value.upper(), value.lower()]]
    return next((writing for writing in writings if not writing.refusal), writings[0])


def spoken_value(value: str) -> str:
    if (
        _ISO_DATE.fullmatch(value)
        and 1 <= int(value[5:7]) <= 12
        and re.fullmatch(r"|-(0[1-9]|[12]\d|3[01])", value[7:])
    ):
        return spoken_date(value)
    return spoken_time(value) if re.fullmatch(r"([01]\d|2[0-3]):[0-5]\d", value) else value


def _tick(control: Control, wanted: bool) -> Writing:
    if control.disabled:
        return Writing(refusal="That choice is disabled.")
    if control.checked == wanted:
        return Writing()
    if control.role == "radio" and not wanted:
        return Writing(refusal="It can only be cleared by choosing another option.")
    return Writing((Step(action="check" if wanted else "uncheck", node=control.id),))


def _choose(choice: Choice, wanted: bool) -> Writing:
    control, option = choice.control, choice.option
    if control.checked is not None:
        return _tick(control, wanted)
    if control.disabled or not wanted:
        return Writing(refusal="It is disabled." if wanted else "Choose another option instead.")
    if option is None:
        return Writing((Step(action="click", node=control.id),))
    return Writing((Step(action="select", node=control.id, value=option.text, option=option.node.id),))


def _layouts(value: str, control: Control) -> list[str]:
    """The value as it is, and in the layouts that a pattern may demand."""
    digits = re.sub(r"[ -]", "", value)
    if not digits.isdigit():
        return [value, digits]
    shown = re.sub(_DIGIT_SLOT, "#", control.node.attr("placeholder"))
    templates = [shown] if shown.count("#") == len(digits) and not re.search("[a-zA-Z{}]", shown) else []
    laid_out = [
        template.replace("#", "{}").format(*digits) for template in (*templates, *_LAYOUTS.get(len(digits), ()))
    ]
    return [value, digits, *laid_out]


def fill(control: Control, value: str, insert: str | None = None) -> Writing:
    """What is being added to is not yet whole, so it need not fit a pattern or a range."""
    node = control.node
    limit = node.attr("maxlength")
    refusal = ""
    if control.disabled or "readonly" in node.attrs:
        refusal = f"It is {'disabled' if control.disabled else 'read-only'}."
    elif limit.isdecimal() and len(value) > int(limit):
        refusal = f"It holds at most {limit} characters, and that is {len(value)}."
    elif insert is None and value:
        refusal = _out_of_range(control, value) or _off_pattern(control, value)
    return (
        Writing((), refusal)
        if refusal
        else Writing((Step(action="fill", node=control.id, value=value, insert=insert),))
    )


def _out_of_range(control: Control, value: str) -> str:
    node = control.node
    low, high = node.attr("min"), node.attr("max")
    if node.input_type in ("date", "month", "time"):
        if low and high and low > high:  # Opening hours that run past midnight.
            return f"It must be from {spoken_value(low)} to {spoken_value(high)}." if high < value < low else ""
        if low and value < low[: len(value)]:
            return f"The earliest allowed is {spoken_value(low)}."
        return f"The latest allowed is {spoken_value(high)}." if high and value > high else ""
    if node.input_type not in ("number", "range"):
        return ""
    number, least, most, step = (_decimal(text) for text in (value, low, high, node.attr("step")))
    if number is None:
        return "It takes only a number."
    if least is not None and number < least:
        return f"The least allowed is {low}."
    if most is not None and number > most:
        return f"The most allowed is {high}."
    steps = (number - (least or 0)) / step if step else Decimal(0)
    return f"It goes in steps of {step}." if steps != steps.to_integral_value() else ""


def _decimal(text: str) -> Decimal | None:
    try:
        return Decimal(text) if re.fullmatch(r"-?[\d.]+", text) else None
    except InvalidOperation:
        return None


def _off_pattern(control: Control, value: str) -> str:
    pattern = control.node.attr("pattern")
    try:
        if not pattern or regex.fullmatch(pattern, value, timeout=_PATTERN_SECONDS):
            return ""
    except (regex.error, TimeoutError):
        # Browsers also ignore a pattern that they cannot read.
        return ""
    return f"That is not in the form that the page asks for. {control.node.attr('title')}".strip()


def _write_parts(model: FieldModel, value: str) -> Writing:
    field = model.field
    if _ISO_DATE.fullmatch(value) or _CLOCK.fullmatch(value):
        has_half = "time-half" in field.control_types
        parts = [_spellings(kind, value, has_half) for kind in field.control_types]
    elif (pieces := _cut(value, model)) is not None:
        parts = [[piece] if piece else [] for piece in pieces]
    else:
        return Writing(refusal="That does not fill its boxes exactly.")
    writings = [
        _write_part(control, spellings) for control, spellings in zip(field.controls, parts, strict=True) if spellings
    ]
    refusal = next((writing.refusal for writing in writings if writing.refusal), "")
    return Writing((), refusal) if refusal else Writing(tuple(step for w in writings for step in w.steps))


def _spellings(kind: str, value: str, has_half: bool) -> list[str]:
    """The ways in which one box or list may hold its part of a date or time."""
    if _CLOCK.fullmatch(value):
        hour, minute, half = re.split("[: ]", spoken_time(value))
        hours = [hour, hour.zfill(2)] if has_half else [value[:2], str(int(value[:2])), f"{hour} {half}"]
        return {"time-hour": hours, "time-minute": [minute, str(int(minute))]}.get(kind, [half])
    day = as_day(value)
    if kind.endswith("-day"):
        return [f"{day:%d}", str(day.day)]
    if kind.endswith("-month"):
        names = [calendar.month_name[day.month], calendar.month_abbr[day.month]]
        return [
            f"{day:%m}",
            str(day.month),
            *names,
            *(f"{day:%m} {n}" for n in names),
            *(f"{day.month} {n}" for n in names),
        ]
    return [f"{day:%Y}", f"{day:%y}"]


def _write_part(control: Control, spellings: list[str]) -> Writing:
    if not control.options:
        writings = [fill(control, spelling) for spelling in spellings]
        return next((writing for writing in writings if not writing.refusal), writings[0])
    keys = [match_key(spelling) for spelling in spellings]
    by_text = (option for option in control.options if match_key(option.text) in keys)
    by_start = (o for o in control.options if any(k.isalpha() and match_key(o.text).startswith(k) for k in keys))
    if option := next(by_text, None) or next(by_start, None):
        return _choose(Choice(option.text, control, option), True)
    return Writing(refusal=f"Its list does not offer {spellings[0]}.")


def _cut(value: str, model: FieldModel) -> list[str] | None:
    """Shares characters among boxes by their lengths. A phone number may leave its first boxes empty."""
    field, characters = model.field, re.sub(r"[ +-]", "", value)
    count = len(field.controls)
    usual = ([1, 3, 3, 4] if count > 2 else [3, 7])[-count:] if model.type == "tel" else []
    usual = usual if len(usual) == count else [len(characters) // count] * count
    limits = [control.node.attr("maxlength") for control in field.controls]
    lengths = [int(limit) if limit.isdecimal() else size for limit, size in zip(limits, usual, strict=True)]
    for sizes in (lengths, usual):
        for skipped in range(count - 1 if model.type == "tel" else 1):
            if sum(sizes[skipped:]) == len(characters):
                ends = list(accumulate(sizes[skipped:], initial=0))
                return [""] * skipped + [characters[start:end] for start, end in zip(ends, ends[1:], strict=False)]
    return None
