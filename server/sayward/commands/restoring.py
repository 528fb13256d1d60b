"""Puts back what fields held. A widget with a pop-up is put back through its pop-up."""

from dataclasses import replace
from functools import partial

from sayward.commands.answering import takes_suggestion
from sayward.commands.calendars import pick_again
from sayward.commands.chaining import followed_by
from sayward.commands.choosing import choose_again, take_suggestion
from sayward.commands.decision import Decision, Situation, Slots, problem
from sayward.commands.replies import carry_out
from sayward.page.controls import Control
from sayward.phrasing import called, sentences
from sayward.protocol import Step


def undo(slots: Slots, situation: Situation) -> Decision | None:
    state, page = situation.dialogue.form, situation.page
    steps = [(control, step) for step in reversed(state.undo) if (control := page.control(step.node))]
    if not steps:
        return problem("There is no filled field that Sayward can put back.")
    asking = None if state.asking is None else state.last
    form = replace(state, last=None, undo=(), asking=asking, answered=state.answered - {state.last})
    popups = [step for control, step in steps if _needs_popup(control, step, situation)]
    plain = [step for _, step in steps if step not in popups]
    popups = [step for control, step in steps if step in popups and control.value != step.value]
    if not (plain or popups):
        return replace(problem(f"{called(steps[0][0])} is as it was."), form=form)
    decision = replace(carry_out(page, *plain), form=form)
    if not popups:
        return replace(decision, reply=sentences("Undone", decision.reply))
    if not decision.steps:
        decision = _through_popup(popups.pop(0), situation)
    for step in popups:
        decision = followed_by(decision, partial(_through_popup, step))
    # A pop-up may refuse, so this is said last.
    return followed_by(decision, lambda _: Decision("Undone", form=form))


def _needs_popup(control: Control, step: Step, situation: Situation) -> bool:
    model = situation.scene.forms.model_of(control.id)
    is_picked = control.is_dropdown or "readonly" in control.node.attrs
    return step.action == "fill" and (is_picked or bool(step.value and model and takes_suggestion(model)))


def _through_popup(step: Step, now: Situation) -> Decision:
    control, old = now.page.control(step.node), step.value or ""
    if control is None:
        return problem("A field that was filled is no longer on the page.")
    if control.suggests and not control.is_dropdown:
        return replace(carry_out(now.page, step), then=partial(take_suggestion, control, old, now.page))
    if not old.strip("\u200b "):
        return replace(
            problem(f"{called(control)} was empty, and Sayward cannot empty it. Choose another value."), exact=True
        )
    model = now.scene.forms.model_of(control.id)
    is_calendar = control.takes_text and (not control.is_dropdown or (model and model.grammar == "date.gram"))
    return pick_again(control, old, now) if is_calendar else choose_again(control, old, now)
