"""Every command. The grammar, "what can I say" and docs/commands.md all come from here."""

from sayward.commands import (
    acting,
    asking,
    consulting,
    conversing,
    dictating,
    filling,
    finding,
    goals,
    keys,
    navigating,
    numbers,
    places,
    pointer,
    reading,
    repeating,
    table_reading,
    tabs,
    viewing,
    walk,
    widgets,
)
from sayward.commands.command import Command
from sayward.commands.decision import Decision, Situation, Slots


def _help(slots: Slots, situation: Situation) -> Decision | None:
    usable = (command for command in COMMANDS if command.reach != "page" or not situation.restricted)
    tips = tuple(tip for command in usable if (tip := command.tip(situation)))
    return Decision("You can say:", "plain", dialogue=None, tips=tips)


_HELP = Command(
    "help",
    "what can i say | show commands | help",
    "Show commands that suit this page.",
    ("what can I say",),
    _help,
    "browser",
)
# These take any words at all, and their handlers decide whether the words are theirs.
_CATCH_ALLS = (
    Command(
        "number",
        "$number",
        "Use the control that has this number.",
        ("2",),
        numbers.bare_number,
        confirms=True,
    ),
    Command(
        "name",
        "$name",
        "Use the control that has exactly this name.",
        ("sign in",),
        finding.bare_name,
        confirms=True,
    ),
    Command(
        "answer",
        "$answer",
        "Give the focused field its value, or several fields of its form theirs.",
        ("March third", "from Boston to Denver next Friday"),
        filling.answer,
    ),
    Command(
        "describe",
        "$description",
        "Use the control that these words mean.",
        ("I forgot my password", "the third result"),
        finding.describe,
        confirms=True,
    ),
)

# Earlier commands win when several fit equally well.
GROUPS = {
    "Talking to Sayward": (*conversing.COMMANDS, _HELP),
    "Reading aloud": reading.COMMANDS,
    "Moving by headings, links and tables": (*navigating.COMMANDS, *table_reading.COMMANDS),
    "Repeating": repeating.COMMANDS,
    "Numbers and the grid": (pointer.GRID_COMMAND, *numbers.COMMANDS),
    "Moving about": (*acting.COMMANDS, *walk.COMMANDS),
    "Goals": (*goals.COMMANDS, *consulting.COMMANDS),
    "Asking about the page": asking.COMMANDS,
    "Dictation": dictating.COMMANDS,
    "Tabs and windows": tabs.COMMANDS,
    "Pointer and keys": (*pointer.COMMANDS, *keys.COMMANDS),
    "Sites and searches": places.COMMANDS,
    "Viewing and playing": viewing.COMMANDS,
    "Fields and widgets": (*widgets.COMMANDS, *filling.COMMANDS),
    "Controls": (*finding.COMMANDS, *_CATCH_ALLS),
}
COMMANDS = tuple(command for group in GROUPS.values() for command in group)
CLOSED_SLOTS = {slot: phrases for command in COMMANDS for slot, phrases in command.slots.items()}
OPEN_SLOTS = ("target", "name", "field", "value", "text", "words", "other", "number", "answer", "description")
