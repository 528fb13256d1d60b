"""A page may show the very instruction that is being given, as a tutorial or a help page does."""

from dataclasses import replace

from sayward.commands.decision import Situation
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward_lm.words import words_of

_LEAST_WORDS = 3


def without_instruction(text: str, situation: Situation) -> Situation:
    """Those words are then no field's label, no row's name and nothing to click."""
    page = situation.page
    holder = _holder(text, page) if len(text.split()) >= _LEAST_WORDS else None
    if holder is None:
        return situation
    emptied = holder.model_copy(update={"children": []})
    inner = [node.id for node in page.outline.descendants(holder)]
    return replace(situation, scene=situation.scene.of(page.revised(page.tree.updated([emptied], inner, page.view))))


def _holder(text: str, page: Page) -> Node | None:
    opening, words = text.split()[0].lower(), words_of(text)
    for node in page.by_initial.get(opening[0], ()):
        first = next(child for child in node.children if isinstance(child, str) and child.strip())
        if first.lstrip().lower().startswith(opening):
            is_a_name = any(n.tag == "label" or page.control(n.id) for n in (node, *page.outline.ancestors(node)))
            holds_control = any(page.control(inner.id) for inner in page.outline.descendants(node))
            if not (is_a_name or holds_control) and words_of(page.outline.text(node)) == words:
                return node
    return None
