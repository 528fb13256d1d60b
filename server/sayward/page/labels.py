"""Gives each field the label that a sighted person would read for it, whatever its markup says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from sayward.page.flow import Flow, Run
from sayward.page.layout import Screen, Tables
from sayward.page.outline import Outline, squash
from sayward.page.tree import Node
from sayward_lm.words import identifier_words

_MAX_LABEL = 120
_DECORATION = re.compile(r"(?:[\s*:：(]|\(\s*(?:required|optional|\*)\s*\)|(?<=\*) ?required)+$", re.I)
_UNIT = re.compile(r"day|month|year|hour|minute", re.I)
_ASIDE = re.compile(r"^\(.*\)$|^\W*(required|optional|or|and)\W*$|required fields?|fields? (is |are )?required", re.I)
_EXAMPLE = re.compile(r"^(e\.? ?g\b|ex\b|example|for example|https?:|www\.)|\S@\S|^([\W\d_x]|mm|dd|yy|hh)*$", re.I)
_PROMPT = re.compile(r"^\W*(?:please\s+)?(?:select|choose|pick)\b(?:\s+(?:an?|your|the|one|option)\b)*", re.I)
_MARKUP_WORDS = frozenset(
    "ctl txt tb ddl cb chk rb input field fld ctrl content placeholder form edit fields data".split()
)


@dataclass(frozen=True)
class Caption:
    label: str = ""
    # The loose text just before and after the field. Before a group's first button, that is its question.
    before: str = ""
    after: str = ""
    # The label carries an asterisk or says "required".
    starred: bool = False


@dataclass(frozen=True)
class Named:
    node: Node
    name: str
    checkable: bool


def tidy_label(text: str) -> str:
    # The search for a decorated end is quadratic, so it sees only the end.
    return squash(text[:-40] + _DECORATION.sub("", text[-40:])).lstrip("*:• ")


def is_starred(text: str) -> bool:
    return "*" in text or "(required)" in text.lower()


def name_words(node: Node) -> str:
    """A label from the name or id, as a last resort."""
    for identifier in (node.attr("name").rpartition("$")[2], node.attr("id")):
        if words := [word for word in identifier_words(identifier) if word.isalpha() and word not in _MARKUP_WORDS]:
            # A long identifier is a path, whose end is the field's own.
            return " ".join(list(dict.fromkeys(words))[-3:]).capitalize()
    return ""


def caption_fields(outline: Outline, fields: Mapping[int, Named], with_hidden: bool = False) -> dict[int, Caption]:
    if not fields:
        return {}
    reader = _Reader(Flow(outline, fields, with_hidden), fields)
    return {node_id: reader.caption(field) for node_id, field in fields.items() if node_id in reader.flow.position}


class _Reader:
    def __init__(self, flow: Flow, fields: Mapping[int, Named]) -> None:
        self.flow = flow
        self._tables, self._screen = Tables(flow), Screen(flow)
        # Runs that a field has for its label. Fields come in page order.
        self._used: set[Run] = set()
        self._last_of_name = {f.node.attr("name"): f.node for f in fields.values() if f.checkable}

    def caption(self, field: Named) -> Caption:
        node = field.node
        before, after = self._runs(node, -1), self._runs(node, 1)[:1]
        row, column = self._tables.headers(node)
        name = field.name if any(map(str.isalnum, tidy_label(field.name))) else ""
        is_hint = not self.flow.outline.labels.get(node.id) and name in (node.attr("placeholder"), node.attr("title"))
        if name and not is_hint and (field.checkable or not _EXAMPLE.search(name)):
            label = name
        elif field.checkable:
            label = self._for_button(node, before, after, row, column) or name or _value_words(node)
        else:
            label = self._for_box(node, name, before, after, row, column)
        lead = self._best_before(node, [run for run in before if run not in self._used])
        question = row if field.checkable and row and column else lead.text if lead else ""
        return Caption(
            tidy_label(label) or name_words(node), question, after[0].text if after else "", is_starred(label)
        )

    def _runs(self, node: Node, step: int) -> list[Run]:
        """Without those that sit closer to the next field along, or outside the field's form."""
        runs, neighbour = self.flow.runs_beside(node, step, 3)
        form = next((a for a in self.flow.outline.ancestors(node) if a.tag == "form"), None)
        own = []
        for run in runs:
            size = self.flow.size(self.flow.enclosing(node, run))
            is_theirs = neighbour is not None and self.flow.size(self.flow.enclosing(neighbour, run)) < size
            is_outside = form is not None and size > self.flow.size(form) + 1
            if not is_theirs and not is_outside and run not in self._used:
                own.append(run)
        return own

    def _best_before(self, node: Node, runs: list[Run]) -> Run | None:
        """A hint often comes between a label and its field."""

        def merit(run: Run) -> float:
            is_prose = len(run.text) > 60 or run.text.endswith((".", "!"))
            distance = self.flow.position[node.id] - run.position
            return 2 * _is_marked(run) - 2 * is_prose - run.in_heading - distance

        fitting = (r for r in runs if len(r.text) <= _MAX_LABEL and not _ASIDE.search(r.text))
        return max((run for run in fitting if not _EXAMPLE.search(run.text)), key=merit, default=None)

    def _for_button(self, node: Node, before: list[Run], after: list[Run], row: str, column: str) -> str:
        if column and (node.input_type == "radio" or not after):
            return column if node.input_type == "radio" or not row else f"{row} {column}"
        last = self._last_of_name[node.attr("name")] if node.attr("name") else node
        # In "Yes ( ) No ( )" nothing follows the last button on its line.
        if before and self._shares_line(node, -1) and not self._shares_line(last, 1):
            return self._use(before[0])
        if after and self._shares_line(node, 1):
            return self._use(after[0])
        if seen := self._screen.beside(node, "right"):
            return self._use(seen)
        nearest = min((*after, *before[:1]), key=lambda r: self.flow.size(self.flow.enclosing(node, r)), default=None)
        return self._use(nearest) if nearest else ""

    def _for_box(self, node: Node, name: str, before: list[Run], after: list[Run], row: str, column: str) -> str:
        if column and not row.endswith(":"):
            return f"{row} {column}"
        run = self._best_before(node, before)
        is_close = run is not None and self._is_close(node, run)
        # A floating label follows its field, inside the same wrapper.
        floating = self._best_before(node, after) if after and self._wraps(node, after[0]) else None
        if floating and not is_close and (floating.in_label or not name):
            run, is_close = floating, True
        if not (run and self._wraps(node, run)):
            seen = [r for side in ("left", "above") if (r := self._screen.beside(node, side)) and r not in self._used]
            if fitting := next((r for r in seen if self._best_before(node, [r])), None):
                run, is_close = fitting, not fitting.in_heading
        hint = "" if _EXAMPLE.search(name) else name
        # A long sentence introduces the form, so a placeholder says more about the field.
        if run and is_close and not (hint and len(run.text) > 40 and not run.in_label):
            return self._use(run)
        if own := hint or self._prompt(node):
            return own
        return self._use(run) if run else row or self._legend(node) or name_words(node) or name

    def _is_close(self, node: Node, run: Run) -> bool:
        is_short = len(run.text) <= 40 and not run.in_heading
        return _is_marked(run) or (is_short and (self._wraps(node, run) or run.line == self.flow.line[node.id]))

    def _wraps(self, node: Node, run: Run) -> bool:
        wrapper = self.flow.enclosing(node, run)
        return self.flow.fields_in(wrapper) == 1 and self.flow.size(wrapper) <= 4

    def _shares_line(self, node: Node, step: int) -> bool:
        runs = self.flow.runs_beside(node, step, 1)[0] if node.id in self.flow.position else []
        return bool(runs) and runs[0].line == self.flow.line[node.id]

    def _use(self, run: Run) -> str:
        self._used.add(run)
        return run.text

    def _prompt(self, node: Node) -> str:
        """What a list's placeholder asks for: "Country" from "Select a country…"."""
        outline = self.flow.outline
        first = next((n for n in outline.descendants(node) if n.tag == "option"), None)
        text = outline.text(first) if first else ""
        if first is None or not (_PROMPT.search(text) or _UNIT.fullmatch(text) or first.value == "" or text[:1] == "-"):
            return ""
        words = _PROMPT.sub("", text).strip(" -–—.…")
        return words[:1].upper() + words[1:]

    def _legend(self, node: Node) -> str:
        outline = self.flow.outline
        group = next((a for a in outline.ancestors(node) if a.tag == "fieldset"), None)
        if group is None or self.flow.fields_in(group) > 1:
            return ""
        return next((outline.text(n) for n in outline.tree.elements(group.children) if n.tag == "legend"), "")


def _is_marked(run: Run) -> bool:
    return run.in_label or run.text.endswith((":", "*", "?"))


def _value_words(node: Node) -> str:
    value = node.value or ""
    return value if node.input_type == "radio" and value != "on" else ""
