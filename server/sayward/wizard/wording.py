"""Fields as plain lines, which read well aloud."""

import unicodedata
from collections.abc import Iterator

from sayward.filling.interpret import rule_of
from sayward.filling.models import FieldModel
from sayward.phrasing import counted
from sayward.wizard.workbench import Item

_LONGEST_LABEL = 80


def printable(text: str) -> str:
    """Without the characters with which a page could move the cursor or reverse a line."""
    plain = (" " if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") else c for c in text)
    return "".join(plain)


def label_of(item: Item) -> str:
    field = item.model.field
    return (field.label or field.controls[0].node.attr("name") or "No label")[:_LONGEST_LABEL].rstrip(":. ")


def model_line(model: FieldModel) -> str:
    if model.values and model.field.shape != "switch":
        return f"{model.source}, {counted(len(model.values.entries), 'value')}"
    rule = rule_of(model)
    return model.source or (f"the {rule.partition('.')[0]} grammar" if rule else "free speech")


def field_line(item: Item) -> str:
    return f"{item.number}. {label_of(item)}. Type: {item.model.type}. Model: {model_line(item.model)}."


def value_lines(model: FieldModel, most: int) -> Iterator[str]:
    entries = model.values.entries if model.values else ()
    for entry in entries[:most]:
        yield entry.value + (f" (also {', '.join(entry.names[1:5])})" if entry.names[1:] else "")
    if len(entries) > most:
        yield f"and {len(entries) - most:,} more"
