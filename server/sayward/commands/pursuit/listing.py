"""The parts of an instruction that tick or choose several things, or one from a list."""

import re
from dataclasses import replace

from sayward.commands.answering import set_value
from sayward.commands.decision import Decision, Situation
from sayward.commands.pursuit import exclusive, using
from sayward.commands.pursuit.pressing import closest_in_meaning, suited
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.pursuit.suggestions import by_spelling, spelling_in
from sayward.commands.pursuit.ticking import ALL, all_of, boxes_on, ticking
from sayward.commands.pursuit.widgets import opens_a_list
from sayward.commands.replies import carry_out
from sayward.page.controls import Control
from sayward.planning.extremes import bound_in
from sayward.planning.instruction import Part
from sayward.planning.lists import Anchor
from sayward.planning.looks import looking_like
from sayward.planning.quoting import as_quotation, unsealed
from sayward.planning.reference import COUNT, FROM_A_FIELD, SEPARATOR, at_place, is_list, plainest, readings
from sayward.planning.referents import referents
from sayward.protocol import Step
from sayward_lm.words import match_key

_NOTHING = re.compile(r"nothing|none( of .*)?|no \w+", re.I)
_BUT_NOT = re.compile(r"(.+?),? (?:(?:but|and) not|(?<=, )not|instead of|rather than) (.+)", re.I)
_NUMBERED = re.compile(rf"(\w+?)(?:(?<=x)e)?s ((?:(?:{COUNT})(?:,? and |, |$))+)", re.I)
_SPELT_VALUE = re.compile(r"(?:an?|the) (.+?) (?:that |which )?(?=start|begin|end|finish|contain)", re.I)
_ALIKE = re.compile(
    r"(?:the )?(?:\w+ )?(?:(?:that|which) (?:are |is )?)?"
    r"(?:similar to|like|related to|meaning|means?(?: the same as)?|synonyms? (?:of|for)) (.+)",
    re.I,
)


def choose(part: Part, progress: Progress, situation: Situation) -> Attempt:
    if part.anchor or (part.verb == "select" and looking_like(part.words, situation.page)[0]):
        return using.use(part, progress, situation)
    page, words = situation.page, part.words
    boxes = boxes_on(page)
    whole = referents(words, suited(part, page), page)
    if whole.by_whole_name and not (part.verb == "select" and all(map(is_list, whole.controls))):
        return using.use(part, progress, situation)
    if part.verb in ("select", "check") and (option := _option(words, page.controls, part, situation)):
        return Turn(option)
    if part.verb == "uncheck" and (fewer := exclusive.without(part, situation)):
        return Turn(fewer)
    if _NOTHING.fullmatch(words):
        return Turn(ticking([], boxes if part.verb != "uncheck" else [], situation))
    if (found := _BUT_NOT.fullmatch(words)) and not ALL.fullmatch(words):
        opposite = Part("check" if part.verb == "uncheck" else "uncheck", found[2])
        is_listed = any(exclusive.is_multiple(c) and exclusive.options_called([found[2]], c) for c in page.controls)
        is_a_box = part.verb != "select" or is_listed or referents(found[2], boxes, page).controls or " not " in words
        return Turn(instead=(replace(part, words=found[1]), *[opposite] * bool(is_a_box)))
    if every := all_of(part, situation):
        return Turn(every)
    if found := _ALIKE.fullmatch(words):
        meant = [closest_in_meaning(unsealed(name), boxes, situation) for name in SEPARATOR.split(found[1])]
        if all(meant):
            return Turn(instead=tuple(replace(part, words=as_quotation(box.label)) for box in meant if box))
    if (inside := _from_field(part, situation)) is not None:
        return inside
    if part.verb == "select" and spelling_in(words):
        return _among_suggestions(part, situation) or using.use(part, progress, situation)
    return _listed(part) or using.use(part, progress, situation)


def _among_suggestions(part: Part, situation: Situation) -> Turn | None:
    """ "A city that begins with Sal" is offered only once City has been typed in."""
    page, found = situation.page, _SPELT_VALUE.match(part.words)
    boxes = [control for control in page.controls if control.takes_text]
    fields = referents(found[1], boxes, page).controls if found else ()
    if len(fields) != 1 or by_spelling(part.words, page.controls, situation):
        return None
    return Turn(instead=(Part("set", part.words, "enter", anchor=Anchor(fields[0].id)),))


def named_in_turn(part: Part, situation: Situation) -> Turn | None:
    """ "Click Bold and Italic", unless that is one name."""
    page, several = situation.page, _listed(part)
    if several is None or referents(part.words, page.controls, page).exact:
        return None
    return several if any(referents(each.words, page.controls, page).exact for each in several.instead) else None


def _listed(part: Part) -> Turn | None:
    """One part for each thing in a list."""
    if found := _NUMBERED.fullmatch(part.words):
        numbers = SEPARATOR.split(found[2])
        return Turn(instead=tuple(replace(part, words=f"number {number} {found[1]}") for number in numbers))
    if (comparison := bound_in(part.words)) and " and " not in part.words[: comparison[1].start()]:
        return None
    names = [name for name in SEPARATOR.split(re.sub(r"^both ", "", part.words, flags=re.I)) if name]
    if len(names) < 2:
        return None
    # In "the first and third checkboxes", the last says what they all are.
    noun = re.search(r" (\w+?)(?:(?<=x)e)?s$", names[-1])
    if noun and any(reading.kind for reading in readings(names[-1])):
        names = [f"{name} {noun[1]}" for name in (*names[:-1], names[-1][: noun.start()])]
    return Turn(instead=tuple(replace(part, words=name) for name in names))


def _option(words: str, lists: list[Control], part: Part, situation: Situation) -> Decision | None:
    """Of a native list, by its whole text."""
    for reading in readings(words):
        if (
            reading.place
            and not reading.name
            and len(lists) == 1
            and (model := situation.scene.forms.model_of(lists[0].id))
        ):
            choices = at_place(reading.place, model.field.choices)
            return set_value(lists[0], choices[0].text, situation) if choices else None
        options = [(c, o) for c in lists for o in c.options if reading.name and not c.disabled]
        same = [pair for pair in options if pair[1].text == reading.name]
        same = same or [pair for pair in options if match_key(pair[1].text) == match_key(reading.name) != ""]
        if len({control for control, _ in same}) == 1:
            control, option = same[0]
            step = Step(action="select", node=control.id, value=option.text, option=option.node.id)
            return replace(carry_out(situation.page, step), wait="usual")
    return None


def _from_field(part: Part, situation: Situation) -> Turn | None:
    """ "Blue from the colour list", "7 on the slider"."""
    page = situation.page
    fields = [control for control in situation.scene.forms.nameable() if control.checked is None or not control.caption]
    fields += [control for control in page.controls if control.role == "slider" and control not in fields]
    for found in reversed(list(FROM_A_FIELD.finditer(part.words))):
        value, holders = part.words[: found.start()], referents(part.words[found.end() :], fields, page).controls
        controls = list(dict.fromkeys(filter(None, (page.control(holder.id) for holder in holders))))
        if controls and part.verb != "uncheck" and (option := _option(value, controls, part, situation)):
            return Turn(option)
        if not controls and part.verb == "select" and opens_a_list(part.words[found.end() :], page.controls, situation):
            return Turn(instead=(Part("set", f"{value} into {part.words[found.end() :]}", "enter"),))
        if not controls:
            continue
        is_one_value = controls[0].checked is None and (controls[0].takes_text or not SEPARATOR.search(value))
        if is_one_value and part.verb == "select" and not referents(value, _options_in_sight(situation), page).exact:
            return Turn(instead=(Part("set", f"{value} into {part.words[found.end() :]}", "enter"),))
        if is_list(controls[0]) and (names := SEPARATOR.split(value))[1:]:
            return Turn(instead=tuple(replace(part, words=f"{name}{part.words[found.start() :]}") for name in names))
        return Turn(instead=(replace(part, words=value),))
    return None


def _options_in_sight(situation: Situation) -> list[Control]:
    return [control for control in situation.page.controls if control.role == "option"]


def from_only_dropdown(part: Part, situation: Situation) -> Decision | None:
    closed = [control for control in situation.page.controls if control.is_dropdown]
    return set_value(closed[0], plainest(part.words).name, situation) if len(closed) == 1 else None
