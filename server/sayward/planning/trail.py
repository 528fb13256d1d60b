"""What has been tried on the way to a goal, and where."""

from collections import Counter
from dataclasses import dataclass

from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.scene import Scene
from sayward.sites.goal import Move
from sayward.sites.naming import Way, name_of
from sayward.sites.openers import openers_of

_MOST_REOPENINGS = 3


@dataclass(frozen=True)
class Tried:
    move: Move
    name: str
    # Which of the controls of that name it was.
    twin: int
    url: str
    document: str
    # The controls that showed before the move, and a digest of the page's text.
    nodes: frozenset[int]
    names: frozenset[str]
    content: int
    open_tabs: frozenset[int]


@dataclass(frozen=True)
class Trail:
    tried: tuple[Tried, ...] = ()

    def after(self, move: Move, scene: Scene) -> "Trail":
        """`scene` is the one that the move was chosen on."""
        page, control = scene.page, move.control
        openers = openers_of(page)
        names = openers.names
        tabs = frozenset(c.id for c in names if (c.role == "tab" or c in openers.hiding.tabs) and openers.is_open(c))
        name, twin = (names.get(control) or name_of(control, page), _twin(control, page)) if control else ("", 0)
        shown = frozenset(c.id for c in names), frozenset(names.values())
        return Trail(
            (*self.tried, Tried(move, name, twin, _address(page), page.tree.document, *shown, hash(page.text), tabs))
        )

    @property
    def names(self) -> Way:
        """Those used since last going back."""
        backs = [at for at, tried in enumerate(self.tried) if tried.move.kind == "back"]
        return tuple(tried.name for tried in self.tried[backs[-1] + 1 if backs else 0 :] if tried.name)

    def pages(self, page: Page) -> list[str]:
        """The addresses that lead to this one, which going back would pass through."""
        stack: list[str] = []
        for url in (*(tried.url for tried in self.tried), _address(page)):
            stack = stack[: stack.index(url) + 1] if url in stack else [*stack, url]
        return stack[:-1]

    def has_been_to(self, address: str, page: Page) -> bool:
        return _without_anchor(address) in (_address(page), *(tried.url for tried in self.tried))

    def uses(self, control: Control, page: Page) -> list[Tried]:
        """Also before the page was loaded or drawn afresh."""
        name, found = openers_of(page).names[control], []
        for tried in self.tried:
            if (used := tried.move.control) is None:
                continue
            if tried.document == page.tree.document and used.id in page.tree.nodes:
                found += [tried] * (used.id == control.id)
            elif (tried.url, tried.name) == (_address(page), name) and tried.twin == _twin(control, page):
                found.append(tried)
        return found

    def is_fresh(self, control: Control, page: Page) -> bool:
        """The last move revealed it."""
        last = self.tried[-1] if self.tried else None
        if last is None or last.move.kind == "back":
            return False
        if last.document == page.tree.document and not last.nodes.isdisjoint(page.tree.nodes):
            return control.id not in last.nodes
        return openers_of(page).names[control] not in last.names

    def may_reopen(self, uses: list[Tried], page: Page) -> bool:
        """It closed when a link inside it was followed, and there may be more in it to try."""
        at = next(at for at, tried in enumerate(self.tried) if tried is uses[-1])
        later = self.tried[at + 1 :]
        if not later or len(uses) >= _MOST_REOPENINGS or later[0].url != uses[-1].url:
            return False
        revealed = later[0].names - uses[-1].names
        has_left = any(tried.move.kind == "back" for tried in later) and later[0].name in revealed
        return has_left and len(revealed) > len(uses) and revealed.isdisjoint(openers_of(page).names.values())


def _twin(control: Control, page: Page) -> int:
    names = openers_of(page).names
    twins = [other.id for other, name in names.items() if name == names.get(control)]
    return twins.index(control.id) if control.id in twins else 0


def _address(page: Page) -> str:
    return _without_anchor(page.view.url)


def _without_anchor(url: str) -> str:
    address, _, fragment = url.partition("#")
    return url if fragment.startswith(("/", "!/")) else address


def belonging(within: int, page: Page, trail: Trail) -> set[Control]:
    """What is inside it, and what opening it has revealed elsewhere."""
    openers, outline = openers_of(page), page.outline
    start = trail.tried[0] if trail.tried else None
    inside: set[int] = set()
    if (start is None or start.document == page.tree.document) and (row := page.tree.nodes.get(within)):
        parts = [row, *outline.referenced(row, "aria-controls")]
        inside = {node.id for part in parts for node in (part, *outline.descendants(part))}
    own = {control for control in openers.names if control.id in inside}
    if start is None:
        return own
    new = [c for c in openers.names if start.document != page.tree.document or c.id not in start.nodes]
    # A list that was drawn afresh is new too, but there each row has the same controls.
    counts = Counter(openers.names[control] for control in new)
    return own | {control for control in new if counts[openers.names[control]] == 1}
