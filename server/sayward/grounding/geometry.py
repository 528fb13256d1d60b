"""Words about position, where the page is live and has boxes. Saved pages have only their order."""

import re

import numpy as np

from sayward.grounding.encoder import Vectors
from sayward.grounding.wording import plain_words, stem
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Box

_RELATION = re.compile(r"\b(below|under|beneath|underneath|above|over|left of|right of|next to|beside) (?:the )?(.+)")
_CORNER = re.compile(
    r"\b(?:(?:at|in|on|near) the (top|upper|bottom|lower)?|(top|upper|bottom|lower)(?= left| right))"
    r" ?(left|right)?\b(?! of the (?!page|screen))"
)
_NOT_ANCHORS = frozenset("the a button link box field heading label text one please".split())
# In log odds.
_IN_SIGHT, _AT_THE_PLACE, _WRONG_SIDE = 0.7, 4.0, -4.0
# In pixels: the distance at which being near an anchor stops counting.
_NEAR = 60


def position_scores(text: str, controls: list[Control], page: Page) -> Vectors:
    """What to add to each control's log probability."""
    viewport = page.view.viewport
    if viewport is None:
        return np.zeros(len(controls), np.float32)
    words = " ".join(plain_words(text))
    boxes = [control.face.box or (0, 0, 0, 0) for control in controls]
    scores = np.array([_IN_SIGHT * (page.on_screen(control) - 1) for control in controls], np.float32)
    if (relation := _RELATION.search(words)) and (anchors := _anchors(relation[2], page)):
        gaps = np.array([min(_gap(relation[1], box, anchor) for anchor in anchors) for box in boxes])
        return scores + np.where(
            np.isinf(gaps), _WRONG_SIDE, _AT_THE_PLACE * np.exp(-np.minimum(gaps, 1e4) / _NEAR)
        ).astype(np.float32)
    corner = next((found for found in _CORNER.finditer(words) if any(found.groups())), None)
    if corner:
        centres = np.array([(x + width / 2, y + height / 2) for x, y, width, height in boxes]).reshape(-1, 2)
        across, down = ((centres - viewport[:2]) / np.maximum(viewport[2:], 1)).clip(0, 1).T
        sides = {"top": down, "upper": down, "bottom": 1 - down, "lower": 1 - down, "left": across, "right": 1 - across}
        for distance in (sides[side] for side in corner.groups() if side):
            scores -= (_AT_THE_PLACE * (distance - distance.min())).astype(np.float32)
    return scores


def _anchors(phrase: str, page: Page) -> list[Box]:
    """The boxes of the elements whose own text, or label, holds the phrase."""
    wanted = {stem(word) for word in phrase.split() if word not in _NOT_ANCHORS}
    longest = max(wanted, key=len, default="")
    texts = [(c.face, c.label) for c in page.controls]
    texts += [(node, run) for node in page.outline.order for run in node.rendered if isinstance(run, str)]
    holding = ((node, text) for node, text in texts if longest and len(text) < 120 and longest in text.lower())
    return [node.box for node, text in holding if node.box and wanted <= set(map(stem, plain_words(text)))]


def _gap(relation: str, box: Box, anchor: Box) -> float:
    """How far a box is from the anchor, or infinity if it is on the wrong side."""
    right, left = box[0] - anchor[0] - anchor[2], anchor[0] - box[0] - box[2]
    below, above = box[1] - anchor[1] - anchor[3], anchor[1] - box[1] - box[3]
    across, down = max(right, left, 0), max(below, above, 0)
    if relation in ("next to", "beside", "left of", "right of"):
        along = {"left of": left, "right of": right}.get(relation, 0)
        # Anything on the same line is beside it, however wide the row.
        return np.inf if along < -4 or box == anchor else across / 8 + down * 4
    return np.inf if (above if relation in ("above", "over") else below) < -4 else down + across
