"""Saying "again" or "three times"."""

from sayward.commands.command import Command
from sayward.commands.decision import Decision, Situation, Slots, problem
from sayward_lm.number_words import cardinal
from sayward_lm.words import terms

_MOST_TIMES = 20


def _repeat(slots: Slots, situation: Situation) -> Decision | None:
    words = slots.get("words") or situation.dialogue.last_said
    count = {"twice": "2", "again": "1"}.get(first := terms(slots.get("times", "again"))[0], first)
    return Decision("", redo=(words, int(count))) if words else problem("There is nothing to do again.")


COMMANDS = (
    Command(
        "again", "[do (that | it)] again | repeat [that]", "Do the last command again.", ("again",), _repeat, "browser"
    ),
    Command(
        "times",
        "[$words] $times",
        f"Scroll, press a key, zoom or move between tabs up to {_MOST_TIMES} times. Alone, it repeats the last.",
        ("three times",),
        _repeat,
        "browser",
        slots={"times": f"twice | ({' | '.join(f'{n} | {cardinal(n)}' for n in range(2, _MOST_TIMES + 1))}) times"},
    ),
)
