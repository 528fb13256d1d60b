"""Turns values into a decision: fill them in, ask about them, or refuse them with a reason."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from sayward.commands.calendars import pick_day
from sayward.commands.chaining import followed_by
from sayward.commands.choosing import choose, take_suggestion
from sayward.commands.decision import Decision, Dialogue, Mention, Situation, problem
from sayward.commands.sliding import slide_to
from sayward.commands.undoing import remembered
from sayward.filling.candidates import Answer
from sayward.filling.dates import as_day
from sayward.filling.entry import spoken_value
from sayward.filling.forms import part_model
from sayward.filling.interpret import interpret, rule_of
from sayward.filling.meaning import Context, Meaning
from sayward.filling.models import YES_OR_NO, FieldModel, is_secret
from sayward.filling.sentence import SentenceReader
from sayward.filling.texts import free_text, without_full_stop
from sayward.filling.write import needs_calendar, write
from sayward.page.controls import Control
from sayward.phrasing import brief, called, sentences
from sayward.speech.expectation import Alternative

# In log probability. A value this far behind the likeliest words of any kind is asked about.
SURE_WITHIN = 4.0
# So is one that leads another value by less than this.
_TOO_CLOSE = 0.05
# An impossible value that leads every possible one by this much was really said.
_PLAINLY_IMPOSSIBLE = 2.5
# A listed or spelled value beats words taken as they are by this much.
_MODELLED_BONUS = 1.5
_CHOICES_SHOWN = 12
# Longer remarks must not open a closed list just because it has the focus.
_MOST_OPTION_WORDS = 4
_WANTED = {
    "date.gram": "a date",
    "date.gram#month_and_year": "a month and a year",
    "time.gram": "a time",
    "number.gram": "a number",
    "money.gram": "an amount",
    "phone.gram": "a phone number",
    "postcode.gram": "digits or letters",
    "card.gram": "digits",
    "spelling.gram": "letters or digits, one at a time",
    "email.gram": "an email address",
    "url.gram": "a web address",
}


def label_of(model: FieldModel) -> str:
    return brief(model.field.label) or called(model.field.controls[0])


def context_of(situation: Situation) -> Context:
    return Context(situation.page, situation.today)


def choice_tips(texts: Iterable[str]) -> tuple[str, ...]:
    shown = [brief(text, 30) for text in texts if text]
    more = [f"and {len(shown) - _CHOICES_SHOWN} more"] if len(shown) > _CHOICES_SHOWN else []
    return (*shown[:_CHOICES_SHOWN], *more)


def set_value(control: Control, text: str, situation: Situation) -> Decision:
    model = situation.scene.forms.model_of(control.id)
    if control.is_bare_slider:
        return slide_to(control, text, situation)
    if model and "readonly" in control.node.attrs and not control.is_dropdown and not model.grammar:
        # Nothing but its calendar may show that it takes a date.
        days = interpret(replace(model, type="date"), text, context_of(situation))
        if days and not days[0].refusal and needs_calendar(control, days[0]):
            return fill_in([(model, days[0])], situation)
    if control.is_dropdown and not (model and _is_calendar(model)):
        return choose(control, text, situation)
    if model is None:
        return problem(f"{called(control)} takes no value.")
    if (
        control.checked is not None
        and (answer := YES_OR_NO.exact(text))
        and not (model.values and model.values.exact(text))
    ):
        choice = next(choice.text for choice in model.field.choices if choice.control.id == control.id)
        return fill_in([(model, Meaning(choice, negated=answer[0].value == "no"))], situation)
    decision = give_value(model, control, [Alternative(text, 0.0, True)], situation) or not_a_value(model)
    if decision.tone == "question" and not model.closed and not rule_of(model):
        # The field was named outright, so it gets the words even if its list lacks them.
        return fill_in([(model, meaning) for meaning in free_text(text, model)], situation)
    return decision


def _is_calendar(model: FieldModel) -> bool:
    return model.grammar == "date.gram" and model.field.controls[0].takes_text


def give_value(
    model: FieldModel, control: Control | None, heard: Sequence[Alternative], situation: Situation
) -> Decision | None:
    """None if none of the readings is a value of this field's kind. `control` is the part in hand, if any."""
    first = model.field.controls[0]
    if first.is_dropdown and not model.closed and not _is_calendar(model):
        is_short = len(heard[0].text.split()) <= _MOST_OPTION_WORDS
        return choose(first, without_full_stop(heard[0].text), situation) if is_short else None
    context = context_of(situation)
    whole = _weigh(model, heard, context)
    if model.field.shape == "split" and control and (not whole or whole[0].refusal):
        part = part_model(model, control)
        if (meanings := _weigh(part, heard[:1], context)) and not meanings[0].refusal:
            return replace(fill_in([(part, meanings[0])], situation), wait="long", advances=False)
    if not whole and model.field.shape != "many":
        return None
    if not whole:
        several = SentenceReader([model], frozenset()).read(heard[0].text, model, context)
        return fill_in(several.answers, situation) if several.answers and not several.unused else None
    best, *others = whole
    rival = next((other for other in others if not other.refusal), None)
    is_close = rival is not None and best.weight - rival.weight < _TOO_CLOSE
    return fill_in([(model, replace(best, doubtful=best.doubtful or is_close))], situation)


def _weigh(model: FieldModel, heard: Sequence[Alternative], context: Context) -> list[Meaning]:
    """Every reading votes for its values, since one value can be written in many ways. Best first."""
    votes: dict[Meaning, float] = defaultdict(float)
    support: dict[Meaning, float] = defaultdict(float)
    plainest = max(
        heard, key=lambda alternative: alternative.score if not alternative.expected else min(alternative.score, 0)
    )
    for alternative in heard:
        for meaning in interpret(model, alternative.text, context):
            # Words taken as they are have no model to prefer one reading to another.
            if not meaning.free or alternative is plainest:
                bare = replace(meaning, weight=0.0, doubtful=False)
                bonus = _MODELLED_BONUS * (not meaning.free) - _PLAINLY_IMPOSSIBLE * bool(meaning.refusal)
                votes[bare] += math.exp(alternative.score + meaning.weight + bonus)
                support[bare] += 0 if meaning.doubtful else math.exp(alternative.score)
    weighed = [
        replace(m, weight=math.log(vote), doubtful=support[m] < math.exp(-SURE_WITHIN)) for m, vote in votes.items()
    ]
    return sorted(weighed, key=lambda meaning: -meaning.weight)


def not_a_value(model: FieldModel) -> Decision:
    choices = [choice.text for choice in model.field.choices]
    wanted = "yes or no." if model.closed else f"{_WANTED.get(rule_of(model) or '', 'a name')}."
    # The field's type may have been guessed wrongly, and that must not lock anyone out.
    is_plain = model.field.shape == "text" and model.field.controls[0].node.input_type == "text"
    other = " For other words, focus it and begin with “type”." * is_plain
    refusal = problem(f"{label_of(model)} is unchanged. Say {'one of these:' if choices else wanted}{other}")
    return replace(refusal, tips=choice_tips(choices), final=False, secret=is_secret(model))


def fill_in(answers: Sequence[Answer], situation: Situation, note: str = "", ask: bool = False) -> Decision:
    """A widget with a pop-up must be finished before the next field takes the focus."""
    popups = [answer for answer in answers if _has_popup(*answer)]
    if not popups:
        return _write_all(answers, situation, note, ask)
    plain = [answer for answer in answers if not _has_popup(*answer)]
    decision = _write_all(plain, situation, note) if plain else _through_popup(popups.pop(0), situation)
    for answer in popups:
        decision = followed_by(decision, partial(_also_through_popup, answer), "Then give the other fields again.")
    if ask or any(meaning.doubtful for _, meaning in answers):
        said = sentences(*(_said(*answer) for answer in answers))
        return _proposal(decision, said, answers, answers[0][0].field.controls[0])
    return decision


def _has_popup(model: FieldModel, meaning: Meaning) -> bool:
    control = model.field.controls[0]
    if meaning.refusal or model.field.shape == "split" or model.closed:
        return False
    return needs_calendar(control, meaning) or control.is_dropdown or takes_suggestion(model)


def takes_suggestion(model: FieldModel) -> bool:
    """A search box's suggestions lead to other pages."""
    return model.field.controls[0].suggests and model.type != "search" and not is_secret(model)


def _through_popup(answer: Answer, situation: Situation) -> Decision:
    model, meaning = answer
    control = situation.page.control(model.field.controls[0].id)
    if control is None:
        return problem(f"{label_of(model)} is no longer on the page.")
    if needs_calendar(control, meaning):
        return pick_day(control, as_day(meaning.value), situation)
    if control.is_dropdown:
        return choose(control, meaning.value, situation)
    typing = _write_all([(model, replace(meaning, doubtful=False))], situation)
    return replace(typing, then=partial(take_suggestion, control, meaning.value, situation.page))


def _also_through_popup(answer: Answer, situation: Situation) -> Decision:
    """One "undo" takes back the whole sentence."""
    decision, earlier = _through_popup(answer, situation), situation.dialogue.form.undo
    return replace(decision, form=decision.form and replace(decision.form, undo=earlier + decision.form.undo))


def _write_all(answers: Sequence[Answer], situation: Situation, note: str = "", ask: bool = False) -> Decision:
    page = situation.page
    good = [(model, meaning) for model, meaning in answers if not meaning.refusal]
    refusals = [f"{label_of(model)} is unchanged. {m.refusal}" for model, m in answers if m.refusal]
    writings = [(model, meaning, write(model, meaning, page)) for model, meaning in good]
    refusals += [f"{label_of(model)} is unchanged. {w.refusal}" for model, _, w in writings if w.refusal]
    steps = tuple(step for *_, writing in writings for step in writing.steps)
    said = sentences(*(_said(model, meaning) for model, meaning, writing in writings if not writing.refusal))
    decision = replace(
        remembered(Decision(sentences(said, *refusals, note), "problem" if refusals else "done", steps), situation),
        wait="long" if any(meaning.unfinished for _, meaning in answers) else "usual",
        advances=not refusals,
        secret=any(is_secret(model) for model, _ in answers),
    )
    if not steps or not (ask or any(meaning.doubtful for _, meaning in good)):
        return decision
    return _proposal(decision, said, good, page.control(steps[0].node))


def _proposal(decision: Decision, said: str, answers: Sequence[Answer], about: Control | None) -> Decision:
    dialogue = Dialogue(proposed=decision, about=Mention.of(about) if about else None)
    question = sentences(*(m.caution for _, m in answers), f"Did you mean {said}? Say yes, or say it again.")
    return Decision(question, "question", dialogue=dialogue, wait=decision.wait, secret=decision.secret)


def _said(model: FieldModel, meaning: Meaning) -> str:
    if is_secret(model):
        return f"{label_of(model)}: filled in"
    if model.field.shape == "switch":
        return f"{label_of(model)}: {'checked' if meaning.value == 'yes' else 'not checked'}"
    entries = model.values.exact(meaning.value) if model.values and not model.closed else []
    shown = next((entry.label for entry in entries if entry.value == meaning.value), "")
    value = shown or (meaning.value if meaning.free or model.closed else spoken_value(meaning.value))
    return f"{label_of(model)}: {'not ' * meaning.negated}{brief(value, 200)}"
