"""Turns an intent and a control into steps, or into a question."""

from dataclasses import replace

from sayward.commands.answering import choice_tips, set_value
from sayward.commands.decision import Decision, Dialogue, Intent, Mention, Situation, problem
from sayward.commands.replies import called, carry_out, ticked
from sayward.commands.risk import is_risky
from sayward.grounding.target import Found
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.protocol import Step


def act_or_ask(intent: Intent, found: Found, situation: Situation) -> Decision:
    if found.sure:
        decision = operate(intent, found.controls[0], situation)
        return replace(
            decision, wait=decision.wait if found.exact or decision.wait == "long" else "usual", exact=found.exact
        )
    listing = "; ".join(f"{number}, {called(control)}" for number, control in enumerate(found.controls, 1))
    reply = f"Which one? {listing}." if found.controls[1:] else f"Did you mean {called(found.controls[0])}?"
    dialogue = Dialogue(numbered=tuple(map(Mention.of, found.controls)), intent=intent)
    secret = bool(intent.value) and any(control.node.secret for control in found.controls)
    return Decision(reply, "question", dialogue=dialogue, wait="usual", exact=found.exact, secret=secret)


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
        case "focus":
            return carry_out(page, Step(action="focus", node=control.id))
    if control.options:
        # A native list's pop-up is out of any extension's reach, so its options are offered here.
        focus = Step(action="focus", node=control.id)
        return replace(carry_out(page, focus), tips=choice_tips(option.text for option in control.options))
    if control.takes_text and intent.verb != "click" and "readonly" not in control.node.attrs:
        return carry_out(page, Step(action="focus", node=control.id))
    click = Step(action="click", node=control.id)
    if is_risky(control):
        dialogue = Dialogue(proposed=carry_out(page, click), about=Mention.of(control))
        return Decision(f"Click {called(control)}? Say yes or no.", "question", dialogue=dialogue)
    return carry_out(page, click)


def _check(control: Control, wanted: bool, page: Page) -> Decision:
    if control.checked == wanted:
        return Decision(f"{ticked(control, wanted)} already")
    if control.role == "radio" and not wanted:
        return problem(f"{called(control)} can only be cleared by choosing another option.")
    return carry_out(page, Step(action="check" if wanted else "uncheck", node=control.id))
