"""Presses, ticks or focuses a control that a part has come down to, or asks which."""

from collections.abc import Sequence
from dataclasses import replace

from sayward.commands import finding
from sayward.commands.decision import Decision, Intent, Situation
from sayward.commands.operate import act_or_ask, operate
from sayward.commands.pursuit.progress import Progress
from sayward.commands.replies import carry_out
from sayward.grounding.target import MAX_CHOICES, Found, Suits
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.phrasing import called
from sayward.planning.instruction import Part
from sayward.planning.lists import is_inside
from sayward.planning.quoting import unsealed
from sayward.planning.verbs import TICKS
from sayward.protocol import Step

_INTENTS = {
    "check": Intent("check"),
    "uncheck": Intent("uncheck"),
    "select": Intent("select"),
    "focus": Intent("focus"),
}
_LEAST_ALIKE, _LEAST_LEAD = 0.35, 0.03


def suits_for(part: Part) -> Suits:
    return lambda control: part.verb not in TICKS or control.checked is not None


def suited(part: Part, page: Page) -> list[Control]:
    return list(filter(suits_for(part), page.controls))


def clicking(control: Control, page: Page) -> Decision:
    return carry_out(page, Step(action="click", node=control.id))


def as_guess(decision: Decision) -> Decision:
    """For a lone command, the command table's own decision comes before a guess."""
    return replace(decision, exact=False)


def is_open(control: Control) -> bool:
    is_shown_tab = control.role == "tab" and control.node.attr("aria-selected") == "true"
    return is_shown_tab or control.node.attr("aria-expanded") == "true"


def nearest(anchor: Node, controls: Sequence[Control], page: Page) -> list[Control]:
    """Those that share the smallest part of the page with the anchor."""
    holders = (anchor, *page.outline.ancestors(anchor))
    return next(filter(None, ([c for c in controls if is_inside(c.node, holder, page)] for holder in holders)), [])


def use_one_of(controls: Sequence[Control], part: Part, progress: Progress, situation: Situation) -> Decision:
    """Of twins, the one that the last step brought up, or that goes with the field just filled."""
    page, new = situation.page, list(filter(progress.is_new, controls))
    if len(new) == 1:
        controls = new
    elif controls[1:] and progress.used in progress.filled and (last := page.control(progress.used)):
        controls = nearest(last.node, controls, page)
    control, intent = controls[0], _INTENTS.get(part.verb, Intent("click"))
    if controls[1:]:
        return act_or_ask(intent, Found(tuple(controls[:MAX_CHOICES]), exact=True), situation)
    if part.verb in ("open", "expand") and is_open(control):
        return Decision(f"{called(control)} is open already")
    if part.said in ("click", "click on", "toggle") or control.checked is None or part.verb in _INTENTS:
        return operate(intent, control, situation)
    return operate(Intent("check"), control, situation)


def closest_in_meaning(words: str, controls: Sequence[Control], situation: Situation) -> Control | None:
    if not controls:
        return None
    meaning, *labels = situation.scene.grounder.embed([words, *(control.label for control in controls)])
    ranked = sorted(((float(meaning @ label), at) for at, label in enumerate(labels)), reverse=True)
    lead = ranked[0][0] - ranked[1][0] if ranked[1:] else 1
    return controls[ranked[0][1]] if ranked[0][0] >= _LEAST_ALIKE and lead >= _LEAST_LEAD else None


def by_meaning(part: Part, progress: Progress, situation: Situation) -> Decision | None:
    """What the grounding model makes of the part, as if it had been said alone."""
    alone = replace(situation, heard=replace(situation.heard, text=part.text, alternatives=()))
    found = finding.find(unsealed(part.words), alone, suits_for(part))
    if not found.controls:
        return None
    # The rest of the plan would go on from a box that was ticked wrongly.
    is_a_stretch = found.controls[0].checked is not None and not closest_in_meaning(
        unsealed(part.words), found.controls[:1], alone
    )
    if found.sure and not is_a_stretch:
        return use_one_of(found.controls, part, progress, alone)
    return act_or_ask(_INTENTS.get(part.verb, Intent("click")), replace(found, sure=False), alone)
