"""Weighs a plan against the command table's decision for the same words."""

import re

from sayward.commands.decision import Decision, Situation
from sayward.commands.pursuit.exclusive import is_exclusive
from sayward.page.page import Page
from sayward.planning.instruction import Part
from sayward.planning.looks import looking_like
from sayward.planning.quoting import quotation_in, unsealed
from sayward.planning.reference import SEPARATOR
from sayward.planning.referents import is_hidden, referents
from sayward.planning.row_phrase import read_phrase
from sayward.planning.verbs import PRESSES
from sayward_lm.words import match_key

# Among more controls than this, a plan for a lone command takes too long to be worth weighing.
_MOST_SECOND_GUESSED = 1500
_NAMES_A_WAY = re.compile(r"“|>|\b(menu|tab|folder)\b", re.I)
_STRUCTURE_WORDS = (
    "and all anything every everything everyone each both only nothing none except most least for on in into of from "
    "by under beside next with as to box checkbox radio textbox textarea area field slider spinner section tab icon "
    r"dialog \w+est"
)
# Only these have a single part read as more than a name or a description.
_STRUCTURE = re.compile(rf"[“>→,]|['’]s\b|\b({'|'.join(_STRUCTURE_WORDS.split())})\b", re.I)
# A value with one of these may be more than the words to type.
_MORE_THAN_TEXT = re.compile(
    r"“|^(the|my|what) |['’]s |\b(and|both|all|starts?|begins?|more|less|(upper|lower) ?case|capitals?)\b", re.I
)


def needs_a_plan(parts: tuple[Part, ...], direct: Decision, situation: Situation) -> bool:
    first, focused = parts[0], situation.page.focused
    is_for_a_message = bool(focused and focused.is_multiline and any(step.insert for step in direct.steps))
    if is_for_a_message or (_types_it_all(direct, situation) and (first.verb in ("set", "statement") or not parts[1:])):
        return _overrides_typing(parts, is_for_a_message, situation)
    if is_exclusive(first) or _is_no_address(first, direct, situation.page):
        return True
    is_plain = not (parts[1:] or first.within or _NAMES_A_WAY.search(first.words))
    if is_plain and direct.tone != "problem" and len(situation.page.controls) > _MOST_SECOND_GUESSED:
        return False
    if first.verb == "statement" and direct.tone != "problem" and direct.exact and not parts[1:]:
        return False
    if parts[1:] or first.within or direct.tone == "problem" or not direct.exact:
        return first.verb != "other" or bool(parts[1:])
    if first.verb == "set" and (direct.steps[1:] or any(step.action == "fill" for step in direct.steps)):
        fills_several = len({step.node for step in direct.steps}) > 1 and quotation_in(first.words) is None
        return not fills_several and bool(_MORE_THAN_TEXT.search(first.words))
    is_asking_which = direct.dialogue and direct.dialogue.numbered and not direct.dialogue.numbering
    return bool(is_asking_which and _STRUCTURE.search(first.words))


def _is_no_address(part: Part, direct: Decision, page: Page) -> bool:
    """A closed folder's "notes.md" only looks like one."""
    return any(step.action == "open" for step in direct.steps) and is_hidden(part.words, page)


def _types_it_all(direct: Decision, situation: Situation) -> bool:
    said = len(match_key(situation.heard.text.removeprefix("type")))
    typed = (step.insert or step.value or "" for step in direct.steps if step.action == "fill")
    return any(text and len(match_key(text)) >= 0.9 * said for text in typed)


def _overrides_typing(parts: tuple[Part, ...], is_for_a_message: bool, situation: Situation) -> bool:
    """Words that are being typed give way only to an instruction that quotes, or names the page's own controls."""
    page, first, last = situation.page, parts[0], parts[-1]
    if any(part.verb == "statement" for part in parts):
        return False
    is_quoting = first.verb == "set" and quotation_in(first.words) is not None
    presses = (part for part in parts if part.verb in ("click", "submit"))
    ends_by_sending = len(parts) > 1 and unsealed(last.words or last.said).lower() in ("enter", "return", "submit")
    names_a_control = any(referents(part.words, page.controls, page).by_whole_name for part in presses)
    return is_quoting or names_a_control or (ends_by_sending and not is_for_a_message)


def is_better(planned: Decision, parts: tuple[Part, ...], is_committed: bool, direct: Decision, page: Page) -> bool:
    first = parts[0]
    if planned.tone == "problem":
        # Doing just some of an instruction, or a guess at it, would be worse than saying so.
        is_for_many = read_phrase(first.words).is_several and direct.tone != "done"
        is_several = (bool(parts[1:]) or is_for_many) and first.verb != "statement"
        return planned.exact or (is_several and not direct.exact and not direct.ignored)
    is_the_same = direct.tone == "done" and planned.steps and planned.steps == direct.steps and not planned.then
    if is_the_same or not (planned.steps or planned.reply):
        return False
    if parts[1:]:
        has_filled_all = direct.tone == "done" and direct.exact and len(direct.steps) >= len(parts)
        return not (has_filled_all and all(part.verb == "set" for part in parts))
    if not (planned.steps or (planned.dialogue and planned.dialogue.proposed)):
        return direct.tone == "problem" and planned.tone == "done"
    return is_committed or _beats_a_description(planned, first, direct, page)


def _beats_a_description(planned: Decision, part: Part, direct: Decision, page: Page) -> bool:
    """The grounding model reads a lone command on a real page better than rules do, unless they are certain."""
    read, numbered = read_phrase(part.words), direct.dialogue.numbered if direct.dialogue else ()
    if not planned.exact:
        return False
    if is_exclusive(part) or _is_no_address(part, direct, page):
        return True
    if planned.then and planned.steps == direct.steps:
        # The table would stop at the plan's first step.
        return True
    if part.said == "sort" and not planned.then:
        return True
    if part.verb == "search":
        return direct.tone == "problem"
    if read.place and not (read.count or read.extreme) and part.verb != "set" and (direct.tone == "done" or numbered):
        targets = filter(None, (page.control(step.node) for step in planned.steps))
        is_offered = any(target.label == mention.name for target in targets for mention in numbered)
        return is_offered or _is_by_kind(part, page)
    looks_further = planned.then and all(step.action in ("click", "hover") for step in planned.steps)
    if direct.tone == "done" and looks_further and part.verb in PRESSES and not (read.is_several or part.within):
        return bool(_NAMES_A_WAY.search(part.words)) or part.said.endswith("me to")
    if looking_like(part.words, page)[0]:
        return True
    is_a_sure_step = direct.tone == "done" and not direct.exact and not planned.then
    return not is_a_sure_step or bool(_STRUCTURE.search(part.words))


def _is_by_kind(part: Part, page: Page) -> bool:
    """As in "the third checkbox"."""
    each = (referents(words, page.controls, page) for words in SEPARATOR.split(part.words))
    return all(found.exact and not found.named and found.controls[0].is_field for found in each)
