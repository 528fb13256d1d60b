"""Turns an intent and a control into steps, or into a question."""

from dataclasses import replace
from functools import partial

from sayward.commands.answering import choice_tips, set_value
from sayward.commands.choosing import number_options
from sayward.commands.confirming import asking_first
from sayward.commands.decision import Decision, Dialogue, Intent, Mention, Pick, Situation, problem
from sayward.commands.replies import carry_out, ticked
from sayward.commands.risk import is_risky
from sayward.commands.twins import told_apart
from sayward.commands.undoing import undoing
from sayward.grounding.features import place_named
from sayward.grounding.memory import Lesson, mark_of, site_of
from sayward.grounding.target import Found
from sayward.grounding.wording import plain_words
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import called
from sayward.protocol import Step
from sayward_lm.words import match_key


def act_or_ask(intent: Intent, found: Found, situation: Situation, teaches: bool = False) -> Decision:
    said = situation.heard.text
    # Twins, and places in a list, mean something else each time.
    teaches = (teaches or not (found.sure or found.exact)) and place_named(plain_words(said)) is None
    runners_up = [r.control for r in found.ranking[1:3] if r.chance > found.ranking[1].chance / 3]
    rivals = runners_up if found.sure else found.controls
    last = Pick(said, intent, situation.page.view.url, tuple(map(Mention.of, rivals)), teaches=teaches)
    if found.sure:
        decision = settle_on(found.controls[0], last, situation)
        wait = decision.wait if found.exact or decision.wait == "long" else "usual"
        return replace(decision, wait=wait, exact=found.exact, ranking=found.ranking)
    listing = "; ".join(f"{n}, {name}" for n, name in enumerate(told_apart(found.controls, situation.scene), 1))
    return Decision(
        f"Which one? {listing}." if found.controls[1:] else f"Did you mean {called(found.controls[0])}?",
        "question",
        dialogue=Dialogue(numbered=last.rivals, intent=intent),
        last_pick=last,
        ranking=found.ranking,
        wait="usual",
        exact=found.exact,
        secret=bool(intent.value) and any(control.node.secret for control in found.controls),
    )


def settle_on(control: Control, last: Pick, situation: Situation) -> Decision:
    """Operates the chosen control, and notes what it takes to choose another after all."""
    decision = operate(last.intent, control, situation)
    forms, page = situation.scene.forms, situation.page
    undo = (
        back for step in decision.steps if (model := forms.model_of(step.node)) for back in undoing(step, model, page)
    )
    rivals = tuple(rival for rival in last.rivals if rival.node != control.id)
    # A phrase with a value in it is never stored.
    teaches = last.teaches and not last.intent.value
    lesson = Lesson(site_of(page), match_key(last.said), mark_of(control)) if teaches else None
    return replace(decision, last_pick=replace(last, rivals=rivals, undo=tuple(undo)), lesson=lesson)


def operate(intent: Intent, control: Control, situation: Situation) -> Decision:
    page = situation.page
    if control.disabled:
        return replace(problem(f"{called(control)} is disabled."), secret=control.node.secret)
    match intent.verb:
        case "set":
            return set_value(control, intent.value, situation)
        case "check" | "uncheck":
            return _check(control, intent.verb == "check", page)
        case "select" if control.checked is not None:
            return _check(control, True, page)
        case "point" if intent.pointing:
            action, says = intent.pointing
            gesture = Step(action=action, node=control.id, says=f"{says} {called(control)}")
            return asking_first(carry_out(page, gesture), situation)
        case "focus":
            return carry_out(page, Step(action="focus", node=control.id))
    if control.options:
        # A native list's pop-up is out of any extension's reach, so its options are offered here.
        focus = Step(action="focus", node=control.id)
        return replace(carry_out(page, focus), tips=choice_tips(option.text for option in control.options))
    if control.role == "slider":
        # A click would move it.
        return carry_out(page, Step(action="focus", node=control.id))
    if control.is_dropdown and not is_risky(control):
        opening = carry_out(page, Step(action="click", node=control.id))
        return replace(opening, then=partial(number_options, control, page))
    if control.takes_text and intent.verb != "click" and "readonly" not in control.node.attrs:
        return carry_out(page, Step(action="focus", node=control.id))
    return asking_first(carry_out(page, Step(action="click", node=control.id)), situation)


def _check(control: Control, wanted: bool, page: Page) -> Decision:
    if control.checked == wanted:
        return Decision(f"{ticked(control, wanted)} already")
    if control.role == "radio" and not wanted:
        return problem(f"{called(control)} can only be cleared by choosing another option.")
    return carry_out(page, Step(action="check" if wanted else "uncheck", node=control.id))
