"""Puts a value in one control, if the control's own limits allow it."""

import re
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

import regex

from sayward.filling.dates import spoken_date
from sayward.filling.form import Choice
from sayward.filling.times import spoken_time
from sayward.page.controls import Control
from sayward.page.roles import takes_keys
from sayward.page.tree import Node
from sayward.protocol import Step

ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?")
CLOCK = re.compile(r"\d\d:\d\d")
# A page's pattern may be one that takes for ever to fail.
_PATTERN_SECONDS = 0.05


@dataclass(frozen=True)
class Writing:
    steps: tuple[Step, ...] = ()
    refusal: str = ""


def spoken_value(value: str) -> str:
    if ISO_DATE.fullmatch(value) and 1 <= int(value[5:7]) <= 12 and re.fullmatch(r"|-(0[1-9]|[12]\d|3[01])", value[7:]):
        return spoken_date(value)
    return spoken_time(value) if re.fullmatch(r"([01]\d|2[0-3]):[0-5]\d", value) else value


def tick(control: Control, wanted: bool) -> Writing:
    if control.disabled:
        return Writing(refusal="That choice is disabled.")
    if control.checked == wanted:
        return Writing()
    if control.role == "radio" and not wanted:
        return Writing(refusal="It can only be cleared by choosing another option.")
    return Writing((Step(action="check" if wanted else "uncheck", node=control.id),))


def choose(choice: Choice, wanted: bool) -> Writing:
    control, option = choice.control, choice.option
    if control.checked is not None:
        return tick(control, wanted)
    if control.disabled or not wanted:
        return Writing(refusal="It is disabled." if wanted else "Choose another option instead.")
    if option is None:
        return Writing((Step(action="click", node=control.id),))
    return Writing((Step(action="select", node=control.id, value=option.text, option=option.node.id),))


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
    step = Step(action="type_keys" if takes_keys(node) else "fill", node=control.id, value=value, insert=insert)
    return Writing((), refusal) if refusal else Writing((step,))


def limits(node: Node) -> tuple[str, str]:
    low, high = ("0", "100") if node.input_type == "range" or node.attr("role") == "slider" else ("", "")
    return node.attr("min") or node.attr("aria-valuemin") or low, node.attr("max") or node.attr("aria-valuemax") or high


def _out_of_range(control: Control, value: str) -> str:
    node = control.node
    low, high = limits(node)
    if node.input_type in ("date", "month", "time"):
        if low and high and low > high:  # Opening hours that run past midnight.
            return f"It must be from {spoken_value(low)} to {spoken_value(high)}." if high < value < low else ""
        if low and value < low[: len(value)]:
            return f"The earliest allowed is {spoken_value(low)}."
        return f"The latest allowed is {spoken_value(high)}." if high and value > high else ""
    if node.input_type not in ("number", "range") and control.role != "slider":
        return ""
    number, least, most, step = (as_decimal(text) for text in (value, low, high, node.attr("step")))
    if number is None:
        return "It takes only a number."
    if least is not None and number < least:
        return f"The least allowed is {low}."
    if most is not None and number > most:
        return f"The most allowed is {high}."
    steps = (number - (least or 0)) / step if step else Decimal(0)
    return f"It goes in steps of {step}." if steps != steps.to_integral_value() else ""


def as_decimal(text: str) -> Decimal | None:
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
