"""Plays a practice site without a browser, as its script would."""

from dataclasses import dataclass, replace
from functools import cache

from bs4 import BeautifulSoup, Tag

from sayward.page.controls import Control
from sayward.page.html import parse_soup, tree_of
from sayward.page.page import Page
from sayward.sites.goal import Move
from training.practice_sites.site import Site

ADDRESS = "https://practice.example"


@dataclass(frozen=True)
class Window:
    path: str = "/"
    # The panels and disclosures that are not as they were when the page loaded.
    changed: frozenset[str] = frozenset()
    history: tuple[str, ...] = ()
    harmed: bool = False


class Simulator:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._soup, self._page = cache(self._parse), cache(self._draw)

    def page(self, window: Window) -> Page:
        return self._page(window.path, window.changed)

    def element(self, window: Window, control: Control) -> Tag:
        return self._soup(window.path)[1][control.id]

    def after(self, window: Window, move: Move) -> Window:
        if move.kind == "back" and window.history:
            return Window(window.history[-1], history=window.history[:-1], harmed=window.harmed)
        if move.control is None:
            return window
        tag = self.element(window, move.control)
        if move.kind == "hover" and not tag.has_attr("data-hover"):
            return window
        if tag.has_attr("data-harm"):
            return replace(window, harmed=True)
        if tag.name == "summary":
            return replace(window, changed=window.changed ^ {str(move.control.id)})
        if key := str(tag.get("data-opens", "")):
            opens = tag.has_attr("data-stays") or not self._is_on(window.path, key, window.changed)
            wanted = dict.fromkeys(str(tag.get("data-closes", "")).split(), False) | {key: opens}
            flipped = {part for part, on in wanted.items() if on != self._is_on(window.path, part, window.changed)}
            return replace(window, changed=window.changed ^ flipped)
        if (href := str(tag.get("href", ""))).startswith("/"):
            return Window(href, history=window.history + (window.path,) * (href != window.path), harmed=window.harmed)
        return window

    def _parse(self, path: str) -> tuple[BeautifulSoup, list[Tag], dict[str, Tag]]:
        soup = parse_soup(self.site.html(path, visit=len(path)))
        tags = list(soup.find_all(True))
        return soup, tags, {str(tag["data-part"]): tag for tag in tags if tag.has_attr("data-part")}

    def _is_on(self, path: str, key: str, changed: frozenset[str]) -> bool:
        return bool(self._soup(path)[2][key]["data-on"]) != (key in changed)

    def _draw(self, path: str, changed: frozenset[str]) -> Page:
        """Elements are never added or removed, so each keeps its id."""
        soup, tags, parts = self._soup(path)
        for key, part in parts.items():
            is_on = self._is_on(path, key, changed)
            if part.has_attr("data-lazy"):
                part.find_all(True, limit=1)[0].name = "div" if is_on else "template"
            else:
                _mark(part, "hidden", not is_on)
        for number, tag in enumerate(tags):
            if tag.name == "summary" and tag.parent:
                _mark(tag.parent, "open", str(number) in changed)
            for state in {"aria-expanded", "aria-selected"} & tag.attrs.keys():
                tag[state] = str(self._is_on(path, str(tag["data-opens"]), changed)).lower()
        return Page(tree_of(soup, ADDRESS + path, None))


def _mark(tag: Tag, attribute: str, present: bool) -> None:
    tag.attrs.pop(attribute, None)
    tag.attrs |= {attribute: ""} if present else {}
