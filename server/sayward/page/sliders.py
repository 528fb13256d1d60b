"""Sliders that a script draws without ARIA: a focusable handle in a long thin track."""

import re
from itertools import islice

from sayward.page.clickables import hears_press
from sayward.page.outline import Outline
from sayward.page.tree import Node

_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?")
# In lengths of the handle. A switch's track is shorter.
_SHORTEST_TRACK = 2.5
_LONGEST_READOUT = 30


def is_handle(node: Node, outline: Outline) -> bool:
    track = outline.parent.get(node.id)
    if not (track and track.box and node.box and node.attr("tabindex").isdecimal()):
        return False
    if "keydown" not in (*node.listens, *track.listens) and not hears_press(track):
        return False
    (thickness, length), size = sorted(track.box[2:]), max(node.box[2:])
    # A handle stands out of its track or fills it, where an icon sits within its row.
    across = node.box[3] if track.box[2] > track.box[3] else node.box[2]
    is_shaped = size > 0 and length >= _SHORTEST_TRACK * size and thickness <= across
    is_moved = "keydown" in node.listens or thickness < across
    return is_shaped and is_moved and not re.search(r"[^\W\d]", outline.text(track))


def readout_of(handle: Node, outline: Outline) -> Node | None:
    """The element that shows its value: the handle itself, or the only one beside its track that holds one number."""
    if value_in(handle, outline):
        return handle
    for inner in islice(outline.ancestors(handle), 2):
        siblings = outline.tree.elements(outline.parent[inner.id].rendered) if inner.id in outline.parent else []
        at = siblings.index(inner) if siblings else 0
        beside = [n for n in siblings[max(0, at - 1) : at + 2] if n is not inner and not n.hidden]
        if showing := [node for node in beside if value_in(node, outline)]:
            # Two are the ends of its scale, or the values of two sliders.
            return None if showing[1:] else showing[0]
    return None


def value_in(readout: Node, outline: Outline) -> str:
    text = (readout.value or "") if readout.tag == "input" else outline.text(readout)
    numbers: list[str] = _NUMBER.findall(text) if len(text) <= _LONGEST_READOUT else []
    return numbers[0] if len(numbers) == 1 else ""
