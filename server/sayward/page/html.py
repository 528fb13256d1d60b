"""Reads saved HTML into the same tree that the extension reports from a live page."""

import codecs
import locale
import re
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag, UnicodeDammit, UnusualUsageWarning
from bs4.element import NavigableString
from soupsieve import SelectorSyntaxError

from sayward.errors import UserError
from sayward.limits import MOST_ELEMENTS, MOST_NESTING, MOST_SAVED_PAGE_BYTES
from sayward.page.secret_fields import secret_fields
from sayward.page.size import PageTooLarge, refuse_over
from sayward.page.tree import Child, Node, Tree, View
from sayward.resources import DOM_RULES

_UNDRAWN = {"head", "datalist", "script", "style", "template", "noscript", "title", "link", "meta"}
_BLOCKS = set(
    "address article aside blockquote body br caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main "
    "menu nav ol optgroup option p pre search section summary table tbody td tfoot th thead tr ul "
    "button input select textarea".split()
)
_HIDING_STYLE = re.compile(r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_POINTER_STYLE = re.compile(r"cursor\s*:\s*pointer", re.I)


class SavedPage:
    """Parsed once, wherever the focus is put."""

    def __init__(self, soup: BeautifulSoup, url: str) -> None:
        self._soup = soup
        self._ids = {id(tag): number for number, tag in enumerate(soup.find_all(True))}
        self._tree = _read_tree(soup, url, self._ids)

    def tree(self, focus: str | None = None) -> Tree:
        focused = self._ids[id(_select(self._soup, focus))] if focus else None
        return replace(self._tree, view=self._tree.view.model_copy(update={"focus": focused}))


def read_page(path: Path, focus: str | None = None) -> Tree:
    return open_page(path).tree(focus)


def open_page(path: Path) -> SavedPage:
    try:
        with path.open("rb") as file:
            markup = file.read(MOST_SAVED_PAGE_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot open the page {path} ({error.strerror}): check the path.") from error
    if len(markup) > MOST_SAVED_PAGE_BYTES:
        raise UserError(f"{path} is over {MOST_SAVED_PAGE_BYTES // 10**6} MB: save a smaller page.")
    is_binary = b"\0" in markup[:1024] and not markup.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        soup = parse_soup("" if is_binary else UnicodeDammit(markup, is_html=True).unicode_markup or "")
        if not soup.select_one("body *, frameset, title"):
            raise UserError(f"{path} holds no HTML elements: give a page that was saved as HTML.")
        return SavedPage(soup, path.resolve().as_uri())
    except PageTooLarge as error:
        raise UserError(f"{path}: {error}") from error


def parse_html(markup: str, focus: str | None = None, url: str = "") -> Tree:
    return tree_of(parse_soup(markup), url, focus)


def tree_of(soup: BeautifulSoup, url: str, focus: str | None) -> Tree:
    return SavedPage(soup, url).tree(focus)


class _BoundedSoup(BeautifulSoup):
    """Gives up in mid-parse, since html5lib's time grows with the square of the depth."""

    _made = 0

    def new_tag(self, *arguments: Any, **options: Any) -> Tag:
        self._made += 1
        refuse_over(MOST_ELEMENTS, self._made, "elements")
        builder: Any = self.builder
        refuse_over(MOST_NESTING, len(builder.underlying_builder.openElements), "nesting")
        return super().new_tag(*arguments, **options)


def parse_soup(markup: str) -> BeautifulSoup:
    # html5lib is slower than lxml, but it repairs broken markup as browsers do, which selectors need.
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        return _BoundedSoup(markup, "html5lib", multi_valued_attributes=None)


def _read_tree(soup: BeautifulSoup, url: str, ids: dict[int, int]) -> Tree:
    nodes: dict[int, Node] = {}
    stack = [(tag, False) for tag in soup.find_all(True, recursive=False)]
    while stack:
        tag, in_hidden = stack.pop()
        node = _node(tag, ids, in_hidden or _hides_itself(tag))
        nodes[node.id] = node
        if node.children:
            stack += [(child, node.hidden) for child in tag.children if isinstance(child, Tag)]
    title = " ".join(soup.title.get_text().split()) if soup.title else ""
    tree = Tree(url, nodes, View(url=url, title=title, locale=locale.getlocale()[0] or ""))
    for field in secret_fields(tree):
        field.secret, field.value = True, "•" * len(field.value or "")
    return tree


def _select(soup: BeautifulSoup, selector: str) -> Tag:
    try:
        found = soup.select_one(selector)
    except (SelectorSyntaxError, NotImplementedError) as error:
        raise UserError(f"The focus {selector!r} is not a CSS selector: try one like #town.") from error
    if found is None:
        raise UserError(f"The focus {selector!r} matches nothing on the page: check the selector.")
    return found


def _node(tag: Tag, ids: dict[int, int], hidden: bool) -> Node:
    attrs = {
        name: str(value)[: DOM_RULES.max_attribute_length]
        for name, value in tag.attrs.items()
        if name in DOM_RULES.attributes or name.startswith("aria-")
    }
    children: list[Child] = []
    if tag.name not in DOM_RULES.opaque_tags:
        children = [
            ids[id(child)] if isinstance(child, Tag) else str(child)
            for child in tag.children
            if isinstance(child, Tag) or type(child) is NavigableString
        ]
    node = Node(
        id=ids[id(tag)],
        tag=tag.name,
        attrs=attrs,
        children=children,
        hidden=hidden,
        inline=tag.name not in _BLOCKS,
        pointer=bool(_POINTER_STYLE.search(str(tag.get("style", "")))),
        checked=_is_selected(tag) if tag.name == "option" else tag.has_attr("checked"),
    )
    if node.input_type != "hidden":
        node.value = _value(tag)
    return node


def _value(tag: Tag) -> str | None:
    if tag.name == "textarea":
        return tag.get_text()
    if tag.name == "input":
        return str(tag.get("value", ""))
    return str(tag.get("value", " ".join(tag.get_text().split()))) if tag.name == "option" else None


def _is_selected(option: Tag) -> bool:
    """A drop-down with nothing marked as selected shows its first option."""
    if option.has_attr("selected"):
        return True
    if any(isinstance(t, Tag) and t.name == "option" and not t.has_attr("disabled") for t in option.previous_siblings):
        return False
    menu = option.find_parent("select")
    if menu is None or menu.has_attr("multiple") or menu.get("size", "1") not in ("0", "1"):
        return False
    return not menu.find("option", selected=True) and menu.find("option", disabled=False) is option


def _hides_itself(tag: Tag) -> bool:
    parent = tag.parent
    folded = parent is not None and parent.name == "details" and not parent.has_attr("open")
    return (
        tag.name in _UNDRAWN
        or tag.has_attr("hidden")
        or tag.has_attr("popover")
        or (folded and tag.name != "summary")
        or (tag.name == "dialog" and not tag.has_attr("open"))
        or (tag.name == "input" and str(tag.get("type")).lower() == "hidden")
        or bool(_HIDING_STYLE.search(str(tag.get("style", ""))))
    )
