"""Which form, and which named group, each field is in."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sayward.page.controls import Control
from sayward.page.names import accessible_name
from sayward.page.outline import Outline
from sayward.page.roles import LANDMARK_ROLES, role_of
from sayward.page.tree import Node

_SUBMITS = re.compile(r"(submit|search|go|send|save|sign ?(in|up)|log ?(in|on)|subscribe|register|join)\b", re.I)
_AREA_ROLES = (LANDMARK_ROLES - {"region"}) | {"dialog", "alertdialog"}


@dataclass(frozen=True)
class Group:
    """A fieldset, or an element with a group's role."""

    id: int
    name: str
    # How many fields have it as their innermost group.
    size: int


def number_forms(outline: Outline, controls: Sequence[Control]) -> dict[int, int]:
    """By control id. With no form tag, a form ends with its landmark or dialog, or at a button that sends it."""
    numbers: dict[tuple[int, int], int] = {}
    sent: Counter[int] = Counter()
    forms = {}
    for control in controls:
        sends = control.role == "button" and (control.node.attr("type") == "submit" or _SUBMITS.match(control.name))
        if control.is_field or sends:
            owner = _owner(control.node, outline)
            if control.is_field:
                forms[control.id] = numbers.setdefault((owner.id, sent[owner.id]), len(numbers))
            elif role_of(owner) != "form" and owner.tag != "form":
                sent[owner.id] += 1
    return forms


def _owner(node: Node, outline: Outline) -> Node:
    ancestors = list(outline.ancestors(node))
    form = next((n for n in (*outline.referenced(node, "form"), *ancestors) if n.tag == "form"), None)
    return form or next((a for a in ancestors if role_of(a) in _AREA_ROLES), outline.order[0])


def find_groups(outline: Outline, fields: Sequence[Control]) -> dict[int, Group]:
    """By control id, for those that are in one."""
    holders = {}
    for field in fields:
        around = outline.ancestors(field.node)
        holder = next(
            (a for a in around if a.tag == "fieldset" or a.attrs.get("role") in ("group", "radiogroup")), None
        )
        if holder:
            holders[field.id] = holder.id
    groups = {
        holder_id: Group(holder_id, accessible_name(outline.tree.nodes[holder_id], "group", outline), size)
        for holder_id, size in Counter(holders.values()).items()
    }
    return {field_id: groups[holder_id] for field_id, holder_id in holders.items()}
