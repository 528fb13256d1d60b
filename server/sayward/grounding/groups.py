"""The repeated groups that "the third result" may count in."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

from sayward.grounding.layout import Layout
from sayward.page.controls import Control
from sayward.page.page import Page

WAYS = ("tags", "classes", "first of each item", "all inside", "title", "title and tags", "label", "kind")
_LEVELS = 7
_STATE_CLASS = re.compile(r"\S*(\d|active|current|selected|first|last|odd|even|alt)\S*")


@dataclass(frozen=True)
class Group:
    # Positions in the page's list of controls.
    members: tuple[int, ...]
    # Which of the WAYS of grouping led to it.
    ways: frozenset[int]


def kind_of(control: Control) -> str:
    if control.node.tag in ("select", "textarea") or control.node.input_type == "password":
        return control.node.input_type or control.node.tag
    return "textbox" if control.takes_text else control.role


def find_groups(page: Page, layout: Layout) -> list[Group]:
    found: dict[tuple[object, ...], list[int]] = defaultdict(list)
    items_seen = set()
    for index, control in enumerate(page.controls):
        kind, setting = kind_of(control), layout.settings[control.id]
        child, tags = control.node, f"{kind} {bool(control.text)}"
        classes = _STATE_CLASS.sub("", control.node.attr("class")).strip()
        for level, ancestor in enumerate(islice(page.outline.ancestors(control.node), _LEVELS)):
            if layout.control_counts[ancestor.id] > layout.control_counts[child.id]:
                found[0, ancestor.id, tags].append(index)
                found[1, ancestor.id, tags, classes].append(index)
                if (child.id, tags) not in items_seen:
                    items_seen.add((child.id, tags))
                    found[2, ancestor.id, tags].append(index)
                found[3, ancestor.id, kind].append(index)
            child, tags = ancestor, f"{tags} {ancestor.tag}"
            if level < 2:
                classes += " " + _STATE_CLASS.sub("", ancestor.attr("class")).strip()
        for title in setting.titles[:2]:
            found[4, title, kind].append(index)
            found[5, title, *tags.split()[:4]].append(index)
        for region in setting.regions & {"header", "footer", "sidebar"}:
            found[3, region, kind].append(index)
        found[6, control.label.lower()].append(index)
        found[7, kind].append(index)

    ways: dict[tuple[int, ...], set[int]] = defaultdict(set)
    for key, indexes in found.items():
        if len(indexes) > 1 and len(members := _without_repeats(indexes, page.controls)) > 1:
            ways[members].add(int(str(key[0])))
    return [Group(members, frozenset(found_by)) for members, found_by in ways.items()]


def destination(control: Control) -> str | None:
    """Where a link leads, if that is all that it does."""
    href = control.node.attrs.get("href", "")
    leads_somewhere = href.strip("#! ") and not href.lower().startswith("javascript:")
    return href if leads_somewhere and "onclick" not in control.node.attrs else None


def _without_repeats(indexes: list[int], controls: list[Control]) -> tuple[int, ...]:
    """A picture and the headline after it are one result."""
    places = [destination(controls[index]) or index for index in indexes]
    return tuple(index for n, index in enumerate(indexes) if not n or places[n] != places[n - 1])
