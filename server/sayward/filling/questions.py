"""Gathers a page's controls into questions: one for each box, list, lone checkbox or group of buttons."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from sayward.filling.containers import Group, find_groups, number_forms
from sayward.page.controls import Control, Option, find_controls
from sayward.page.labels import Caption, is_starred, name_words, tidy_label
from sayward.page.outline import Outline
from sayward.page.page import Page
from sayward.page.tree import Node

_PROMPT = re.compile(r"^\W*((please )?(select|choose|pick)\b|$)|^--.*--$|^(dd|mm|yy|yyyy|hh|day|month|year)$", re.I)
_REAL_BLANK = re.compile(r"(any|all|none|no)\b", re.I)
_CONSENT = re.compile(r"\b(i|me|my|agree|accept|terms|remember|subscribe)\b", re.I)
_INDEX = re.compile(r"\[[^\[\]]*\]$|[_$-]?\d{1,4}$")


@dataclass(frozen=True)
class Choice:
    text: str
    # The radio button, checkbox or ARIA option to click, or the list that holds `option`.
    control: Control
    option: Option | None = None


@dataclass(frozen=True, eq=False)
class Question:
    shape: Literal["text", "one", "many", "switch"]
    controls: tuple[Control, ...]
    label: str
    form: int
    # Of the first control.
    caption: Caption
    group: Group | None
    choices: tuple[Choice, ...]
    suggestions: tuple[str, ...]
    required: bool

    @property
    def node(self) -> Node:
        return self.controls[0].node


def find_questions(page: Page, with_hidden: bool = False) -> list[Question]:
    outline = page.outline
    controls = find_controls(outline, caption_hidden=True) if with_hidden else page.controls
    if with_hidden:
        # What shows keeps the label that it has among what shows.
        controls = [page.control(control.id) or control for control in controls]
    popups = {node.id for c in controls if c.is_field for node in _popups(c.node, outline)}
    fields = [c for c in controls if c.is_field and c.id not in popups and not _is_wrapper(c, outline)]
    forms, groups = number_forms(outline, controls), find_groups(outline, fields)
    by_id = {control.id: control for control in controls}
    return [
        _question(members, forms[members[0].id], groups.get(members[0].id), outline, by_id)
        for members in _gather(fields, forms, groups)
    ]


def _popups(node: Node, outline: Outline) -> list[Node]:
    named = (n for attribute in ("list", "aria-controls", "aria-owns") for n in outline.referenced(node, attribute))
    return [n for n in named if n.tag == "datalist" or n.attr("role") == "listbox"]


def _is_wrapper(control: Control, outline: Outline) -> bool:
    """Older ARIA puts a combobox's role on an element around its text box."""
    is_custom = control.role == "combobox" and not control.takes_value
    return is_custom and any(n.input_type in ("text", "search") for n in outline.descendants(control.node))


def _gather(fields: Sequence[Control], forms: dict[int, int], groups: dict[int, Group]) -> list[list[Control]]:
    keys: dict[int, Hashable] = {}
    for (role, form, group), adjacent in groupby(fields, key=lambda c: (c.role, forms[c.id], groups.get(c.id))):
        if role in ("radio", "checkbox"):
            for run in _runs(list(adjacent), group):
                together = role == "radio" or _belong_together(run, group)
                for control in run:
                    name = control.node.attr("name")
                    by_name = name and (role == "radio" or not together)
                    keys[control.id] = (form, role, name) if by_name else run[0].id if together else control.id
    gathered: dict[Hashable, list[Control]] = {}
    for control in fields:
        gathered.setdefault(keys.get(control.id, control.id), []).append(control)
    return list(gathered.values())


def _runs(buttons: list[Control], group: Group | None) -> list[list[Control]]:
    """Loose text between two buttons starts a new question, unless their markup joins them."""
    if group and group.name and group.size == len(buttons):
        return [buttons]
    runs = [[buttons[0]]]
    for button in buttons[1:]:
        name, previous = button.node.attr("name"), runs[-1][-1]
        stands_alone = button.role == "checkbox" and any(_CONSENT.search(box.label) for box in (button, previous))
        has_question = button.caption and button.caption.before
        if (stands_alone or has_question) and not (name and name == previous.node.attr("name")):
            runs.append([])
        runs[-1].append(button)
    return runs


def _belong_together(boxes: list[Control], group: Group | None) -> bool:
    if len(boxes) < 2 or any(_CONSENT.search(box.label) for box in boxes):
        return False
    stems = {_INDEX.sub("", box.node.attr("name")) for box in boxes}
    has_question = (group and group.name and group.size == len(boxes)) or (boxes[0].caption or Caption()).before
    return bool(has_question) or (len(stems) == 1 and "" not in stems)


def _question(
    members: list[Control], form: int, group: Group | None, outline: Outline, by_id: dict[int, Control]
) -> Question:
    first = members[0]
    caption = first.caption or Caption(first.name)
    label, starred = caption.label, caption.starred
    shape: Literal["text", "one", "many", "switch"]
    choices: tuple[Choice, ...] = ()
    suggestions: tuple[str, ...] = ()
    if first.role == "radio" or len(members) > 1:
        shape = "one" if first.role == "radio" else "many"
        choices = tuple(Choice(member.label, member) for member in members)
        legend = group.name if group else ""
        asked = (legend if group and group.size == len(members) else "") or caption.before or legend
        label, starred = tidy_label(asked) or name_words(first.node), is_starred(asked)
    elif first.checked is not None:
        shape = "switch"
    elif first.node.tag == "select":
        shape = "many" if "multiple" in first.node.attrs else "one"
        options = (o for n, o in enumerate(first.options) if not _is_placeholder(o, n, label))
        choices = tuple(Choice(option.text, first, option) for option in options)
    else:
        lists = _popups(first.node, outline) or ([] if first.takes_value else [first.node])
        offered = [n for box in lists for n in outline.descendants(box) if "option" in (n.tag, n.attr("role"))]
        if first.takes_value:
            shape = "text"
        else:
            shape = "many" if any(box.attr("aria-multiselectable") == "true" for box in lists) else "one"
            choices = tuple(Choice(c.name, c) for n in offered if (c := by_id.get(n.id)) and not c.disabled)
        if not choices:
            suggestions = tuple(dict.fromkeys(filter(None, (n.value or outline.text(n) for n in offered))))
    nodes = [member.node for member in members] + ([outline.tree.nodes[group.id]] if group else [])
    required = starred or any("required" in n.attrs or n.attr("aria-required") == "true" for n in nodes)
    return Question(shape, tuple(members), label, form, caption, group, choices, suggestions, required)


def _is_placeholder(option: Option, position: int, label: str) -> bool:
    if not any(map(str.isalnum, option.text)):
        return True
    if position > 0 or _REAL_BLANK.match(option.text):
        return False
    repeats_label = tidy_label(option.text).lower() == label.lower()
    return option.node.value == "" or repeats_label or bool(_PROMPT.search(option.text))
