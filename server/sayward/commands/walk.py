"""Going through a form field by field."""

from dataclasses import replace

from sayward.commands import acting
from sayward.commands.answering import choice_tips, label_of
from sayward.commands.command import Command, always
from sayward.commands.decision import Decision, Dialogue, FormState, Mention, Situation, Slots, problem
from sayward.commands.replies import carry_out
from sayward.filling.entry import spoken_value
from sayward.filling.forms import submit_button
from sayward.filling.models import FieldModel, is_secret
from sayward.phrasing import brief, called, counted, sentences
from sayward.protocol import Step


def _fillable(models: list[FieldModel]) -> list[FieldModel]:
    return [m for m in models if any(not c.disabled and "readonly" not in c.node.attrs for c in m.field.controls)]


def begin(slots: Slots, situation: Situation) -> Decision | None:
    forms, page = situation.scene.forms, situation.page
    models = _fillable(forms.models)
    if not models:
        return problem("There is no form here.")
    if situation.target and len(forms.on_form(situation.target.field.form)) > 1:
        form = situation.target.field.form
    else:
        seen = [m.field.form for m in models if page.on_screen(m.field.controls[0])] or [m.field.form for m in models]
        form = max(dict.fromkeys(seen), key=lambda number: len(forms.on_form(number)))
    fields = [model for model in models if model.field.form == form] or models
    decision = ask_for(fields[0], FormState())
    opening = f"{counted(len(fields), 'field')}. You can say skip, back or stop."
    return replace(decision, reply=sentences(opening, decision.reply))


def ask_for(model: FieldModel, state: FormState) -> Decision:
    field = model.field
    held = _held(model)
    question = label_of(model) + ", required" * field.required + (f", now {held}" if held else "")
    hint = "Say yes or no." if field.shape == "switch" else "Say any of:" if field.shape == "many" else "Say one of:"
    return Decision(
        question.rstrip("?.") + (f"? {hint}" if model.closed else "?"),
        "question",
        _focusing(model),
        tips=choice_tips(choice.text for choice in field.choices),
        form=replace(state, asking=field.controls[0].id),
    )


def _focusing(model: FieldModel) -> tuple[Step, ...]:
    # A hidden input cannot take the focus, even where its label shows.
    usable = [c for c in model.field.controls if not c.node.hidden and not c.disabled]
    return tuple(Step(action="focus", node=control.id) for control in usable[:1])


def _held(model: FieldModel) -> str:
    field = model.field
    if field.shape == "switch":
        return "checked" if field.controls[0].checked else ""
    if field.choices:
        return ", ".join(c.text for c in field.choices if (c.option.node.checked if c.option else c.control.checked))
    values = [control.value for control in field.controls]
    is_blank = not any(c.value and (not c.options or not c.options[0].node.checked) for c in field.controls)
    return "" if is_blank else "filled in" if is_secret(model) else brief(spoken_value(" ".join(values)), 120)


def next_field(slots: Slots, situation: Situation) -> Decision | None:
    return go_on(situation, skipping=True)


def previous_field(slots: Slots, situation: Situation) -> Decision | None:
    state, current = situation.dialogue.form, situation.target
    if state.asking is None:
        return None
    models = situation.scene.forms.on_form(current.field.form) if current else []
    earlier = _fillable(models[: models.index(current)]) if current else []
    return ask_for(earlier[-1], state) if earlier else problem("There is no field before this one.")


def back(slots: Slots, situation: Situation) -> Decision | None:
    """Leaving the page in the middle of a form would lose the answers."""
    if situation.dialogue.proposed and (last := situation.scene.forms.model_of(situation.dialogue.form.last)):
        return ask_for(last, situation.dialogue.form)
    return previous_field(slots, situation) or acting.back(slots, situation)


def go_on(situation: Situation, skipping: bool = False) -> Decision | None:
    """The next question, or the reading back that ends a walk."""
    state = situation.dialogue.form
    current = situation.scene.forms.model_of(state.asking)
    if current is None:
        return None
    models = situation.scene.forms.on_form(current.field.form)
    # A value for another field, such as a correction, leaves the question open.
    is_settled = skipping or state.last is None or state.asking in state.answered or bool(_held(current))
    ahead = _fillable(models[models.index(current) + is_settled :])
    waiting = [model for model in ahead if skipping or model.field.controls[0].id not in state.answered]
    if waiting:
        return ask_for(waiting[0], state)
    answers = sentences(*(f"{label_of(model)}: {_held(model) or 'empty'}" for model in models))
    finished = replace(state, asking=None, answered=frozenset())
    button = submit_button(models, situation.page)
    if button is None:
        return Decision(sentences("That was the last field", answers), form=finished)
    click = carry_out(situation.page, Step(action="click", node=button.id))
    return Decision(
        sentences(answers, f"Click {called(button)}? Say yes or no."),
        "question",
        # Leaving the last field lets the page check it.
        (Step(action="focus", node=button.id),),
        Dialogue(proposed=click, about=Mention.of(button)),
        form=finished,
    )


COMMANDS = (
    Command(
        "back",
        "[go] (back | backward) [a page]",
        "Return to the previous page, or to the tab that opened this one.",
        ("go back",),
        back,
        "browser",
        tip=always("go back"),
        repeats=True,
    ),
    Command(
        "fill_form",
        "fill [in | out] (this | the) form [in | out] | fill [in | out] form",
        "Go through a form's fields one by one, and hear the answers before submitting.",
        ("fill in this form",),
        begin,
        tip=lambda situation: "fill in this form" if len(situation.scene.forms.models) > 1 else None,
    ),
    Command(
        "next_field",
        "[go to [the]] next field | skip [this | that | it] [one | field]",
        "While going through a form, leave this field as it is.",
        ("next field", "skip"),
        next_field,
    ),
    Command(
        "previous_field",
        "[go to [the]] previous field",
        "While going through a form, return to the field before. So does “back”.",
        ("previous field",),
        previous_field,
    ),
)
