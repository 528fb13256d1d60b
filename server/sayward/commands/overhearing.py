"""Tells a screen reader's speech, picked up by the microphone, from the person's."""

import re

from rapidfuzz import fuzz

from sayward.commands.decision import Decision, Situation
from sayward_lm.sounds import SoundIndex
from sayward_lm.words import match_key

_ROLE = (
    r"(?:(?:push|toggle|radio|spin|menu) )?button|(?:visited )?link|edit(?: text)?|entry|password(?: text| field)?|"
    r"check ?box|combo ?box|list ?box|menu item|page tab|graphic|landmark|dialog|document web|heading(?: level)? \w+"
)
_STATE = (
    r"(?:not )?(?:checked|selected|pressed)|unchecked|required|blank|collapsed|expanded|invalid(?: entry)?|"
    r"clickable|unavailable|read only|multi line|has \w+|\w+ of \w+"
)
_NAME_THEN_ROLE = re.compile(rf"(?P<name>.*?) ?\b(?:{_ROLE})(?P<states>(?: (?:{_STATE}))*)")
_ROLE_THEN_MORE = re.compile(rf"(?P<name>.*?) ?\b(?:{_ROLE})\b.*")
_ROLE_THEN_NAME = re.compile(rf"(?:{_ROLE}) (?P<name>.+)")
_ONLY_A_READER_SAYS = re.compile(r"\b(push button|document web|(focus|browse) mode|finished loading|visited link)\b")
_OF_A_FIELD = ("edit blank", "entry required", "edit required blank", "edit multi line blank", "password text")
_SOUNDS_ALIKE = 0.75
# These change nothing, and someone who is lost on a help page that lists them needs them most.
_ONLY_TELL = ("help", "overview", "things_to_do", "where_am_i", "read_page", "next_part")
# How closely words must match the page's, by their length. A synthetic voice is often misheard.
_CLOSENESS = ((25, 75), (12, 85), (0, 100))
_CLOSENESS_OF_A_COMMAND = 93


def overheard(situation: Situation, commands: set[str]) -> Decision | None:
    """`commands`: those of the table whose own phrases the words fit."""
    is_command = bool(commands)
    if situation.settings.headphones or situation.dialogue.asleep:
        return None
    # Typed words come with no alternatives.
    is_in_earshot = situation.screen_reader and bool(situation.heard.alternatives)
    readings = [situation.heard.text, *(other.text for other in situation.heard.alternatives[1:2])]
    if not is_command and any(_names_a_control(text, situation, is_in_earshot) for text in readings):
        return _ignored("That sounded like a screen reader. Begin with “click” or “type” if it was you.")
    if is_in_earshot and commands.isdisjoint(_ONLY_TELL) and _is_on_the_page(situation, is_command):
        way = "“please”" if is_command else "“click” or “type”"
        return _ignored(f"Those words are on the page. Begin with {way} if they were yours.")
    return None


def _ignored(reply: str) -> Decision:
    return Decision(reply, "plain", dialogue=None, ignored=True)


def _names_a_control(text: str, situation: Situation, is_in_earshot: bool) -> bool:
    focused = situation.page.focused
    words = " ".join(re.findall(r"[\w']+", text.lower()))
    if situation.scene.index.named(text) or words.startswith(("the ", "my ", "that ")):
        return False
    if is_in_earshot:
        shapes = (shape.fullmatch(words) for shape in (_ROLE_THEN_MORE, _ROLE_THEN_NAME))
        is_named = any(found and situation.scene.index.named(found["name"]) for found in shapes)
        return (
            is_named
            or _sounds_like_a_control(words, situation)
            or bool(_NAME_THEN_ROLE.fullmatch(words) or _ONLY_A_READER_SAYS.search(words))
        )
    # One that runs undetected gives itself away by a pause or a state. By a field, doubt is enough.
    found = _NAME_THEN_ROLE.fullmatch(words)
    is_suspect = found and (found["states"] or "," in text or (focused and focused.takes_text))
    has_no_name = found and found["states"] and not found["name"]
    return bool(found and is_suspect and (has_no_name or situation.scene.index.named(found["name"])))


def _sounds_like_a_control(words: str, situation: Situation) -> bool:
    """A control's name and a word or two more, which are likely its role, misheard."""
    parts = words.split()
    names = (" ".join(parts[:-extra]) for extra in (1, 2) if len(parts) > extra)
    is_answer = situation.dialogue.is_waiting or situation.dialogue.form.asking is not None
    if not is_answer and any(situation.scene.index.named(name) for name in names):
        return True
    label = situation.page.focused.label if situation.page.focused else ""
    phrases = [f"{name} {rest}" for name in (label, "") for rest in _OF_A_FIELD]
    return bool(label) and SoundIndex(phrases).likeness([words]).max() >= _SOUNDS_ALIKE


def _is_on_the_page(situation: Situation, is_command: bool) -> bool:
    key, dialogue, target = match_key(situation.heard.text), situation.dialogue, situation.target
    # A question has cut the reading short, and its answer may well be on the page.
    is_asked = dialogue.is_waiting or dialogue.form.asking is not None or (target and target.closed)
    if not key or (is_asked and len(situation.heard.text.split()) <= 4):
        return False
    text = " ".join([situation.page.view.title, *(block.text for block in situation.scene.document.blocks)])
    closeness = next(closeness for length, closeness in _CLOSENESS if len(key) >= length)
    if closeness == 100:
        spoken = r"\W*".join(map(re.escape, re.findall(r"\w+", situation.heard.text)))
        return re.search(rf"\b{spoken}\b", text, re.I) is not None
    cutoff = _CLOSENESS_OF_A_COMMAND if is_command else closeness
    return bool(fuzz.partial_ratio(_letters(situation.heard.text), _letters(text).ljust(len(key)), score_cutoff=cutoff))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.lower())
