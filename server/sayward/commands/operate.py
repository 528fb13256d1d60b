"""Turns an intent and a control into steps, or into a question."""

from dataclasses import replace

from sayward.commands.decision import Decision, Dialogue, Intent, Mention, Situation, problem
from sayward.commands.replies import brief, called, expected, ticked
from sayward.commands.risk import is_risky
from sayward.grounding.target import Found
from sayward.page.controls import Control, Option
from sayward.page.page import Page
from sayward.protocol import Step
from sayward_lm.words import match_key, terms

_OPTIONS_SHOWN = 12
_SWITCH_WORDS = {"yes": True, "on": True, "true": True, "checked": True}
_SWITCH_WORDS |= {"no": False, "off": False, "false": False, "unchecked": False}


def carry_out(page: Page, *steps: Step) -> Decision:
    return Decision(". ".join(expected(step, page) for step in steps), steps=steps)


def act_or_ask(intent: Intent, found: Found, situation: Situation) -> Decision:
    if found.sure:
        decision = operate(intent, found.controls[0], situation.page)
        return replace(decision, complete=decision.complete and found.exact, exact=found.exact)
    listing = "; ".join(f"{number}, {called(control)}" for number, control in enumerate(found.controls, 1))
    reply = f"Which one? {listing}." if found.controls[1:] else f"Did you mean {called(found.controls[0])}?"
    dialogue = Dialogue(numbered=tuple(map(Mention.of, found.controls)), intent=intent)
    secret = bool(intent.value) and any(control.node.secret for control in found.controls)
    return Decision(reply, "question", dialogue=dialogue, complete=False, exact=found.exact, secret=secret)


def operate(intent: Intent, control: Control, page: Page) -> Decision:
    if control.disabled:
        return replace(problem(f"{called(control)} is disabled."), secret=control.node.secret)
    match intent.verb:
        case "set":
            return replace(_set(control, intent.value, page), complete=False, secret=control.node.secret)
        case "check" | "uncheck":
            return _check(control, intent.verb == "check", page)
        case "select" if control.checked is not None:
            return _check(control, True, page)
        case "focus":
            return carry_out(page, Step(action="focus", node=control.id))
    if control.options:
        # A native list's pop-up is out of any extension's reach, so its options are offered here.
        focus = Step(action="focus", node=control.id)
        return replace(carry_out(page, focus), tips=_option_tips(control))
    if control.takes_text and intent.verb != "click" and "readonly" not in control.node.attrs:
        return carry_out(page, Step(action="focus", node=control.id))
    click = Step(action="click", node=control.id)
    if is_risky(control):
        dialogue = Dialogue(proposed=(click,), about=Mention.of(control))
        return Decision(f"Click {called(control)}? Say yes or no.", "question", dialogue=dialogue)
    return carry_out(page, click)


def _check(control: Control, wanted: bool, page: Page) -> Decision:
    if control.checked == wanted:
        return Decision(f"{ticked(control, wanted)} already")
    if control.role == "radio" and not wanted:
        return problem(f"{called(control)} can only be cleared by choosing another option.")
    return carry_out(page, Step(action="check" if wanted else "uncheck", node=control.id))


def _set(control: Control, value: str, page: Page) -> Decision:
    if control.checked is not None:
        wanted = _SWITCH_WORDS.get(match_key(value))
        if wanted is None:
            return problem(f"{called(control)} can be set to yes or no.")
        return _check(control, wanted, page)
    if control.node.tag == "select":
        options = matching_options(control, value)
        if len(options) == 1:
            return choose(control, options[0], page)
        count = "several options like" if options else "no option"
        return replace(problem(f"{called(control)} has {count} “{brief(value)}”."), tips=_option_tips(control))
    return fill(control, value, None, page)


def fill(control: Control, value: str, insert: str | None, page: Page) -> Decision:
    if "readonly" in control.node.attrs:
        return problem(f"{called(control)} is read-only.")
    limit = control.node.attr("maxlength")
    if limit.isdecimal() and len(value) > int(limit):
        return problem(f"{called(control)} holds at most {limit} characters, and that is {len(value)}.")
    return carry_out(page, Step(action="fill", node=control.id, value=value, insert=insert))


def choose(menu: Control, option: Option, page: Page) -> Decision:
    return carry_out(page, Step(action="select", node=menu.id, value=option.text, option=option.node.id))


def matching_options(menu: Control, phrase: str, whole_only: bool = False) -> list[Option]:
    key, wanted = match_key(phrase), set(terms(phrase))
    if not key:
        return []
    whole = [option for option in menu.options if match_key(option.text) == key]
    return whole[:1] if whole or whole_only else [o for o in menu.options if wanted <= set(terms(o.text))]


def _option_tips(menu: Control) -> tuple[str, ...]:
    texts = [brief(option.text, 30) for option in menu.options if option.text]
    more = [f"and {len(texts) - _OPTIONS_SHOWN} more"] if len(texts) > _OPTIONS_SHOWN else []
    return (*texts[:_OPTIONS_SHOWN], *more)
