"""Choices that take the place of the earlier ones: "just Wed and Sat", "cheese and nothing else"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from sayward.commands.decision import Decision, Situation, problem
from sayward.commands.pursuit.pressing import clicking, closest_in_meaning
from sayward.commands.pursuit.progress import Attempt, Turn
from sayward.commands.pursuit.ticking import boxes_on, fellows, ticking
from sayward.commands.replies import carry_out, holding
from sayward.page.controls import Control, Option
from sayward.page.page import Page
from sayward.phrasing import brief, called
from sayward.planning.instruction import Part
from sayward.planning.quoting import unsealed
from sayward.planning.reference import FROM_A_FIELD, SEPARATOR, plainest, readings
from sayward.planning.referents import is_hidden, referents
from sayward.protocol import Step
from sayward.sites.goal import Goal
from sayward.sites.naming import terms_of
from sayward_lm.words import match_key

_ONLY = re.compile(
    r"(?:(?:i )?(?:want |need )?(?:only|just)(?: want| need)?|nothing (?:but|except)) (.+)|"
    r"(?:(?:only|just) )?(.+?),? (?:only|alone|(?:and |but )?(?:nothing else|no(?:ne of the)? others?))",
    re.I,
)
_STATES = ("aria-selected", "aria-pressed")


def is_exclusive(part: Part) -> bool:
    return any(_wordings(part))


def only(part: Part, situation: Situation) -> Attempt | None:
    page = situation.page
    for words, place in _wordings(part):
        names = SEPARATOR.split(words)
        lists = [control for control in page.controls if is_multiple(control)]
        lists = list(referents(place, lists, page).controls) or lists
        holders = [(control, options) for control in lists if (options := options_called(names, control))]
        if len(holders) == 1:
            return Turn(_keeping(*holders[0], page))
        if decision := _among_toggles(names, page) or _among_boxes(names, part, situation):
            return Turn(decision)
    return _out_of_sight_or_single(part, page) if part.verb in ("select", "check") and is_exclusive(part) else None


def _out_of_sight_or_single(part: Part, page: Page) -> Attempt:
    *_, (words, place) = _wordings(part)
    first, *others = SEPARATOR.split(words)
    if is_hidden(plainest(first).name, page):
        return Goal(plainest(first).name, lambda control: control.is_field)
    if others or referents(first, boxes_on(page), page).controls[1:]:
        return Turn(replace(problem(f"Nothing was changed: “{brief(unsealed(words))}” is unclear here."), exact=True))
    # In a list of one choice, "only" adds nothing.
    return Turn(instead=(replace(part, words=f"{words} in {place}" if place else words),))


def _wordings(part: Part) -> Iterator[tuple[str, str]]:
    """Words for the choices, and for their field if it is named."""
    words = part.words
    if part.verb == "set":
        ways = [(words[cut.end() :], words[: cut.start()]) for cut in re.finditer(" to ", words)]
    elif part.verb in ("select", "check", "statement"):
        ways = [(words, ""), *((words[: cut.start()], words[cut.end() :]) for cut in FROM_A_FIELD.finditer(words))]
    else:
        ways = []
    for choices, place in ways:
        if found := _ONLY.fullmatch(choices):
            named = found[1] or found[2]
            yield (inner[2] if (inner := _ONLY.fullmatch(named)) and inner[2] else named), place


def is_multiple(control: Control) -> bool:
    return bool(control.options) and "multiple" in control.node.attrs and not control.disabled


def options_called(names: Sequence[str], control: Control) -> list[Option]:
    """Empty unless it has them all."""
    by_key = {match_key(option.text): option for option in control.options}
    keys = ([key for reading in readings(name) if (key := match_key(reading.name)) in by_key] for name in names)
    found = [by_key[own[0]] for own in keys if own]
    return found if len(found) == len(names) else []


def without(part: Part, situation: Situation) -> Decision | None:
    """Takes some options out of a native list's choice."""
    page, names = situation.page, SEPARATOR.split(FROM_A_FIELD.split(part.words)[0])
    holders = [(c, options) for c in page.controls if is_multiple(c) and (options := options_called(names, c))]
    if len(holders) != 1:
        return None
    [(control, unwanted)] = holders
    return _keeping(control, [o for o in control.options if o.node.checked and o not in unwanted], page)


def _keeping(control: Control, wanted: Sequence[Option], page: Page) -> Decision:
    """Selecting an option adds it to the others, but a click on one clears them."""
    if not wanted:
        return problem(f"Sayward cannot leave {called(control)} with nothing chosen.")
    steps = [Step(action="select", node=control.id, value=option.text, option=option.node.id) for option in wanted]
    if any(option.node.checked and option not in wanted for option in control.options):
        steps[0] = Step(action="click", node=wanted[0].node.id, says=holding(control, wanted[0].text))
    return replace(carry_out(page, *steps), wait="usual", then=partial(_read_back, control, wanted))


def _read_back(before: Control, wanted: Sequence[Option], now: Situation) -> Decision:
    control, texts = now.page.control(before.id), {option.text for option in wanted}
    if control is None or texts == {option.text for option in control.options if option.node.checked}:
        return Decision("")
    return problem(f"The page took something else. {holding(control, control.value)}")


def _among_boxes(names: Sequence[str], part: Part, situation: Situation) -> Decision | None:
    boxes = [box for box in boxes_on(situation.page) if box.role != "radio"]
    wanted = [_box_called(name, boxes, part, situation) for name in names]
    if not all(wanted):
        return None
    on = list(filter(None, wanted))
    return ticking(on, [box for box in fellows(on, situation) if box not in on], situation)


def _box_called(name: str, boxes: Sequence[Control], part: Part, situation: Situation) -> Control | None:
    page = situation.page
    if named := referents(name, boxes, page).controls:
        return None if named[1:] else named[0]
    is_another_choice = any(options_called([name], control) for control in page.controls)
    if is_another_choice or referents(name, page.controls, page).by_whole_name:
        return None
    box = closest_in_meaning(unsealed(name), boxes, situation)
    # Words with no verb may be talk, or a value.
    return box if box and (part.verb in ("select", "check") or len(terms_of(name) & terms_of(box.label)) > 1) else None


def _is_on(control: Control) -> bool:
    return any(control.node.attr(state) == "true" for state in _STATES)


def _group_of(control: Control, page: Page) -> int | None:
    outer = list(page.outline.ancestors(control.node))
    if control.role == "option":
        return next((node.id for node in outer if node.attr("aria-multiselectable") == "true"), None)
    holders = (node for node in outer if len(page.tree.elements(node.rendered)) > 1)
    return next((node.id for node in holders), None) if "aria-pressed" in control.node.attrs else None


def _among_toggles(names: Sequence[str], page: Page) -> Decision | None:
    """The options of a list that the page draws itself, or a row of buttons that stay pressed."""
    groups = {control: group for control in page.controls if (group := _group_of(control, page)) is not None}
    found = [referents(name, list(groups), page).controls for name in names]
    if any(len(controls) != 1 for controls in found):
        return None
    wanted = {control.label for [control] in found}
    own = {groups[control] for [control] in found}
    return _toggle(own.pop(), wanted, frozenset(), page) if len(own) == 1 else None


def _toggle(group: int, wanted: set[str], clicked: frozenset[str], page: Page) -> Decision:
    """One at a time, since in some lists a click also clears the others."""
    wrong = [c for c in page.controls if _group_of(c, page) == group and _is_on(c) != (c.label in wanted)]
    if not wrong:
        return Decision("" if clicked else "Nothing needed changing")
    control = min(wrong, key=_is_on)
    if control.label in clicked or control.disabled:
        return problem(f"{called(control)} would not {'go off' if _is_on(control) else 'stay on'}.")
    return replace(
        clicking(control, page), then=lambda now: _toggle(group, wanted, clicked | {control.label}, now.page)
    )
