"""Where controls are: by their boxes, or by document position on a page that has none."""

import numpy as np
from numpy.typing import NDArray

from sayward.page.page import Page

VISUAL_FEATURES = 3
SIDES = 4
NO_NEIGHBOUR = -1


def visual_features(page: Page) -> NDArray[np.float32]:
    """For each control: how far across and down the page its centre is, and whether it shows."""
    boxes = [control.face.box for control in page.controls if control.face.box]
    width = max([1.0, *(box[0] + box[2] for box in boxes)])
    height = max([1.0, *(box[1] + box[3] for box in boxes)])
    position = {node.id: n / len(page.outline.order) for n, node in enumerate(page.outline.order)}
    rows = []
    for control in page.controls:
        if box := control.face.box:
            x, y = box[0] + box[2] / 2, box[1] + box[3] / 2
            rows.append((x / width, y / height, min(x, y) >= 0 and not control.face.covered))
        else:
            rows.append((0.5, position[control.id], True))
    return np.array(rows, np.float32).reshape(-1, VISUAL_FEATURES).clip(0, 1)


def neighbours(page: Page) -> NDArray[np.int64]:
    """For each control, the index of the nearest to its left, to its right, above and below.

    Without boxes, they are the controls one before, one after, two before and two after it.
    """
    count = len(page.controls)
    found: NDArray[np.int64] = np.arange(count)[:, None] + np.array([-1, 1, -2, 2])
    found[(found < 0) | (found >= count)] = NO_NEIGHBOUR
    boxed = np.flatnonzero([control.face.box is not None for control in page.controls])
    if not len(boxed):
        return found
    boxes = np.array([page.controls[index].face.box for index in boxed], np.float32)
    starts, ends = boxes[:, :2].T, (boxes[:, :2] + boxes[:, 2:]).T
    for axis, across in ((0, 1), (1, 0)):
        in_line = (starts[across][:, None] < ends[across]) & (starts[across] < ends[across][:, None])
        np.fill_diagonal(in_line, False)
        gap = starts[axis][:, None] - ends[axis]
        # Boxes that touch often overlap by a fraction of a pixel.
        before = np.where(in_line & (gap > -1), gap, np.inf)
        for side, gaps in enumerate((before, before.T), start=2 * axis):
            found[boxed, side] = np.where(np.isfinite(gaps.min(1)), boxed[gaps.argmin(1)], NO_NEIGHBOUR)
    return found
