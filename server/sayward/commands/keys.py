"""Keys, chords and the clipboard."""

import re

from sayward.commands.command import Command
from sayward.commands.decision import Decision, Situation, Slots, problem
from sayward.commands.replies import carry_out
from sayward.protocol import Step
from sayward_lm.grammar_files import grammar_rules
from sayward_lm.parsing import Parser
from sayward_lm.words import match_key

# As KeyboardEvent.key names them.
_KEYS = {
    "Enter": ("enter", "return"),
    "Tab": ("tab",),
    "Escape": ("escape", "esc"),
    " ": ("space", "space bar"),
    "Backspace": ("backspace",),
    "Delete": ("delete",),
    "Home": ("home",),
    "End": ("end",),
    "PageUp": ("page up",),
    "PageDown": ("page down",),
    **{f"Arrow{way.title()}": (way, f"{way} arrow", f"arrow {way}") for way in ("up", "down", "left", "right")},
    **{f"F{number}": (f"f {number}",) for number in range(1, 13)},
    ",": ("comma",),
    "=": ("equals",),
    "-": ("minus",),
}
_KEY_OF_NAME = {match_key(name): key for key, names in _KEYS.items() for name in names}
_MODIFIERS = {"control": "Control", "ctrl": "Control", "shift": "Shift", "alt": "Alt", "option": "Alt"}
_MODIFIERS |= {"command": "Meta", "windows": "Meta"}
_MODIFIER = re.compile(rf"\W*({'|'.join(_MODIFIERS)})\b(?:\W+plus\b)?", re.I)


def chord_of(phrase: str) -> str | None:
    """Such as "Control+Shift+z"."""
    held = []
    while found := _MODIFIER.match(phrase):
        held.append(_MODIFIERS[found[1].lower()])
        phrase = phrase[found.end() :]
    name = re.sub(r"^\W*(the\b)?|\bkey\W*$", "", phrase, flags=re.I)
    key = _KEY_OF_NAME.get(match_key(name))
    if key is None and len(name) < 30:
        spelled = Parser(grammar_rules(), name).whole("spelling.gram")
        key = next((str(match.value) for match in spelled if len(str(match.value)) == 1), None)
    return "+".join([*held, key]) if key else None


def _press(slots: Slots, situation: Situation) -> Decision | None:
    phrase, page = slots["words"], situation.page
    chord = chord_of(phrase)
    # "Press delete" and "press 2" mean the page's own button, or a number, when there is one.
    names_button = any(control.role == "button" for control in situation.scene.index.named(phrase))
    if chord is None or names_button or (chord.isdigit() and situation.dialogue.numbered):
        return None
    return carry_out(page, Step(action="press", value=chord, says=f"Pressed {chord.replace(' ', 'Space')}"))


def _clipboard(slots: Slots, situation: Situation) -> Decision | None:
    verb, focused = slots["clip"].lower(), situation.page.focused
    if verb != "copy" and not (focused and focused.takes_text):
        return problem(f"No text field has the focus to {verb} in.")
    says = {"copy": "Copied", "cut": "Cut", "paste": "Pasted"}[verb]
    return carry_out(situation.page, Step(action="edit", value=verb, says=says, if_not="Nothing is selected."))


COMMANDS = (
    Command(
        "clipboard",
        "$clip [that | this | it]",
        "Use the clipboard on what is selected.",
        ("copy that", "paste"),
        _clipboard,
        slots={"clip": "copy | cut | paste"},
    ),
    Command(
        "press",
        "(press | hit) $words",
        "Press a key or chord in the page. The browser's own shortcuts are not reached.",
        ("press enter", "press control shift z"),
        _press,
        confirms=True,
        repeats=True,
    ),
)
