"""Finds swatches and shapes by how they look: "the red swatch", "a small circle", "all the blue ones"."""

import colorsys
import re

from sayward.page.page import Page
from sayward.page.tree import Node

# Degrees of hue. They overlap where people differ.
_HUES = {
    "red": (-15, 15), "orange": (15, 44), "brown": (0, 45), "yellow": (44, 70), "gold": (40, 56), "olive": (55, 85),
    "green": (70, 170), "lime": (75, 125), "teal": (160, 195), "cyan": (170, 195), "aqua": (170, 195),
    "blue": (195, 260), "navy": (215, 250), "purple": (260, 310), "violet": (260, 305), "magenta": (290, 325),
    "pink": (310, 355),
}  # fmt: skip
_GREYS = {"black": (0, 0.2), "grey": (0.2, 0.9), "gray": (0.2, 0.9), "white": (0.9, 1.01)}
_SHAPES = {"circle": "circle", "dot": "circle", "oval": "ellipse", "triangle": "polygon", "square": "", "rectangle": ""}
_SIZES = {"small": min, "smallest": min, "little": min, "large": max, "largest": max, "big": max, "biggest": max}
_SEVERAL = frozenset({"all", "every", "each", "both"})
_FILLER = frozenset("the a an any of in on shade shades colour color coloured colored one ones".split())
_THINGS = re.compile(r"(swatch|box|tile|shape|item|block|chip|button|sample)(e?s)?")
_LEAST_SATURATED = 0.15


def looking_like(phrase: str, page: Page) -> tuple[list[Node], bool]:
    """With whether all of them are meant. Empty if any word is about more than looks."""
    said = re.findall(r"\w+", phrase.lower())
    words = [word for word in said if word not in _FILLER | _SEVERAL and not _THINGS.fullmatch(word)]
    colours = [word for word in words if word in _HUES or word in _GREYS]
    shapes = [word.removesuffix("s") for word in words if word.removesuffix("s") in _SHAPES]
    sizes = [word for word in words if word in _SIZES]
    if not (colours or shapes) or len(words) != len(colours) + len(shapes) + len(sizes):
        return [], False
    nodes = [node for node in page.outline.order if node.colour and not node.hidden and _takes_clicks(node, page)]
    nodes = [n for n in nodes if all(_has_colour(n, c) for c in colours) and all(_has_shape(n, s) for s in shapes)]
    if sizes and nodes:
        area = _SIZES[sizes[0]](map(_area, nodes))
        nodes = [node for node in nodes if _area(node) == area]
    return nodes[:1] if said[0] in ("a", "an", "any") else nodes, not _SEVERAL.isdisjoint(said)


def _takes_clicks(node: Node, page: Page) -> bool:
    return node.pointer or any(n.listens or page.control(n.id) for n in (node, *page.outline.ancestors(node)))


def _area(node: Node) -> float:
    return node.box[2] * node.box[3] if node.box else 0


def _has_shape(node: Node, shape: str) -> bool:
    return node.tag == _SHAPES[shape] if _SHAPES[shape] else node.tag not in (*_SHAPES.values(), "path")


def _has_colour(node: Node, name: str) -> bool:
    assert node.colour
    turn, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in node.colour))
    is_grey = saturation < _LEAST_SATURATED or not 0.08 < lightness < 0.96
    if name in _GREYS:
        return is_grey and _GREYS[name][0] <= lightness < _GREYS[name][1]
    low, high = _HUES[name]
    is_its_lightness = {"brown": lightness < 0.42, "navy": lightness < 0.35, "pink": lightness > 0.5}.get(name, True)
    return not is_grey and is_its_lightness and (turn * 360 - low) % 360 < high - low
