"""Commands that put values into fields."""

import re
from dataclasses import replace
from itertools import groupby

from sayward.commands.answering import context_of, fill_in, give_value, not_a_value
from sayward.commands.command import Command, naming
from sayward.commands.decision import Decision, Intent, Situation, Slots, problem
from sayward.commands.finding import DO_NOT, PLAINLY_A_COMMAND, describe, is_dictating
from sayward.commands.operate import act_or_ask
from sayward.commands.prose import only_begins_like_a_command
from sayward.commands.taking_back import undo
from sayward.commands.unseen_editor import type_unseen
from sayward.commands.writing import dictate, last_phrase
from sayward.dictation.draft import Draft
from sayward.filling.cues import without_lead_in
from sayward.filling.interpret import interpret
from sayward.filling.models import FieldModel, is_secret
from sayward.filling.names import is_double_first_name, shared_name
from sayward.filling.sentence import Sentence
from sayward.grounding.target import by_meaning, by_name
from sayward.phrasing import brief
from sayward.secret_signs import names_a_secret
from sayward.speech.expectation import Alternative, Heard
from sayward_lm.words import match_key

_PHRASE = re.compile(r"(\S+\s+){2}\S|(the|my)\s", re.I)
_MOST_FORMS = 5


def set_field(slots: Slots, situation: Situation) -> Decision | None:
    scene, phrase = situation.scene, slots["field"]
    # "Enter your name in the first box" gives no name.
    if re.match(r"(my|your)\b", slots["value"], re.I) and not PLAINLY_A_COMMAND.match(situation.heard.text):
        return None
    found = by_name(phrase, scene.page, scene.field_index, lambda _: True)
    if not found.controls and not is_dictating(situation):
        found = by_name(phrase, scene.page, scene.field_index, lambda _: True, whole=False)
        fields = [control for model in scene.forms.models for control in model.field.controls]
        found = found if found.controls else by_meaning(Heard(f"{phrase} field"), scene.grounder, fields)
    controls = tuple(dict.fromkeys(filter(None, (scene.page.control(c.id) for c in found.controls))))
    if not controls:
        unknown = problem(f"No field here is called “{brief(slots['field'])}”.")
        is_final = bool(PLAINLY_A_COMMAND.match(situation.heard.text))
        return replace(unknown, final=is_final, secret=names_a_secret(slots["field"]))
    model = scene.forms.model_of(controls[0].id)
    if model and model.field.shape == "split" and set(controls) <= set(model.field.controls):
        controls = controls[:1]
    if model and re.search(r"(,|\band)\s.*\bto\b", slots["value"]):
        sentence = _read(model, situation)
        if sentence.cued > 1 and not sentence.unused:
            return fill_in(sentence.answers, situation)
    # "Put it in the message" must not wipe the message.
    if is_dictating(situation) and any(control.is_multiline and control.value for control in controls):
        return None
    found = replace(found, controls=controls, sure=found.sure or (found.exact and len(controls) == 1))
    return act_or_ask(Intent("set", slots["value"]), found, situation)


def type_into(slots: Slots, situation: Situation) -> Decision | None:
    """In a message, "type see you in town" is all text, even beside a field called Town."""
    focused = situation.page.focused
    decision = set_field(slots, situation)
    if focused and focused.takes_text and (focused.is_multiline or not (decision and decision.exact)):
        return None
    return decision


def type_text(slots: Slots, situation: Situation) -> Decision | None:
    control, model = situation.page.focused, situation.target
    if control is None or not control.takes_text:
        if unseen := type_unseen(slots["text"], situation, literal=True):
            return unseen
        if re.match(r"(in|into|my|your|a|the)\b", slots["text"], re.I):
            return None
        return problem("No text field has the focus. Say “focus” and the field's name first.")
    needs_form = control.node.input_type in ("date", "month", "time", "number", "range")
    if model and (needs_form or (model.grammar and not control.value)):
        decision = give_value(model, control, [Alternative(slots["text"], 0.0, True)], situation)
        if needs_form or (decision and (decision.tone == "done" or model.type == "cc-exp")):
            return decision or not_a_value(model)
    return dictate(control, slots["text"], situation, literal=True)


def is_value_not_name(situation: Situation) -> bool:
    """Whether words that may also name a control belong in the field in hand."""
    model = situation.target
    if model is None or situation.dialogue.numbered:
        return False
    if not situation.scene.index.named(situation.heard.text) or model.field.controls[0].is_multiline:
        return True
    meanings = interpret(model, situation.heard.text, context_of(situation))
    return any(not (meaning.free or meaning.refusal or meaning.doubtful) for meaning in meanings)


def answer(slots: Slots, situation: Situation) -> Decision | None:
    page, heard = situation.page, situation.heard
    model = situation.target
    dialogue = situation.dialogue
    if (
        dialogue.dictation.mode == "dictation"
        and page.focused
        and page.focused.takes_text
        and not (model and model.grammar)
    ):
        return dictate(page.focused, heard.text, situation)
    if dialogue.dictation.mode == "dictation" and (unseen := type_unseen(heard.text, situation)):
        return unseen
    # With a list in the caption, words are for the text only while they would replace a selection.
    is_choosing = (
        dialogue.numbered or dialogue.grid or (dialogue.offers and not (page.view.caret and page.view.caret[1]))
    )
    if is_choosing or (PLAINLY_A_COMMAND.match(heard.text) and not only_begins_like_a_command(situation)):
        return None
    if model is None:
        # A form's button may hold the focus. Then only a sentence that says which fields it means will do.
        near = situation.scene.forms.before(page.focused) if page.focused else None
        sentence = _read(near, situation) if near else Sentence()
        fitting = sentence if sentence.cued and not sentence.unused else _for_a_form_in_sight(situation)
        return fill_in(fitting.answers, situation) if fitting else None
    control = model.field.controls[0]
    is_adding = situation.dialogue.form.last == control.id and model.type in ("other", "comment") and not model.values
    if control.is_multiline or (is_adding and control.takes_text and not model.grammar):
        return dictate(control, heard.text, situation)
    # The focus stays behind when the page is scrolled on to another form.
    fitting = None if page.on_screen(control) else _for_a_form_in_sight(situation)
    if fitting and fitting.answers[0][0].field.form != model.field.form:
        return fill_in(fitting.answers, situation)

    readings = heard.alternatives or (Alternative(heard.text, 0.0, True),)
    readings = tuple(replace(reading, text=without_lead_in(reading.text, model)) for reading in readings)
    part = page.focused if page.focused in model.field.controls else None
    alone = give_value(model, part, readings, situation)
    if alone and alone.tone == "done" and not _is_free_text(model, situation):
        return alone
    sentence = _read(model, situation)
    count, unused = len(sentence.answers), len(sentence.unused)
    if alone and alone.tone == "done":
        # Free text gives way only to a sentence that is clearly about the form.
        is_clear = model.type != "search" or sentence.cued > 1
        if not (is_clear and unused < max(count, 1) and (sentence.cued or count > 1)):
            # "Log me in" is no user name, though it could be a subject line.
            is_request = _PHRASE.match(heard.text) and model.type not in ("other", "comment")
            described = describe(slots, situation) if is_request else None
            return described or _full_name(model, without_lead_in(heard.text, model), situation) or alone
    if alone and alone.tone == "question" and not sentence.cued and (unused or model.grammar):
        return alone
    note = f"Not used: “{brief(' '.join(sentence.unused))}”." if unused and not is_secret(model) else ""
    # A value that the field in hand refuses must not slip into another that nobody named.
    is_for_this_field = alone and count == 1 and (sentence.answers[0][0] is model or alone.tone == "problem")
    if count and unused < count and not (is_for_this_field and not sentence.cued):
        return fill_in(sentence.answers, situation, note)
    if count > 1 and unused <= count + 1:
        return fill_in(sentence.answers, situation, note, ask=True)
    return alone or not_a_value(model)


def _for_a_form_in_sight(situation: Situation) -> Sentence | None:
    """For a form without the focus, a sentence must name several fields, and fit just one form."""
    if DO_NOT.match(situation.heard.text):
        return None
    in_sight = (model for model in situation.scene.forms.models if situation.page.on_screen(model.field.controls[0]))
    forms = [list(models) for _, models in groupby(in_sight, lambda model: model.field.form)]
    read = (_read(models[0], situation) for models in forms[:_MOST_FORMS] if models[1:])
    fitting = [sentence for sentence in read if sentence.cued > 1 and not sentence.unused]
    return fitting[0] if len(fitting) == 1 else None


def _full_name(model: FieldModel, text: str, situation: Situation, corrects: bool = False) -> Decision | None:
    """A first-name box passes a surname on, unless the last-name box already holds another."""
    context, form = context_of(situation), situation.scene.forms.on_form(model.field.form)
    name = next((meaning.value for meaning in interpret(model, text, context) if meaning.free), "")
    answers = () if is_double_first_name(name) else shared_name(model, form, name, context)
    others = ((box.field.controls[0].value, meaning.value) for box, meaning in answers[1:])
    overwrites = any(old and match_key(old) != match_key(value) for old, value in others)
    return fill_in(answers, situation) if answers and (corrects or not overwrites) else None


def _is_free_text(model: FieldModel, situation: Situation) -> bool:
    text = without_lead_in(situation.heard.text, model)
    return any(meaning.free for meaning in interpret(model, text, context_of(situation)))


def _read(model: FieldModel, situation: Situation) -> Sentence:
    """The reading that the form makes most of."""
    reader, heard = situation.scene.forms.reader(model.field.form), situation.heard
    best = Sentence()
    texts: dict[str, str] = {}
    for text in (heard.text, *(alternative.text for alternative in heard.alternatives[:3])):
        texts.setdefault(match_key(text), text)
    for text in texts.values():
        sentence = reader.read(text, model, context_of(situation))
        is_clean = not sentence.unused and not any(m.refusal or m.doubtful or m.free for _, m in sentence.answers)
        if sentence.answers and is_clean:
            return sentence if len(sentence.answers) >= len(best.answers) else best
        best = best if best.answers else sentence
    return best


def correct(slots: Slots, situation: Situation) -> Decision | None:
    state, focused = situation.dialogue.form, situation.page.focused
    # In a message, "I meant to call you" is a sentence. Only "no, I said" corrects.
    if focused and focused.is_multiline and is_dictating(situation) and not situation.dialogue.proposed:
        return None
    question = situation.dialogue.about if situation.dialogue.proposed else None
    model = situation.scene.forms.model_of(question.node if question else state.last)
    if model is None:
        return problem("Nothing has been filled in that could be corrected.")
    control = model.field.controls[0]
    if control.is_multiline:
        draft = Draft.of(control, situation.page)
        span = last_phrase(draft, situation)
        if span and len(draft[span].split()) > 2 * len(slots["value"].split()) + 1:
            return problem(f"In place of which words? Say “replace … with {brief(slots['value'].rstrip('.'))}”.")
        return dictate(control, slots["value"], situation, over=span) if span else None
    # After "John Smith" went into two boxes, so does "no, I said Joan Smith".
    first = situation.scene.forms.model_of(state.undo[0].node) if state.undo and not question else None
    decision = (
        (_full_name(first, slots["value"], situation, corrects=True) if first and model.type == "family-name" else None)
        or give_value(model, None, [Alternative(slots["value"], 0.0, True)], situation)
        or not_a_value(model)
    )
    if question or decision.form is None:
        return decision
    # A checkbox ticked by mistake is cleared, and "undo" still leads to what was there at first.
    mistaken = [step for step in state.undo if model.field.shape == "many" and step.action == "uncheck"]
    steps = (*(step for step in mistaken if situation.scene.forms.model_of(step.node) is model), *decision.steps)
    return replace(
        decision, steps=steps, form=replace(decision.form, undo=state.undo), advances=state.asking is not None
    )


COMMANDS = (
    Command(
        "correct",
        "[no | sorry] i (said | meant) $value",
        "Replace the value that was just filled in.",
        ("no, I said Austin",),
        correct,
    ),
    Command(
        "undo",
        "undo [that] | scratch that",
        "Take back the last action: a value, a tick, a followed link, a closed tab, a zoom or a scroll.",
        ("undo that",),
        undo,
        "browser",
    ),
    Command(
        "set",
        "(set | change) $field to $value | fill [in] $field with $value | (enter | put) $value (in | into) $field",
        "Replace a field's value.",
        ("set town to Maple Falls",),
        set_field,
        tip=naming("set {} to …", lambda control: control.takes_value),
    ),
    Command(
        "type_into",
        "type $value (in | into) $field",
        "The same as “set”, unless a text area has the focus.",
        ("type Maple Falls into town",),
        type_into,
    ),
    Command(
        "type",
        "(type | dictate) $text",
        "Add words at the caret of the focused field.",
        ("type see you on Friday",),
        type_text,
        tip=lambda situation: "type …" if situation.page.focused and situation.page.focused.takes_text else None,
    ),
)
