"""What an action changed on a page, for someone who cannot see it."""

import re
from collections import Counter
from dataclasses import dataclass

from sayward.page.tree import Node
from sayward.phrasing import brief, counted
from sayward.reading.announce import states_of
from sayward.reading.document import Block, Document

_ITEMS = {"article": "article", "listitem": "item", "row": "row", "menuitem": "menu item", "heading": "section"}
_CLOCK = re.compile(r"\d+:\d\d|\d+ ?(s|secs?|seconds?|mins?|minutes?)\b")
STATE_WORDS = ("Expanded", "Collapsed", "Pressed", "Not pressed", "Selected")
_MOST_NEW_BLOCKS, _MOST_BUTTONS, _LONGEST_QUOTE = 3, 4, 160


@dataclass(frozen=True)
class Change:
    words: str
    # The page pressed it on the person, so a screen reader says it unasked, and it is worth telling even late.
    urgent: bool = False


def changes(before: Document, after: Document, used: int | None = None, only_items: bool = False) -> list[Change]:
    """`used` is the control that was acted on."""
    seen = Counter(block.text for block in before.blocks)
    new = []
    for block in after.blocks:
        seen[block.text] -= 1
        if seen[block.text] < 0 and block.text:
            new.append(block)
    known = {_heading_of(dialog, before) for dialog in before.dialogs}
    if opened := [dialog for dialog in after.dialogs if _heading_of(dialog, after) not in known]:
        return [Change(dialog_words(opened[-1], after), urgent=True)]
    found = [Change("Dialog closed")] * (len(after.dialogs) < len(before.dialogs))
    if (old := before.page.control(used)) and (control := after.page.control(used)):
        states = (state.capitalize() for state in states_of(control, after) if state not in states_of(old, before))
        found += [Change(state) for state in states if state in STATE_WORDS]
    live = [block for block in new if _is_live(block.node, after) and not _CLOCK.search(block.text)]
    # More than a few lines are the page's content, and no message.
    live = live if len(live) <= _MOST_NEW_BLOCKS else []
    found += [Change(brief(block.text, _LONGEST_QUOTE), urgent=True) for block in live]
    rest = [block for block in new if block not in live]
    if items := _items(before, after, rest):
        return [*found, Change(items)]
    # A clock changes by itself.
    old_prose = {block.prose for block in before.blocks}
    lines = [line for block in rest if (line := _news_in(block, old_prose, used)) and not _CLOCK.search(line)]
    fields = [c.label for block in new for c in block.controls if c.is_field and not before.page.control(c.id)]
    if only_items or len(after.dialogs) < len(before.dialogs):
        return found
    if lines:
        more = f", and {counted(len(lines) - 1, 'more line')}" * (len(lines) > _MOST_NEW_BLOCKS)
        found.append(Change(f"New: {brief('; '.join(lines[: 1 if more else None]), _LONGEST_QUOTE)}{more}"))
    if fields:
        found.append(Change(f"{counted(len(fields), 'new field')}: {brief(', '.join(fields), _LONGEST_QUOTE)}"))
    return found


def _news_in(block: Block, old_prose: set[str], used: int | None) -> str:
    """Fields, and the control that was used, are read back elsewhere, so only the words beside them count."""
    if not any(control.is_field or control.id == used for control in block.controls):
        return block.text
    return "" if block.prose in old_prose else block.prose


def _items(before: Document, after: Document, new: list[Block]) -> str:
    for role, noun in _ITEMS.items():
        grown = len(after.by_role.get(role, ())) - len(before.by_role.get(role, ()))
        first = next((block for block in new if after.around(_innermost(block), role)), None)
        if grown > 0 and first:
            return f"{counted(grown, noun)} added{', starting with' if grown > 1 else ':'} {brief(first.text, 80)}"
        if grown < 0 and not new:
            return f"{counted(-grown, noun)} fewer"
    return ""


def _innermost(block: Block) -> Node:
    return block.controls[0].node if block.controls else block.node


def dialog_words(dialog: Node, document: Document) -> str:
    blocks, name = document.blocks_in(dialog), document.name(dialog)
    text = " ".join(block.prose for block in blocks if block.prose != name)
    controls = [control.label for block in blocks for control in block.controls if control.label]
    offered = f"It has {', '.join(controls[:_MOST_BUTTONS])}{' and more' * (len(controls) > _MOST_BUTTONS)}."
    said = brief(text, 2 * _LONGEST_QUOTE)
    parts = (f"{name}, dialog." if name else "Dialog.", said + "." * said[-1:].isalnum(), offered * bool(controls))
    return " ".join(filter(None, parts))


def _heading_of(dialog: Node, document: Document) -> str:
    return document.name(dialog) or document.blocks_in(dialog)[0].text


def _is_live(node: Node, document: Document) -> bool:
    return any(
        n.attr("aria-live") in ("polite", "assertive") or n.attr("role") in ("status", "alert", "log")
        for n in (node, *document.page.outline.ancestors(node))
    )
