"""What one part of an instruction is after, and the moves that lead there."""

from dataclasses import dataclass
from typing import Literal

from sayward.grounding.target import Suits
from sayward.page.controls import Control


@dataclass(frozen=True)
class Goal:
    # A control or place in the person's words, without the verb: "Export", "my notification settings".
    words: str
    suits: Suits = lambda _: True
    # The words were quoted, so only a control that has them will do.
    literal: bool = False
    # The person expects a search, so menus, tabs and further pages may be tried with no sign that they hold it.
    insistent: bool = False
    # The row, card or menu that it belongs to.
    within: int | None = None


@dataclass(frozen=True)
class Move:
    # "arrive": the control is the goal, and the caller does with it what was asked. "there": this page is the goal.
    # The others are harmless, and bring the goal nearer. "scroll" has a page fetch more.
    kind: Literal["arrive", "there", "click", "hover", "scroll", "back"]
    control: Control | None = None
    chance: float = 1.0
