"""Counts that have no field: a number between a minus button and a plus button."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from itertools import islice

from sayward.commands.decision import Decision, Situation, problem
from sayward.filling.entry import as_decimal
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.lists import controls_in
from sayward.protocol import Step
from sayward_lm.words import match_key

_MORE = re.compile(r"\+$|(increase|increment|plus)\b", re.I)
_LESS = re.compile(r"[-−–]$|(decrease|decrement|minus)\b", re.I)
_MOST_CLICKS = 25


@dataclass(frozen=True)
class Stepper:
    label: str
    less: Control
    more: Control
    value: Decimal


def steppers(page: Page) -> list[Stepper]:
    return [stepper for more in page.controls if _is(_MORE, more) and (stepper := _stepper_of(more, page))]


def _is(sign: re.Pattern[str], control: Control) -> bool:
    return bool(sign.match(control.text) or sign.match(control.label))


def _stepper_of(more: Control, page: Page) -> Stepper | None:
    for holder in islice(page.outline.ancestors(more.node), 3):
        others = [control for control in controls_in(holder, page) if control is not more]
        text = page.outline.text(holder, lambda node: " " if page.control(node.id) else None)
        numbers, label = re.findall(r"(?<!\S)\d+(?!\S)", text), " ".join(re.findall(r"[^\W\d]+", text))
        if len(others) == 1 == len(numbers) and label and _is(_LESS, others[0]):
            return Stepper(label, others[0], more, Decimal(numbers[0]))
    return None


def relative_to(held: Decimal, words: str) -> Decimal | None:
    """For "two more" and "3 less"."""
    found = re.fullmatch(r"(\w+) (?:(more)|less|fewer)", words, re.I)
    change = as_decimal(match_key(found[1])) if found else None
    return None if found is None or change is None else held + change if found[2] else held - change


def step_to(stepper: Stepper, words: str) -> Decision:
    wanted = relative_to(stepper.value, words)
    wanted = as_decimal(match_key(words)) if wanted is None else wanted
    if wanted is None:
        return problem(f"{stepper.label} takes only a number.")
    if abs(wanted - stepper.value) > _MOST_CLICKS:
        return problem(f"That would take over {_MOST_CLICKS} clicks, so {stepper.label} is unchanged.")
    return _click(stepper, wanted)


def _click(stepper: Stepper, wanted: Decimal) -> Decision:
    if stepper.value == wanted:
        return Decision(f"{stepper.label}: {wanted}")
    button = stepper.more if wanted > stepper.value else stepper.less
    return Decision("", steps=(Step(action="click", node=button.id),), then=partial(_read_back, stepper, wanted))


def _read_back(before: Stepper, wanted: Decimal, now: Situation) -> Decision:
    found = steppers(now.page)
    same = [s for s in found if s.more.id == before.more.id] or [s for s in found if s.label == before.label]
    if len(same) == 1 and abs(wanted - same[0].value) < abs(wanted - before.value):
        return _click(same[0], wanted)
    return replace(problem(f"{before.label} would not go to {wanted}."), exact=True)
