"""Notes how to put back what a decision changes in a form."""

from dataclasses import replace

from sayward.commands.decision import Decision, Situation
from sayward.filling.models import FieldModel
from sayward.page.page import Page
from sayward.protocol import Step
from sayward.secret_signs import MASKED_CARD


def remembered(decision: Decision, situation: Situation) -> Decision:
    """Notes which fields the decision fills, and how to put them back."""
    forms, state = situation.scene.forms, situation.dialogue.form
    filled = [model for step in decision.steps if (model := forms.model_of(step.node))]
    if not filled:
        return decision
    firsts = [model.field.controls[0].id for model in filled]
    undo = [
        back
        for step, model in zip(decision.steps, filled, strict=True)
        for back in undoing(step, model, situation.page)
    ]
    return replace(
        decision, form=replace(state, last=firsts[-1], undo=tuple(undo), answered=state.answered | set(firsts))
    )


def undoing(step: Step, model: FieldModel, page: Page) -> list[Step]:
    control = page.control(step.node)
    if control is None or (control.node.secret and control.value) or MASKED_CARD.search(control.value):
        return []
    if step.action == "focus":
        return []
    if step.action == "type_keys" and control.role == "spinbutton":
        # An empty section of a date shows letters.
        return [Step(action="type_keys", node=control.id, value=control.value if control.value.isdecimal() else "")]
    if step.action in ("fill", "type_keys"):
        return [Step(action=step.action, node=control.id, value=control.value)]
    if step.action == "select":
        before = [option for option in control.options if option.node.checked][:1]
        return [Step(action="select", node=control.id, value=option.text, option=option.node.id) for option in before]
    if control.role == "radio":
        return [Step(action="check", node=radio.id) for radio in model.field.controls if radio.checked]
    return [] if control.checked is None else [Step(action="check" if control.checked else "uncheck", node=control.id)]
