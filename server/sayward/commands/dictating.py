"""The modes that say whether words are typed or obeyed."""

from dataclasses import replace
from typing import cast

from sayward.commands import editing
from sayward.commands.command import Command
from sayward.commands.decision import Decision, Situation, Slots
from sayward.commands.dictation_state import Mode
from sayward.commands.prose import only_begins_like_a_command
from sayward.commands.unseen_editor import unseen_editor
from sayward.phrasing import brief, called

_MODE_REPLIES = {
    "command": "Command mode: nothing is typed unless you begin with “type”.",
    "dictation": "Dictation mode: everything is typed, but for editing commands.",
    "default": "Default mode: commands are obeyed, and other words are typed.",
}
_ALSO_WHILE_DICTATING = ("yes", "no", "stop", "sleep", "wake", "help", "number", "answer", "type")


def obeys(command: Command, situation: Situation) -> bool:
    """Whether the present mode lets this command be considered."""
    mode, focused = situation.dialogue.dictation.mode, situation.page.focused
    if mode == "dictation" and ((focused and focused.takes_text) or unseen_editor(situation.page) is not None):
        return command in COMMANDS or command.name in _ALSO_WHILE_DICTATING
    if command.name in ("click", "focus", "set", "describe") and only_begins_like_a_command(situation):
        return False
    return mode != "command" or command.name != "answer"


def mode_note(situation: Situation) -> str:
    """Tells, before anything is said, what will become of words that are no command."""
    mode, focused = situation.dialogue.dictation.mode, situation.page.focused
    if mode == "command":
        return "Commands only"
    if focused and focused.takes_text:
        return f"{'Dictating' if mode == 'dictation' else 'Words go'} into {brief(called(focused), 24)}"
    return ""


def _set_mode(slots: Slots, situation: Situation) -> Decision | None:
    mode = cast(Mode, slots["mode"].lower().replace("normal", "default"))
    return Decision(_MODE_REPLIES[mode], dictation=replace(situation.dialogue.dictation, mode=mode))


COMMANDS = (
    Command(
        "mode",
        "[switch to] $mode mode",
        "Choose whether words are obeyed, typed, or either.",
        ("dictation mode", "command mode"),
        _set_mode,
        "browser",
        slots={"mode": "command | dictation | default | normal"},
    ),
    *editing.COMMANDS,
)
