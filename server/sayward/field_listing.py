"""What `sayward fields` prints: a line for each form control."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from sayward.filling.models import FieldModel
from sayward.page.page import Page

_VALUES_SHOWN = 5


@dataclass(frozen=True)
class FieldLine:
    page: str
    selector: str
    label: str
    type: str
    values: list[str]

    def as_json(self) -> str:
        return json.dumps(asdict(self))

    def as_text(self) -> str:
        more = len(self.values) - _VALUES_SHOWN
        values = ", ".join(self.values[:_VALUES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
        return f"{self.label or 'No label'} ({self.type}){values and ': '}{values}  [{self.selector}]"


def field_lines(name: str, page: Page, models: Iterable[FieldModel]) -> list[FieldLine]:
    """Each button of a group carries the group's label and values; each part of a split answer has its own type."""
    lines = []
    for model in models:
        field = model.field
        whole = [entry.value for entry in model.values.entries] if model.values else []
        for number, control in enumerate(field.controls):
            kind, values = model.type, whole
            if field.shape == "split":
                kind, values = field.control_types[number], [choice.text for choice in field.part_choices[number]]
            lines.append(FieldLine(name, page.selector(control.id), field.label, kind, values))
    return lines


def list_fields(name: str, page: Page, models: Iterable[FieldModel], as_json: bool) -> list[str]:
    """The lines to print for one page, which is called `name`."""
    lines = field_lines(name, page, models)
    if as_json:
        return [line.as_json() for line in lines]
    return [f"{name}:", *(f"  {line.as_text()}" for line in lines)] if lines else [f"{name}: no fields"]
