"""How far an instruction has got, and what each part of it can come to."""

from dataclasses import dataclass, field

from sayward.commands.decision import Decision
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.instruction import Part
from sayward.planning.trail import Trail
from sayward.sites.goal import Goal


@dataclass(frozen=True)
class Progress:
    # The first is in hand.
    parts: tuple[Part, ...]
    instruction: str = ""
    # Whether there were several, or it has begun: then what is out of sight is searched for.
    is_committed: bool = False
    trail: Trail = field(default_factory=Trail)
    moves: int = 0
    # Words for the row that "it" and "them" mean, and whether that row has been opened.
    subject: str = ""
    is_inside: bool = False
    copied: str | None = None
    # The page before the last step, to tell what that step brought up, and the control that it used.
    before: Page | None = None
    used: int | None = None
    filled: frozenset[int] = frozenset()
    # The controls that showed when the instruction was given.
    at_first: frozenset[int] = frozenset()
    # The name of the risky control that one "yes" has allowed on several rows.
    agreed: str | None = None
    # The part in hand has been typed into the site's search box already.
    has_searched: bool = False

    def is_new(self, control: Control) -> bool:
        """The last step brought it up."""
        return self.before is not None and self.before.control(control.id) is None


@dataclass(frozen=True)
class Turn:
    """Something to do now, and the parts that then stand in place of the one in hand."""

    decision: Decision | None = None
    instead: tuple[Part, ...] = ()
    subject: str | None = None
    enters: bool = False
    copied: str | None = None
    agreed: str | None = None
    searches: bool = False


# A goal is what must be brought into sight first.
Attempt = Turn | Goal
