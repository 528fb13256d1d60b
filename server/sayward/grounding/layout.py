"""Where each control stands in a page's structure: its titles, its item, its region and its neighbours."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from sayward.page.controls import Control
from sayward.page.outline import squash
from sayward.page.page import Page
from sayward.page.tree import Node

_HEADING_TAGS = frozenset("h1 h2 h3 h4 h5 h6 legend caption dt summary thead".split())
_HEADING_CLASS = re.compile(r"title|head(ing|er)?\b|caption", re.I)
_REGIONS = {
    "header": re.compile(r"header|masthead|banner|top.?(bar|nav|menu)"),
    "footer": re.compile(r"foot|contentinfo|bottom"),
    "sidebar": re.compile(r"side|complementary|widget|rail"),
    "menu": re.compile(r"nav|menu|tabs"),
    "main": re.compile(r"main|content|article|post|entry"),
    "pages": re.compile(r"pagin|pager|paging|page.?n"),
    "form": re.compile(r"form"),
    "table": re.compile(r"table"),
    "dialog": re.compile(r"dialog|modal|popup|overlay"),
    "comments": re.compile(r"comment"),
    "social": re.compile(r"social|share"),
    "breadcrumb": re.compile(r"crumb"),
}
REGION_NAMES = tuple(_REGIONS)
_LONGEST_TITLE = 80
_MOST_RUNS = 40


class Setting(NamedTuple):
    """What an element inherits from those around it. Nearest first."""

    titles: tuple[str, ...] = ()
    regions: frozenset[str] = frozenset()
    # The ids, classes and labels of its containers.
    names: tuple[str, ...] = ()
    in_heading: bool = False


class Layout:
    def __init__(self, page: Page) -> None:
        self._page, self._outline = page, page.outline
        # The page's text in reading order, and the part of it that each element holds.
        self._runs: list[str] = []
        self._range: dict[int, tuple[int, int]] = {}
        self.control_counts = Counter[int]()
        self._read_text()
        self.settings: dict[int, Setting] = defaultdict(Setting)
        for node in self._outline.order:
            if self.control_counts[node.id]:
                self._pass_down(node)
        self._twins: dict[str, Counter[int]] = defaultdict(Counter)
        self.label_counts = Counter(control.label.lower() for control in page.controls)
        for control in page.controls:
            if self.label_counts[control.label.lower()] > 1:
                self._twins[control.label.lower()].update(a.id for a in self._outline.ancestors(control.node))

    def _read_text(self) -> None:
        nodes, parents = self._page.tree.nodes, self._outline.parent
        stack: list[int | str | tuple[Node, int]] = [node.id for node in self._outline.order[:1]]
        while stack:
            entry = stack.pop()
            if isinstance(entry, str):
                self._runs += [squash(entry)] * any(map(str.isalnum, entry))
            elif isinstance(entry, tuple):
                node, start = entry
                self._range[node.id] = (start, len(self._runs))
                self.control_counts[node.id] += self._page.control(node.id) is not None
                if node.id in parents:
                    self.control_counts[parents[node.id].id] += self.control_counts[node.id]
            else:
                node = nodes[entry]
                stack.append((node, len(self._runs)))
                shows_text = not node.hidden and node.tag != "option"
                inside = (c for c in node.rendered if (shows_text if isinstance(c, str) else parents.get(c) is node))
                stack += [*inside, node.attr("alt") * shows_text][::-1]

    def text(self, node: Node) -> str:
        start, end = self._range[node.id]
        return " ".join(self._runs[start : min(end, start + _MOST_RUNS)])

    def _pass_down(self, parent: Node) -> None:
        setting, title, previous = self.settings[parent.id], "", ""
        for child in parent.rendered:
            if isinstance(child, str):
                previous = squash(child) if any(map(str.isalpha, child)) else previous
                continue
            if self._outline.parent.get(child) is not parent:
                continue
            node, controls = self._page.tree.nodes[child], self.control_counts[child]
            if controls:
                # A few words just before a cluster of controls name it, as a menu's own link does.
                lead = previous if controls > 1 and len(previous) <= _LONGEST_TITLE else ""
                self.settings[child] = _within(setting, node, tuple(dict.fromkeys(filter(None, (lead, title)))))
            text = self.text(node) if controls <= 2 else ""
            is_bold_line = node.tag in ("b", "strong") and not controls
            is_heading = node.tag in _HEADING_TAGS or is_bold_line or _HEADING_CLASS.search(node.attr("class"))
            if text and len(text) <= 2 * _LONGEST_TITLE and (is_heading or self._holds_only_heading(node)):
                title = text
            previous = "" if controls > 1 else text or previous

    def _holds_only_heading(self, node: Node) -> bool:
        inner = self._page.tree.elements(node.rendered)
        return any(n.tag in _HEADING_TAGS and self._range.get(n.id) == self._range[node.id] for n in inner)

    def item_text(self, control: Control) -> str:
        """The text of the row, card or post that a control belongs to."""
        twins, item = self._twins.get(control.label.lower()), control.node
        own = self._range[control.id]
        for ancestor in self._outline.ancestors(control.node):
            if (twins and twins[ancestor.id] > 1) or self.control_counts[ancestor.id] > (20 if twins else 6):
                break
            item = ancestor
            start, end = self._range[item.id]
            if not twins and end - start > own[1] - own[0] + 1:
                break
        return "" if self._range[item.id] == own else self.text(item)

    def neighbours(self, control: Control) -> tuple[str, str]:
        """The text just before a control, and just after."""
        start, end = self._range[control.id]
        before = " ".join(self._runs[max(start - 2, 0) : start])
        return before[-100:], " ".join(self._runs[end : end + 1])[:80]


layout_of = lru_cache(maxsize=2)(Layout)


def _within(outer: Setting, node: Node, titles: tuple[str, ...]) -> Setting:
    name = " ".join(filter(None, (node.attr("id"), node.attr("class")[:60], node.attr("aria-label"))))
    clues = f"{node.tag} {node.attr('role')} {name}".lower()
    is_telling = node.tag not in ("html", "body") and (name or node.tag not in ("div", "span", "li", "a", "td"))
    regions = {region for region, pattern in _REGIONS.items() if pattern.search(clues)} if is_telling else ()
    return Setting(
        (*titles, *outer.titles)[:3],
        outer.regions.union(regions) if regions else outer.regions,
        (name, *outer.names)[:4] if name and is_telling else outer.names,
        outer.in_heading or node.tag in _HEADING_TAGS,
    )
