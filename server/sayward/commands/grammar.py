"""The command table as a grammar."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sayward.commands.command import Command
from sayward.commands.decision import Slots
from sayward.commands.table import CLOSED_SLOTS, COMMANDS, OPEN_SLOTS
from sayward_lm.automaton import any_words, compile_expansion
from sayward_lm.parsing import Parser
from sayward_lm.srgs.abnf import read_expansion

# Of one command. A run of symbols can be split between its slots in thousands of ways.
_MOST_READINGS = 200


def rule_name(command: Command) -> str:
    return f"{command.name}_command"


def _is_a_lone_slot(command: Command) -> bool:
    return command.phrases[1:] in OPEN_SLOTS


EXPANSIONS = {
    **{
        rule_name(command): read_expansion(
            command.phrases if _is_a_lone_slot(command) else f"[please] ({command.phrases}) [please]"
        )
        for command in COMMANDS
    },
    **{slot: read_expansion(phrases) for slot, phrases in CLOSED_SLOTS.items()},
}
FIXED_RULES = {name: compile_expansion(expansion) for name, expansion in EXPANSIONS.items()}
_RULES = FIXED_RULES | dict.fromkeys(OPEN_SLOTS, any_words())


@lru_cache(maxsize=4)
def readings(text: str) -> tuple[tuple[Command, Slots], ...]:
    """Every way to read the words as a command, in the table's order."""
    return tuple(_readings(text))


def _slot(rule: str, text: str) -> str:
    """The parser passes over marks, so a handler that expects one of a few words must not meet them."""
    return " ".join(re.findall(r"[\w'’]+", text)) if rule in CLOSED_SLOTS else text.strip(" ,:;")


def _readings(text: str) -> Iterator[tuple[Command, Slots]]:
    parser = Parser(_RULES, text)
    for command in COMMANDS:
        seen: list[Slots] = []
        # A lone slot's other readings only leave out closing marks.
        most = 1 if _is_a_lone_slot(command) else _MOST_READINGS
        for match in parser.whole(rule_name(command))[:most]:
            slots = {part.rule: _slot(part.rule, parser.text(part.start, part.end)) for part in match.parts}
            # What is typed keeps every word, even a closing "please".
            typed = match.part("text") or match.part("value")
            ends_early = typed and typed is match.parts[-1] and typed.end < len(parser.words)
            if not ends_early and slots not in seen and all(slots.values()):
                seen.append(slots)
                yield command, slots
