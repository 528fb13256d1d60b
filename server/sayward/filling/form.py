"""A page's controls as the questions that its forms ask."""

from dataclasses import dataclass
from typing import Literal

from sayward.page.controls import Control, Option
from sayward.page.page import Page


@dataclass(frozen=True)
class Choice:
    text: str
    # The radio button, checkbox or ARIA option to click, or the list that holds `option`.
    control: Control
    option: Option | None = None


@dataclass(frozen=True, eq=False)
class Field:
    """One answer, which may take several controls."""

    # "text": one box. "one": a list or radio group. "many": a checkbox group or multiple list.
    # "switch": a lone checkbox. "split": a date, time or number spread over boxes or lists.
    shape: Literal["text", "one", "many", "switch", "split"]
    controls: tuple[Control, ...]
    label: str
    # Of the whole answer, such as "bday" or "tel".
    type: str
    # Of each control, such as "bday-day" or "tel-part".
    control_types: tuple[str, ...]
    # Fields with the same number are on the same form.
    form: int
    # For "one" and "many", without placeholders such as "Select…".
    choices: tuple[Choice, ...] = ()
    # For "text": what its datalist or ARIA listbox offers.
    suggestions: tuple[str, ...] = ()
    required: bool = False


def find_fields(page: Page) -> list[Field]:
    """In page order."""
    fields = []
    for c in page.controls:
        if c.takes_value or c.checked is not None:
            shape: Literal["text", "one", "switch"] = "one" if c.options else "text" if c.takes_text else "switch"
            kind = c.node.attr("autocomplete") or {"date": "date", "time": "time"}.get(c.node.attr("type"), "other")
            choices = tuple(Choice(o.text, c, o) for o in c.options)
            fields.append(Field(shape, (c,), c.name, kind, (kind,), 0, choices))
    return fields
