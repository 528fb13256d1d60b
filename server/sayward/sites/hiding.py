"""What a page holds out of sight, and which element reveals each part."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from sayward.page.controls import Control, read_control
from sayward.page.outline import squash
from sayward.page.page import Page
from sayward.page.roles import CONTROL_ROLES, role_of
from sayward.page.tree import Node
from sayward.resources import DOM_RULES
from sayward.sites.naming import Way, key_of, name_of, terms_of

_NO_CONTENT = DOM_RULES.opaque_tags | set("head title meta link input select option datalist svg br img".split())
_IDENTIFIER = re.compile(r"""['"]#?([\w-]+)['"]""")
_DIALOG = re.compile(r"dialog|modal|popup|drawer", re.I)
_MESSAGE = re.compile(r"error|alert|toast|success|status|tooltip|sr-only|spinner|loading|feedback", re.I)
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6 dt legend".split())
_LISTS = ("ul", "ol", "menu")
_MOST_WAYS, _LONGEST_TEXT, _MOST_TABS = 400, 400, 20


class Hiding:
    def __init__(self, page: Page) -> None:
        self._page, self._outline = page, page.outline
        parent = self._outline.parent
        hidden = [node for node in self._outline.order if node.hidden and node.tag not in _NO_CONTENT]
        roots = [node for node in hidden if node.id in parent and not parent[node.id].hidden and node.rendered]
        # Each opener, with the hidden elements that it reveals.
        self.panels: dict[Control, list[Node]] = defaultdict(list)
        # Openers that only their place in a row of tabs ties to a panel.
        self.tabs: set[Control] = set()
        self._stand_ins: dict[int, Control] = {}
        self._orphans: list[Node] = []
        for root in roots:
            if _MESSAGE.search(f"{root.attr('class')} {root.attr('role')}".replace("alertdialog", "")):
                continue
            if opener := self._opener(root):
                self.panels[opener].append(root)
            else:
                self._orphans.append(root)
        self.panels = dict(self.panels)

    @cached_property
    def behind(self) -> dict[Control, list[Way]]:
        """What each opener hides, each thing with the inner openers that lead to it."""
        return {opener: self._ways(panels) for opener, panels in self.panels.items()}

    @cached_property
    def unclaimed(self) -> list[Way]:
        """What is hidden with no sign of what reveals it."""
        return self._ways(self._orphans)

    @cached_property
    def _pointers(self) -> dict[int, Node]:
        """Elements that name another by its id, hidden ones too."""
        found: dict[int, Node] = {}
        ids = {node.attrs["id"]: node for node in self._outline.order if "id" in node.attrs}
        for node in (node for node in self._outline.order if node.attrs):
            names = [*node.attr("aria-controls").split(), *node.attr("aria-owns").split()]
            names += [node.attr("href")[1:]] * node.attr("href").startswith("#")
            for name in (*names, *_IDENTIFIER.findall(node.attr("onclick"))):
                # A panel's own "close" names it too.
                if (target := ids.get(name)) and target not in self._outline.ancestors(node):
                    found.setdefault(target.id, node)
            for label in self._outline.referenced(node, "aria-labelledby") if node.hidden else ():
                if role_of(label) in CONTROL_ROLES and node not in self._outline.ancestors(label):
                    found.setdefault(node.id, label)
        return found

    def _opener(self, root: Node) -> Control | None:
        parent = self._outline.parent[root.id]
        wrapped = [parent] * (len(self._inside(parent)) == 1)
        for node in (root, *wrapped, *self._inside(root)[:1]):
            if (pointer := self._pointers.get(node.id)) and (control := self._page.control(pointer.id)):
                return control
        if parent.tag == "details":
            return next((self._page.control(n.id) for n in self._inside(parent) if n.tag == "summary"), None)
        if root.tag == "dialog" or _DIALOG.search(f"{root.attr('class')} {root.attr('role')}"):
            return self._by_title(root) or self._beside(root, must_be_control=True)
        if role_of(root) in CONTROL_ROLES:
            return None
        return self._by_order(root) or self._beside(root) or (self._beside(parent) if wrapped else None)

    def _inside(self, node: Node) -> list[Node]:
        return [n for n in self._page.tree.elements(node.rendered) if n.tag not in DOM_RULES.opaque_tags]

    def _controls_in(self, node: Node) -> list[Control]:
        nodes = () if node.hidden else (node, *islice(self._outline.descendants(node), 200))
        return [control for inner in nodes if (control := self._page.control(inner.id))]

    def _by_title(self, dialog: Node) -> Control | None:
        headings = (self._outline.text(n) for n in self._outline.descendants(dialog) if n.tag in _HEADINGS)
        title = terms_of(dialog.attr("aria-label") or next(headings, ""))
        return next((c for c in self._page.controls if title and terms_of(c.label) == title), None)

    def _by_order(self, root: Node) -> Control | None:
        """One panel of several in a row, after as many tabs."""
        parent = self._outline.parent[root.id]
        siblings = self._inside(parent)
        if len(siblings) > _MOST_TABS:
            return None
        for start, first in enumerate(siblings):
            panels = siblings[start:]
            while panels and panels[-1].tag != root.tag:
                panels.pop()
            if len(panels) < 2 or first.tag != root.tag or not any(panel is root for panel in panels):
                continue
            if any(self._page.control(panel.id) for panel in panels):
                # That is a menu's button with its list, and the controls before it are only its neighbours.
                continue
            before = siblings[:start] or self._earlier(parent)
            for strip in (before[-1:], before):
                tabs = [control for node in strip for control in self._controls_in(node)]
                if len(tabs) == len(panels) and sum(not panel.hidden for panel in panels) <= 1:
                    self.tabs.update(tabs)
                    return next(tab for tab, panel in zip(tabs, panels, strict=True) if panel is root)
        return None

    def _earlier(self, node: Node) -> list[Node]:
        """The siblings before it."""
        parent = self._outline.parent.get(node.id)
        siblings = parent.rendered if parent else []
        at = siblings.index(node.id) if node.id in siblings else 0
        return self._page.tree.elements(siblings[max(at - 2 * _MOST_TABS, 0) : at])

    def _beside(self, root: Node, must_be_control: bool = False) -> Control | None:
        parent = self._outline.parent.get(root.id, root)
        before = [node for node in self._earlier(root) if not node.hidden]
        near = [control for node in before[-1:] for control in self._controls_in(node) if not control.is_field]
        if not near and before and not self._outline.text(before[-1]):
            near = [control for node in before[-2:] for control in self._controls_in(node) if not control.is_field]
        if near:
            return near[-1]
        if control := self._page.control(parent.id):
            return control
        # Words that a submenu or section hangs from need be no control, if a style rule opens it.
        label = before[-1] if before else parent
        is_submenu = parent.tag == "li" or root.tag in _LISTS or re.search("menu|dropdown", root.attr("class"))
        if must_be_control or not (is_submenu or label.tag in _HEADINGS) or self._controls_in(label):
            return None
        if not 0 < len(self._outline.text(label)) < 60 or label.tag in ("body", "label"):
            return None
        return self._stand_ins.setdefault(label.id, read_control(label, "button", self._outline))

    def _ways(self, panels: list[Node]) -> list[Way]:
        ways = (way for panel in panels for way in self._walk(panel))
        return list(dict.fromkeys(islice(ways, _MOST_WAYS)))

    def _walk(self, panel: Node) -> Iterator[Way]:
        stack: list[tuple[Node, Way]] = [(panel, ())]
        while stack:
            node, way = stack.pop()
            is_control = role_of(node) in CONTROL_ROLES and not any(n.tag in _LISTS for n in self._inside(node))
            if name := self._name(node, is_control):
                yield (*way, name)
            if not is_control:
                inside = [n for n in self._inside(node) if self._outline.parent.get(n.id) is node]
                stack += [(n, (*way, *self._inner_opener(n, node))) for n in reversed(inside)]

    def _name(self, node: Node, is_control: bool) -> str:
        if is_control and not node.value:
            return name_of(read_control(node, role_of(node), self._outline), self._page)[:_LONGEST_TEXT]
        if is_control:
            return read_control(node, role_of(node), self._outline).name
        own = squash(" ".join(child for child in node.rendered if isinstance(child, str)))
        return (own or node.attr("aria-label") or node.attr("title"))[:_LONGEST_TEXT]

    def _inner_opener(self, node: Node, parent: Node) -> Way:
        """Inside what is hidden, only markup tells which parts will still be closed once it shows."""
        if parent.tag == "details" and node.tag != "summary":
            opener = next((n for n in self._inside(parent) if n.tag == "summary" and "open" not in parent.attrs), None)
        elif "hidden" in node.attrs or (node.tag in _LISTS and parent.tag == "li") or node.id in self._pointers:
            opener = self._pointers.get(node.id) or next(reversed(self._earlier(node)), parent)
        else:
            return ()
        name = "" if opener is None else self._name(parent, False) if opener is parent else self._outline.text(opener)
        return (name,) if 0 < len(key_of(name)) < 60 else ()
