"""Which controls pay, order, send or delete, going by their words, their markup and what is round them."""

import re
from collections.abc import Iterator
from itertools import islice

from sayward.commands.risk_wording import TOTAL, says_at_once, says_delete, says_pay_or_send, warning_in
from sayward.grounding.wording import hidden_words, plain_words, shown_words
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.phrasing import brief
from sayward.scene import Scene

MAY_PAY, MAY_SEND, MAY_DELETE = "That may pay or order.", "That may send your message.", "That may delete something."
_ICONS = {
    **dict.fromkeys(("delete", "del", "trash", "trashcan", "bin", "remove", "destroy", "discard"), MAY_DELETE),
    **dict.fromkeys(("send", "plane", "paperplane"), MAY_SEND),
    **dict.fromkeys(("pay", "buy", "buynow", "purchase", "donate"), MAY_PAY),
}
# Longer names are headlines that merely begin with such a word.
_MOST_LINK_WORDS = 4
# A larger part of a page holds unrelated things. Some sites wrap all of theirs in one form.
_MOST_CONTROLS, _MOST_NODES, _MOST_LEVELS = 40, 1500, 6
_LONGEST_PROMPT, _LONGEST_DIALOG = 200, 800
_AGREES = re.compile(
    r"(yes|ok|okay|confirm|continue|proceed|sure|i ?a?m sure|i understand|accept|agree|do it|go ahead|leave)\b"
)
_GOES_ON = re.compile(r"(submit|confirm|continue|proceed|finish|complete|done|next|ok|place|subscribe|book|order)\b")
_POSTS = re.compile(
    r"(post|reply|comment|submit|share|tweet|answer|ask|respond|(add|leave) (a |your )?(comment|reply|review))\b"
)
_HARMLESS = re.compile(
    r"(cancel|back|go back|previous|close|no|edit|change|apply|redeem|update|recalculate|calculate|search|find|"
    r"look ?up|show|hide|view|preview|help|what|add|attach|upload|clear|reset|print|log ?in|sign in|"
    r"save draft|save for later|continue shopping|keep|increase|decrease)\b"
)
_DIALOG = re.compile(r"dialog|modal|confirm|pop-?up|popover", re.I)


def is_risky_wording(text: str) -> bool:
    return says_delete(text) or says_pay_or_send(text)


def is_risky(control: Control) -> bool:
    """By its own words."""
    if not _is_pressed(control):
        return False
    names = (control.name, control.text, shown_words(control))
    if leads_to_page(control):
        return any(says_delete(n) or says_at_once(n) for n in names if len(plain_words(n)) <= _MOST_LINK_WORDS)
    return any(map(is_risky_wording, names))


def risk_of(control: Control, scene: Scene) -> str | None:
    """None if it is safe to press. Otherwise a warning, which is empty where the control's name says it all."""
    if is_risky(control):
        return ""
    if not _is_pressed(control):
        return None
    name = " ".join(plain_words(control.label or control.text))
    if not name:
        words = set(hidden_words(control, scene.page))
        if leads_to_page(control):
            words &= {"delete", "trash", "remove"}
        if warning := next((meaning for word, meaning in _ICONS.items() if word in words), None):
            return warning
    if _AGREES.match(name) and (asked := _prompt_over(control, scene.page)):
        return f"The page asks: “{brief(asked, 120)}”"
    if leads_to_page(control) or (_HARMLESS.match(name) and not _POSTS.match(name)):
        return None
    submits = is_submit_button(control, scene.page)
    if (submits or _GOES_ON.match(name)) and takes_payment(control, scene):
        return MAY_PAY
    if (submits or _POSTS.match(name)) and any(c.is_multiline and c.value.strip() for c in beside(control, scene)):
        is_only_kept = re.match(r"save|next|continue|translate|convert|run|check|generate", name)
        return None if is_only_kept else MAY_SEND
    return None


def _is_pressed(control: Control) -> bool:
    return not (control.takes_value or control.checked is not None or control.role == "tab")


def leads_to_page(control: Control) -> bool:
    href = control.node.attr("href")
    return control.role == "link" and bool(href) and not href.startswith(("#", "javascript:"))


def form_of(control: Control, page: Page) -> Node | None:
    owners = (*page.outline.referenced(control.node, "form"), *page.outline.ancestors(control.node))
    return next((node for node in owners if node.tag == "form"), None)


def is_submit_button(control: Control, page: Page) -> bool:
    node = control.node
    submits = node.input_type in ("submit", "image") or (node.tag == "button" and node.attr("type") in ("", "submit"))
    return submits and form_of(control, page) is not None


def _surroundings(control: Control, page: Page) -> Iterator[tuple[Node, list[Control]]]:
    """Ever larger parts of the page round a control, up to its form, each with its controls."""
    form, outer = form_of(control, page), list(page.outline.ancestors(control.node))
    depth = next((n for n, node in enumerate(outer) if node is form), None)
    for node in outer[: depth + 1] if depth is not None else [form] if form else outer[:_MOST_LEVELS]:
        inside = list(islice(page.outline.descendants(node), _MOST_NODES))
        controls = [found for inner in inside if (found := page.control(inner.id))]
        if sum(not c.is_field for c in controls) > _MOST_CONTROLS or (len(inside) == _MOST_NODES and node is not form):
            return
        yield node, controls


def area_of(control: Control, page: Page) -> tuple[Node, list[Control]]:
    """Its form, or as much round it as could be one."""
    return [(control.node, [control]), *_surroundings(control, page)][-1]


def beside(control: Control, scene: Scene) -> list[Control]:
    """The controls of its form, or else of the smallest part of the page that also holds a text field."""
    page = scene.page
    if form_of(control, page):
        return area_of(control, page)[1]
    parts = (controls for _, controls in _surroundings(control, page))
    return next((part for part in parts if any(c.takes_text != control.takes_text for c in part)), [])


def takes_payment(control: Control, scene: Scene) -> bool:
    area, controls = area_of(control, scene.page)
    form = form_of(control, scene.page)
    models = (scene.forms.model_of(c.id) for c in controls if c.takes_text and form_of(c, scene.page) is form)
    if any(model and model.type in ("cc-number", "cc-csc") for model in models):
        return True
    # A basket shows its total too, but its button only leads on to the checkout.
    return not re.search(r"check ?out", control.label, re.I) and bool(TOTAL.search(scene.page.outline.text(area)))


def _prompt_over(control: Control, page: Page) -> str:
    for node, controls in _surroundings(control, page):
        is_dialog = _DIALOG.search(f"{node.tag} {node.attr('role')} {node.attr('class')} {node.attr('id')}")
        text = page.outline.text(node, lambda inner: "" if page.control(inner.id) else None)
        if len(text) > (_LONGEST_DIALOG if is_dialog else _LONGEST_PROMPT) or (len(controls) > 4 and not is_dialog):
            continue
        if asked := warning_in(text) or (text if is_dialog and says_delete(text) else ""):
            return asked
    return ""
