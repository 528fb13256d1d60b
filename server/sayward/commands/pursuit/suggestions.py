"""The suggestions that a page offers for typed text, chosen by their spelling."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sayward.commands.choosing import MOST_WAITS, after_a_moment
from sayward.commands.decision import Decision, Intent, Situation, problem
from sayward.commands.operate import act_or_ask, operate
from sayward.grounding.target import MAX_CHOICES, Found
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import called
from sayward.planning.quoting import QUOTED, is_quotation, unsealed
from sayward_lm.words import match_key, terms

_SPELLED_LIKE = re.compile(
    rf"\b(?:(?P<start>start|begin)|(?P<end>end|finish)|(?P<middle>contain))(?:e?s|n?ing)?(?: with| in)? ({QUOTED}|\w+)",
    re.I,
)
_HINTS_AT_A_LIST = re.compile(r"autocomplete|typeahead|suggest", re.I)


def spelling_in(words: str) -> dict[str, str]:
    """The letters for "start", "middle" and "end", of those that are given."""
    found = () if is_quotation(words) else _SPELLED_LIKE.finditer(words)
    return {how: unsealed(match[4]) for match in found for how, said in match.groupdict().items() if said}


def _is_spelled(control: Control, spelling: dict[str, str]) -> bool:
    start, middle, end = (spelling.get(how, "").lower() for how in ("start", "middle", "end"))
    label = control.label.lower()
    return not control.is_field and label.startswith(start) and middle in label and label.endswith(end)


def by_spelling(words: str, controls: Sequence[Control], situation: Situation) -> Decision | None:
    spelling = spelling_in(words)
    fitting = [control for control in controls if spelling and _is_spelled(control, spelling)]
    if not fitting:
        return None
    is_sure = len(fitting) == 1 or bool(re.match(r"(an?|any|one|something) ", words, re.I))
    return act_or_ask(Intent("click"), Found(tuple(fitting[:MAX_CHOICES]), sure=is_sure, exact=True), situation)


def may_suggest(field: Control) -> bool:
    """Without ARIA to say so."""
    return not field.suggests and bool(_HINTS_AT_A_LIST.search(field.node.attr("class")))


def _offered(before: Page, now: Situation) -> list[Control]:
    new = [control for control in now.page.controls if not before.control(control.id) and control.label]
    return list({control.label: control for control in new if not control.is_field}.values())


def once_suggested(typing: Decision, field: Control, words: str, before: Page, takes: bool) -> Decision:
    """Waits for the list, and with `takes`, picks the entry that the words mean."""
    return replace(typing, then=partial(_look, field, words, before, takes)) if typing.steps else typing


def _look(field: Control, words: str, before: Page, takes: bool, now: Situation, waits: int = 0) -> Decision:
    offered, spelling = _offered(before, now), spelling_in(words)
    if not offered and waits < MOST_WAITS:
        return after_a_moment(partial(_look, field, words, before, takes, waits=waits + 1))
    if spelling:
        fitting = [control for control in offered if _is_spelled(control, spelling)]
        return (
            operate(Intent("click"), fitting[0], now)
            if fitting
            else problem(f"{called(field)} suggests nothing that fits.")
        )
    same = [control for control in offered if match_key(control.label) == match_key(unsealed(words))]
    fitting = same or [control for control in offered if set(terms(unsealed(words))) <= set(terms(control.label))]
    if not takes or not fitting:
        return Decision("")
    return act_or_ask(Intent("click"), Found(tuple(fitting[:MAX_CHOICES]), sure=len(fitting) == 1, exact=True), now)
