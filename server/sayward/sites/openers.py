"""The kinds of control that are harmless to try. Anything else is never used while looking for a goal."""

import re
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from typing import Literal

from sayward.grounding.wording import hidden_words, markup_words, plain_words
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.sites.harm import may_act, plain_address
from sayward.sites.hiding import Hiding
from sayward.sites.naming import name_of, steady

Kind = Literal["tab", "section", "menu", "pager", "link"]

_PLACES = (
    "account|profile|settings?|preferences|options|menu|more|details|advanced|help|tools|actions|navigation|overview|"
    "general|categories|filters|info|information|dots|ellipsis|kebab|hamburger|burger|cog|gear|overflow"
)
# Any verb may come before "account" or "profile", but few before these.
_HOLDERS = "settings?|preferences|options|menu|tools|actions|navigation|details|info|information"
_IS_A_PLACE = re.compile(
    rf"((my|your|more|main|user|account|manage) )?({_PLACES})|menu three lines|"
    rf"(?!export|import|sync|update|share|send|print|change|lock|verify|request)\w+ ({_HOLDERS})"
)
_SHOWS = re.compile(r"(show|view|see|open|expand|browse)\b")
_POPUP_MARKUP = re.compile(
    r"(dropdown|context|action|overflow)s?[-_]*(menu|content|list|item)|sub-?menu|pop-?(up|over)", re.I
)
_MENU_MARKUP = re.compile(r"\b(dropdown|submenu|menu (button|toggle|trigger)|more|ellipsis|kebab|(ham)?burger|dots)\b")
_MENU_BUTTON = re.compile(r"^(more|(more )?(actions|options))$|\b(dots|ellipsis|kebab|overflow)\b")
_SECTION_MARKUP = re.compile(
    r"\b(accordion|collaps\w+|expand\w*|disclosure|folder|caret|chevron|twisty|hitarea|branch|tree|spoiler)\b"
)
_TAB_MARKUP = re.compile(r"\b(tabs?|tablist|tablinks?|tabbar|pills?)\b")
_NAVIGATION_MARKUP = re.compile(r"\b(nav|navbar|navigation|menubar|sidebar|sidenav)\b")
_PAGER_MARKUP = re.compile(r"pagin|pager|paging|\bpages?\b")
_OPEN_MARKUP = re.compile(r"(?<!not-)(?<![a-z])(active|open|opened|expanded|selected|current)(?![a-z])")
_LOADS_MORE = re.compile(
    r"(load|show|see|view) (\d+ )?(more|older)\b.*|more (results|items)|next (page|\d+)|older( \w+)?"
)
_NEXT = re.compile(r"next( right arrow)?")
_JUMPS = re.compile(r"(skip|jump|back|go|return|top)\b")
_SIGNS = ("+", "-", "−")


class Openers:
    def __init__(self, page: Page) -> None:
        self.page, self.hiding = page, Hiding(page)
        own = {control: name_of(control, page) for control in (*page.controls, *self.hiding.panels)}
        bare = steady(own.values())
        self.names = {control: bare[name] for control, name in own.items()}
        self._kinds: dict[Control, Kind | None] = {}

    def kind(self, control: Control) -> Kind | None:
        if control not in self._kinds:
            self._kinds[control] = self._kind(control)
        return self._kinds[control]

    def is_ruled_out(self, control: Control) -> bool:
        return may_act(control, self.names[control], self.page)

    def is_open(self, control: Control) -> bool:
        node, parent = control.node, self.page.outline.parent.get(control.id, control.node)
        if node.tag == "summary":
            return "open" in parent.attrs
        if state := node.attr("aria-expanded") or node.attr("aria-selected") * (control.role == "tab"):
            return state == "true"
        if control in self.hiding.panels:
            return False
        wrapper = parent.attr("class") * (parent.tag == "li" or len(self.page.tree.elements(parent.rendered)) <= 2)
        return control in self.hiding.tabs or bool(_OPEN_MARKUP.search(f"{node.attr('class')} {wrapper}".lower()))

    def shows_open(self, name: str) -> bool:
        return any(own == name and self.is_open(control) for control, own in self.names.items())

    def _kind(self, control: Control) -> Kind | None:
        if self.is_ruled_out(control):
            return None
        node, words = control.node, " ".join(plain_words(self.names[control]))
        around = [node, *islice(self.page.outline.ancestors(node), 4)]
        if self._is_pager(control, words, around):
            return "pager"
        if plain_address(control, self.page):
            return "link"
        if control.role == "tab" or control in self.hiding.tabs:
            return "tab"
        if node.attr("aria-haspopup") not in ("", "false"):
            return "menu"
        if "aria-expanded" in node.attrs or node.tag == "summary":
            return "section"
        if len(node.attr("href")) > 1 and node.attr("href")[0] == "#" and _JUMPS.match(words):
            return None
        is_a_count = node.tag == "button" and control.text in _SIGNS
        if (is_a_count or self.is_an_item(control)) and control not in self.hiding.panels:
            # With no sign that it hides something it is a command, whatever it is called.
            return None
        own = " ".join([_markup(around[:1]), *hidden_words(control, self.page)])
        if _TAB_MARKUP.search(f"{own} {_markup(around[1:3], without='pane|content|panel|body')}"):
            return "tab"
        if _SECTION_MARKUP.search(f"{own} {_markup(around[1:2], without='pane|content|panel|body')}"):
            return "section"
        # A menu's items look like the button that opens it, but only those with a submenu are harmless.
        if (
            _IS_A_PLACE.fullmatch(words)
            or _SHOWS.match(words)
            or (_MENU_MARKUP.search(own) and not re.search(r"\b(item|option)\b", own))
        ):
            return "menu"
        if control in self.hiding.panels and self._hides_content(control):
            return "section"
        is_in_list = any(re.search("dropdown|submenu|popup", outer.attr("class")) for outer in around[1:])
        return "menu" if _NAVIGATION_MARKUP.search(_markup(around)) and not is_in_list and control.text else None

    def is_an_item(self, control: Control) -> bool:
        """Of a pop-up menu. Those of a site's navigation lead to its places."""
        if control.role.startswith("menuitem"):
            return True
        around = [control.node, *self.page.outline.ancestors(control.node)]
        is_marked = any(n.attr("role") == "menu" or _POPUP_MARKUP.search(n.attr("class")) for n in around[:5])
        is_in_a_popup = is_marked or any(node.id in self._popups for node in around[1:5])
        return is_in_a_popup and not _NAVIGATION_MARKUP.search(_markup(around[1:]))

    @cached_property
    def _popups(self) -> set[int]:
        """What the buttons of menus name, or stand just before."""
        found: set[int] = set()
        for control in self.page.controls:
            node, name = control.node, " ".join(plain_words(self.names[control]))
            if node.attr("aria-haspopup") in ("true", "menu") or _MENU_BUTTON.search(name):
                siblings = self.page.tree.elements(self.page.outline.parent.get(node.id, node).rendered)
                following = [after for before, after in pairwise(siblings) if before is node]
                found |= {n.id for n in (*self.page.outline.referenced(node, "aria-controls"), *following)}
        return found

    def _hides_content(self, control: Control) -> bool:
        """A lone hidden line after a button is more likely the news that it has done something."""
        panels = self.hiding.panels[control]
        is_tied = any(panel.attr("id") and f"#{panel.attr('id')}" == control.node.attr("href") for panel in panels)
        is_button = control.node.tag in ("button", "input") and "aria-controls" not in control.node.attrs
        inside = (node for panel in panels for node in self.page.outline.descendants(panel))
        return is_tied or not is_button or any(n.tag in ("a", "button", "input", "li", "select") for n in inside)

    def _is_pager(self, control: Control, words: str, around: list[Node]) -> bool:
        """A bare "Next" may be a step of a form, unless it stands among page numbers."""
        if _LOADS_MORE.fullmatch(words) or "next" in control.node.attr("rel").split():
            return True
        if not _NEXT.fullmatch(words):
            return False
        numbers = (
            word for outer in around[1:3] if len(text := self.page.outline.text(outer)) < 80 for word in text.split()
        )
        is_numbered = (
            sum(word.isdigit() for word in numbers) > 1 and "step" not in self.page.outline.text(around[1]).lower()
        )
        return bool(is_numbered or _PAGER_MARKUP.search(_markup(around[:3])) or plain_address(control, self.page))


def _markup(nodes: list[Node], without: str = "") -> str:
    texts = (f"{node.tag} {node.attr('role')} {node.attr('class')} {node.attr('id')}" for node in nodes)
    return " ".join(word for text in texts if not (without and re.search(without, text)) for word in markup_words(text))


@lru_cache(maxsize=4)
def openers_of(page: Page) -> Openers:
    return Openers(page)
