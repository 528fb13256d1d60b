"""Tells a sentence for the text from the command that it begins like."""

import re

from sayward.commands.decision import Situation
from sayward.commands.writing import last_phrase
from sayward.dictation.draft import Draft
from sayward.page.page import Page
from sayward_lm.words import words_of

_EVERYDAY_VERB = re.compile(
    r"(?:please,? )?(?:(?:press|tap|focus) (?:on )?(?:the )?(?P<target>.+)|set (?:the )?(?P<field>.+?) to .+)", re.I
)
_KIND_OF_CONTROL = re.compile(r"\b(button|link|field|box|tab|menu|icon|key|control|shift|alt)\W*$|^control\b", re.I)
_POINTING_VERB = re.compile(r"(?:please )?(?:click|tap|press|scroll) (?:on )?(?:the )?(?P<target>.+)")
# A command says which control. It does not address a reader, or tell them why or when.
_FOR_A_READER = re.compile(
    r"\b(you|youll|youre|your|us|our|we|if|when|once|whenever|because|for (more|further|details))\b"
    r"|\b(here|below|above|attached \w+|following \w+) (to|for|and) (?!the (left|right)\b)"
    r"|\bscroll\b.* (to (see|read|find|view|get|learn)|for|and (see|read|look))\b"
)
# Weaker signs, which a description of a control may also have.
_SECOND_CLAUSE = re.compile(r"\b(to \w+ (it|them)|and \w+ (a|an|the)|(?<!that )(?<!which )(is|are|was|were|will))\b")
_COURTESY = re.compile(r"( (please|thank you|for (me|us)|if you (can|could|would)))+$")
_FEWEST_WORDS_FOR_A_READER = 4


def only_begins_like_a_command(situation: Situation) -> bool:
    focused, dialogue = situation.page.focused, situation.dialogue
    if not (focused and focused.is_multiline) or dialogue.is_waiting or dialogue.dictation.mode == "command":
        return False
    return _is_for_a_reader(situation) or _names_nothing(Draft.of(focused, situation.page), situation)


def _names_nothing(draft: Draft, situation: Situation) -> bool:
    """In the midst of writing, "press on regardless" is text, since nothing is called "regardless"."""
    text = situation.heard.text
    found = _EVERYDAY_VERB.fullmatch(text)
    if not found or len(text.split()) < 3 or last_phrase(draft, situation) is None:
        return False
    target = found["field"] or found["target"]
    return not _KIND_OF_CONTROL.search(target) and not situation.scene.index.named(target)


def _is_for_a_reader(situation: Situation) -> bool:
    """As "click the link below to confirm your booking" is, even as the first sentence."""
    words = _COURTESY.sub("", _plain(situation.heard.text))
    found = _POINTING_VERB.fullmatch(words)
    if not found or len(words.split()) < _FEWEST_WORDS_FOR_A_READER or situation.scene.index.named(found["target"]):
        return False
    names = _names_in(words, situation.page)
    if not names and _SECOND_CLAUSE.search(words):
        return True
    # The "us" of "click the contact us link" belongs to the link.
    for name in names:
        words = words.replace(name, "…") if " " in name else words
    return bool(_FOR_A_READER.search(words))


def _names_in(words: str, page: Page) -> list[str]:
    """Longest first."""
    names = {_plain(control.label[:80]) for control in page.controls}
    return sorted((name for name in names if name and f" {name} " in f" {words} "), key=len, reverse=True)


def _plain(text: str) -> str:
    return " ".join(words_of(text))
