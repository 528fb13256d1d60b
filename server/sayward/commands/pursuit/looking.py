"""The parts of an instruction that find, search for or copy something."""

import re
from dataclasses import replace

from sayward.commands.decide import decide
from sayward.commands.decision import Situation
from sayward.commands.pursuit.entering import write_text
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.pursuit.using import text_called
from sayward.page.controls import Control
from sayward.planning.deeds import FINISH
from sayward.planning.instruction import Part
from sayward.planning.lookup import value_of
from sayward.planning.quoting import is_quotation, quotation_in, unsealed
from sayward.planning.reference import SEPARATOR, plainest
from sayward.planning.referents import referents
from sayward.planning.row_phrase import read_phrase
from sayward.planning.rows import rows_like
from sayward.sites.goal import Goal
from sayward.speech.expectation import Heard

_ELSEWHERE = re.compile(r"(the (web|internet)|google|history)\b", re.I)
_WHERE_TO_SEARCH = re.compile(
    r"^(?:the|this|my) \w+ for | (?:in|on|using|with) (?:the|this|my) [a-z]+(?: box| bar| field| book| list)?$", re.I
)
_FROM_THE_TABLE = re.compile(r"(.+?)(?: from the \w+)? (?:in)?to the (?:form|fields|boxes)(?: below)?", re.I)


def find(part: Part, progress: Progress, situation: Situation) -> Attempt:
    """Alone it opens the thing. Before other parts it says what they are about."""
    page, later = situation.page, progress.parts[1:]
    if later and later[0].verb in ("set", "copy") and (value := value_of(part.words, situation.scene)) is not None:
        return Turn(copied=value)
    sought = plainest(part.words)
    named = referents(part.words, page.controls, page).exact or text_called(part.words, page)
    if named or rows_like(part.words, situation.scene.document):
        return Turn(subject=part.words) if later else Turn(instead=(replace(part, verb="open", said="open"),))
    if (shorter := _WHERE_TO_SEARCH.sub("", part.words)) != part.words and not read_phrase(part.words).picks:
        return Turn(instead=(replace(part, words=shorter),))
    return Goal(sought.name, literal=sought.quoted, insistent=True)


def _is_for_searching(box: Control, situation: Situation) -> bool:
    model = situation.scene.forms.model_of(box.id)
    return box.role == "searchbox" or (model is not None and model.type == "search")


def _search_box(situation: Situation, must_say_so: bool) -> Control | None:
    boxes = [control for control in situation.page.controls if control.takes_text and not control.is_multiline]
    marked = [box for box in boxes if _is_for_searching(box, situation)]
    boxes = marked if marked or must_say_so else boxes
    return boxes[0] if len(boxes) == 1 else None


def search(part: Part, progress: Progress, situation: Situation) -> Attempt:
    if _ELSEWHERE.match(part.words):
        return Turn(decide(replace(situation, heard=Heard(part.text))))
    words = _WHERE_TO_SEARCH.sub("", part.words)
    if not words:
        return Turn(instead=(Part("act", "search", FINISH),))
    if (box := _search_box(situation, must_say_so=False)) is None:
        return Turn(instead=(Part("find", words, part.said),)) if progress.is_committed else Goal(unsealed(words))
    typing = write_text(box, quotation_in(words) or unsealed(words), True, situation)
    return Turn(typing, instead=(Part("act", "search", FINISH),), searches=True)


def through_search_box(goal: Goal, progress: Progress, situation: Situation) -> Turn | None:
    """When the person said "find", and looking about has not."""
    part = progress.parts[0]
    box = None if progress.has_searched or not part.said else _search_box(situation, must_say_so=True)
    if box is None or box.value:
        return None
    return Turn(write_text(box, goal.words, True, situation), (Part("act", "search", FINISH), part), searches=True)


def copy(part: Part, progress: Progress, situation: Situation) -> Attempt:
    if found := _FROM_THE_TABLE.fullmatch(part.words):
        names = SEPARATOR.split(found[1])
        page = situation.page
        if all(referents(name, [c for c in page.controls if c.is_field], page).named for name in names):
            return Turn(instead=tuple(Part("set", f"the matching value into {name}", "enter") for name in names))
    if found := re.fullmatch(r"(.+) (?:in)?to (.+)", part.words):
        return Turn(instead=(replace(part, words=found[1]), Part("set", f"it into {found[2]}", "paste")))
    if progress.copied is not None and part.words.lower() in ("it", "that"):
        return Turn()
    value = quotation_in(part.words) if is_quotation(part.words) else value_of(part.words, situation.scene)
    return Turn(copied=value) if value is not None else Turn(instead=(Part("click", f"{part.said} {part.words}"),))
