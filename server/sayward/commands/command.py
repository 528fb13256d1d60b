"""One entry of the command table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from sayward.commands.decision import Handler, Situation
from sayward.page.controls import Control
from sayward.phrasing import brief

Tip = Callable[[Situation], str | None]


@dataclass(frozen=True, eq=False)
class Command:
    name: str
    # An SRGS expansion. Its rules are the slots that the handler receives.
    phrases: str
    help: str
    examples: tuple[str, ...]
    handler: Handler
    # "page": needs a page that Sayward can read. "browser": works anywhere. "always": over an alert too.
    reach: Literal["page", "browser", "always"] = "page"
    # Whether it waits for a "yes" when it would pay, send or delete.
    confirms: bool = False
    # Whether "three times" may follow it.
    repeats: bool = False
    # What to suggest in a situation, or None where the command is of no use.
    tip: Tip = lambda _: None
    # The phrases of its slots that take a fixed set of words. Slots share one set of names.
    slots: Mapping[str, str] = field(default_factory=dict)


def always(words: str) -> Tip:
    return lambda _: words


def naming(words: str, suits: Callable[[Control], bool]) -> Tip:
    """A tip about the first suitable control in sight."""

    def tip(situation: Situation) -> str | None:
        page = situation.page
        named = (c for c in page.controls if 2 < len(c.label) < 30 and not c.disabled and suits(c))
        control = next((control for control in named if page.on_screen(control)), None)
        return words.format(brief(control.label).strip(" :*").lower()) if control else None

    return tip
