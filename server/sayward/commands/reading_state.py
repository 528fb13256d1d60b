"""Where the person is in reading a page."""

from dataclasses import dataclass

from sayward.reading.passages import Passage
from sayward.reading.spot import Spot
from sayward.scene import Scene


@dataclass(frozen=True)
class ReadingState:
    spot: Spot | None = None
    # What had the focus when the spot was set. If something else takes it, the reading place follows.
    focus: int | None = None
    # From the passage being read onward, for "resume".
    unread: tuple[Passage, ...] = ()
    # The last command read something out, so "repeat" and "faster" are about speech.
    is_latest: bool = False
    # The sentence, word or character last read, as a range of its block's text.
    stretch: tuple[int, int] | None = None

    @property
    def is_under_way(self) -> bool:
        """Being read, or paused part of the way through."""
        return self.is_latest and bool(self.unread)

    def place(self, scene: Scene) -> Spot:
        document, page = scene.document, scene.page
        spot = self.spot and self.spot.on(document)
        focused = page.tree.nodes.get(page.view.focus) if page.view.focus in document.ranges else None
        has_moved = focused and focused.id != self.focus and not (spot and spot.node and spot.node.id == focused.id)
        if focused and focused.tag not in ("html", "body") and (has_moved or not spot):
            spot = Spot.at(focused, document)
        spot = spot or _top_of_screen(scene)
        if document.modal and not document.is_in_reach(spot.position):
            return Spot(document, None, document.ranges[document.modal.id].start - 1)
        return spot


def _top_of_screen(scene: Scene) -> Spot:
    document, viewport = scene.document, scene.page.view.viewport
    if not viewport or viewport[1] <= 0:
        return Spot(document)
    # A bar that stays on screen comes early in the page, so the last block above the screen is the better guide.
    above = (b for b in reversed(document.blocks) if b.node.box and b.node.box[1] + b.node.box[3] <= viewport[1])
    block = next(above, None)
    return Spot(document, None, block.position + 1) if block else Spot(document)
