"""Turns a value into the steps that put it in its field, in the form that the field asks for."""

import re

from sayward.filling.dates import written_date
from sayward.filling.entry import CLOCK, ISO_DATE, Writing, choose, fill, tick
from sayward.filling.meaning import Meaning
from sayward.filling.models import FieldModel
from sayward.filling.parts import write_parts
from sayward.filling.times import written_time
from sayward.page.controls import Control
from sayward.page.page import Page

_DIGIT_SLOT = r"[\dxX#_]"
_LAYOUTS = {
    7: ("###-####",),
    10: ("###-###-####", "(###) ###-####", "### ### ####", "###.###.####"),
    11: ("#-###-###-####", "##### ######"),
    16: ("#### #### #### ####", "####-####-####-####"),
}


def write(model: FieldModel, meaning: Meaning, page: Page) -> Writing:
    field, value = model.field, meaning.value
    if field.shape == "split":
        return write_parts(model, value)
    control = field.controls[0]
    if field.shape == "switch":
        return tick(control, value.lower() == "yes")
    if choice := next((choice for choice in field.choices if choice.text == value), None):
        return choose(choice, not meaning.negated)
    if control.is_dropdown or needs_calendar(control, meaning):
        # Its pop-up must be opened before any step can be planned.
        return Writing()
    if ISO_DATE.fullmatch(value) and not meaning.free:
        value = written_date(value, field, page)
    elif CLOCK.fullmatch(value) and not meaning.free:
        value = written_time(value, field)
    layouts = _layouts(value, control) if model.grammar in ("phone.gram", "card.gram", "postcode.gram") else [value]
    writings = [fill(control, layout) for layout in [*layouts, value.upper(), value.lower()]]
    return next((writing for writing in writings if not writing.refusal), writings[0])


def needs_calendar(control: Control, meaning: Meaning) -> bool:
    is_day = bool(ISO_DATE.fullmatch(meaning.value)) and meaning.value.count("-") == 2 and not meaning.free
    return is_day and control.node.input_type == "text" and "readonly" in control.node.attrs and not control.disabled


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
