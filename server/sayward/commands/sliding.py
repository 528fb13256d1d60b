"""Sliders that do not tell their value. A trial step shows which number on the page is theirs."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import partial

from sayward.commands.decision import Decision, Situation, problem
from sayward.filling.entry import as_decimal
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import called
from sayward.protocol import Step
from sayward_lm.words import match_key

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_MOST_PRESSES = 200
_KEYS = {1: "ArrowRight", -1: "ArrowLeft"}


def slide_to(slider: Control, words: str, situation: Situation) -> Decision:
    written = _NUMBER.search(words.replace("minus ", "-"))
    wanted = as_decimal(written[0] if written else match_key(words))
    if wanted is None:
        return problem(f"{called(slider)} takes only a number.")
    return _try(slider, wanted, 1, situation)


def _presses(slider: Control, way: int, count: int) -> tuple[Step, ...]:
    says = f"Moved {called(slider)}"
    return (
        Step(action="focus", node=slider.id, says=says),
        *[Step(action="press", value=_KEYS[way], says=says)] * count,
    )


def _try(slider: Control, wanted: Decimal, way: int, situation: Situation) -> Decision:
    return Decision("", steps=_presses(slider, way, 1), then=partial(_gauge, slider, wanted, way, situation.page))


def _gauge(slider: Control, wanted: Decimal, way: int, before: Page, now: Situation) -> Decision:
    old, new = _numbers(before), _numbers(now.page)
    near = [slider.node, *now.page.outline.ancestors(slider.node)]
    inside = (node.id for holder in near for node, _ in now.page.tree.walk(holder.id))
    readout = next((n for n in inside if n in old and n in new and old[n] != new[n]), None)
    if readout is None:
        unknown = problem(f"{called(slider)} does not tell its value. Focus it and press an arrow key.")
        return _try(slider, wanted, -1, now) if way == 1 else unknown
    count = round((wanted - new[readout]) / ((new[readout] - old[readout]) * way))
    if not 0 < abs(count) <= _MOST_PRESSES:
        return _read_back(slider, wanted, readout, now)
    steps = _presses(slider, 1 if count > 0 else -1, abs(count))
    return Decision("", steps=steps, then=partial(_read_back, slider, wanted, readout))


def _read_back(slider: Control, wanted: Decimal, readout: int, now: Situation) -> Decision:
    value = _numbers(now.page).get(readout)
    told = Decision(f"{called(slider)}: {value}")
    return told if value == wanted else replace(problem(f"It would not go to {wanted}. {told.reply}"), exact=True)


def _numbers(page: Page) -> dict[int, Decimal]:
    """The first number in each element's own words."""
    texts = (
        (node.id, " ".join([*(child for child in node.children if isinstance(child, str)), node.value or ""]))
        for node in page.outline.order
        if not node.hidden
    )
    return {node_id: Decimal(found[0]) for node_id, text in texts if (found := _NUMBER.search(text))}
