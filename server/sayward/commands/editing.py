"""Editing the focused text by voice.

A handler gives None when the text does not hold what it names, and the words are then typed.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from sayward.commands.command import Command
from sayward.commands.decision import Decision, Handler, Situation, Slots, problem
from sayward.commands.named_text import is_fixed, span_named, unit_in
from sayward.commands.numbers import number_in
from sayward.commands.offers import offer
from sayward.commands.replies import carry_out
from sayward.commands.undoing import remembered
from sayward.commands.unseen_editor import unseen_editor
from sayward.commands.writing import dictate, last_phrase, rewrite, selecting
from sayward.dictation.alternatives import alternatives
from sayward.dictation.draft import Draft, Span
from sayward.dictation.punctuation import without_needless_capital
from sayward.filling.entry import fill
from sayward.filling.texts import separate_letters, without_full_stop
from sayward.grounding.target import by_name
from sayward.phrasing import brief, called
from sayward.protocol import Step
from sayward_lm.grammar_files import grammar_rules
from sayward_lm.parsing import Parser
from sayward_lm.words import words_of

_CASES: dict[str, Callable[[str], str]] = {
    "all": str.upper,
    "uppercase": str.upper,
    "no": str.lower,
    "lowercase": str.lower,
}
_UNIT = " | ".join(f"{unit} | {unit}s" for unit in ("character", "letter", "word", "sentence", "line", "paragraph"))

Editor = Callable[[Slots, Draft, Situation], Decision | None]


def _editing(edit: Editor) -> Handler:
    def handle(slots: Slots, situation: Situation) -> Decision | None:
        focused = situation.page.focused
        if unseen_editor(situation.page) is not None and "name" not in slots and is_fixed(slots):
            return replace(problem("Sayward cannot read this editor. Use keys, such as “press backspace”."), exact=True)
        if focused and focused.node.secret and "unit" in slots:
            return replace(
                problem("Sayward does not read this field. Say “press backspace” or “clear field”."), exact=True
            )
        if focused is None or not focused.takes_text or focused.node.secret:
            return None
        return edit(slots, Draft.of(focused, situation.page), situation)

    return handle


def _or_explain(slots: Slots, decision: Decision | None) -> Decision | None:
    return decision or (replace(problem("There is no such text here."), exact=True) if is_fixed(slots) else None)


def _on_span(act: Callable[[Span, Slots, Draft, Situation], Decision | None]) -> Handler:
    def edit(slots: Slots, draft: Draft, situation: Situation) -> Decision | None:
        span = span_named(slots, draft, situation)
        return _or_explain(slots, act(span, slots, draft, situation) if span and draft[span] else None)

    return _editing(edit)


def _select(span: Span, slots: Slots, draft: Draft, situation: Situation) -> Decision:
    step = selecting(draft, draft.trimmed(span), f"Selected “{brief(draft[span])}”")
    return replace(carry_out(situation.page, step), wait="usual")


def _delete(span: Span, slots: Slots, draft: Draft, situation: Situation) -> Decision:
    is_characters = "unit" in slots and unit_in(slots) == "character"
    wider = span if is_characters or draft[span][0].isspace() else draft.with_its_space(span)
    decision = rewrite(draft, wider, "", f"Deleted “{brief(draft[span], 120)}”", situation)
    state = situation.dialogue.dictation
    was_last = span == last_phrase(draft, situation)
    return replace(decision, dictation=replace(state, phrases=state.phrases[:-1])) if was_last else decision


def _scratch(slots: Slots, draft: Draft, situation: Situation) -> Decision | None:
    span = last_phrase(draft, situation)
    if span:
        return _delete(span, slots, draft, situation)
    return problem("There is nothing that was just dictated here.") if draft.is_prose else None


def _swap(draft: Draft, span: Span, new: str, situation: Situation) -> Decision:
    return rewrite(draft, span, new, f"Changed “{brief(draft[span])}” to “{brief(new)}”", situation)


def _replace(slots: Slots, draft: Draft, situation: Situation) -> Decision | None:
    span = span_named({"words": slots["words"]}, draft, situation)
    # "Replace it with a new one" is a sentence, unless something is selected.
    if span is None or (slots["words"].lower() in ("it", "this") and span != draft.selection):
        return None
    span, new = draft.trimmed(span), without_full_stop(slots["value"])
    new = new[:1].upper() + new[1:] if draft[span][:1].isupper() else without_needless_capital(new, draft.text)
    return _swap(draft, span, new, situation)


def _correct(span: Span, slots: Slots, draft: Draft, situation: Situation) -> Decision:
    span = draft.trimmed(span)
    words = draft[span].rstrip(".?!")
    span = (span[0], span[0] + len(words))
    readings = [(phrase.text, *phrase.others) for phrase in situation.dialogue.dictation.phrases]
    options = [(option, _swap(draft, span, option, situation)) for option in alternatives(words, readings)[:8]]
    question = offer(f"Correcting “{brief(words)}”. Say a number, the right words, or “spell that”.", options)
    state = replace(situation.dialogue.dictation, caret=draft.selection[1])
    return replace(question, steps=(selecting(draft, span, question.reply),), dictation=state)


def _spell_that(span: Span, slots: Slots, draft: Draft, situation: Situation) -> Decision:
    step = selecting(draft, draft.trimmed(span), f"Spell the word to put in place of “{brief(draft[span])}”.")
    return replace(
        carry_out(situation.page, step), tone="question", dictation=replace(situation.dialogue.dictation, spelling=True)
    )


def _spell(slots: Slots, draft: Draft, situation: Situation) -> Decision | None:
    if "name" in slots and not situation.dialogue.dictation.spelling:
        return None
    letters = separate_letters(without_full_stop(slots.get("name") or slots["words"]))[:300]
    matches = Parser(grammar_rules(), letters).whole("spelling.gram")
    if not matches:
        return None
    word = str(matches[0].value)
    word = word[:1].upper() + word[1:] if draft[draft.selection][:1].isupper() else word
    return dictate(draft.control, word, situation, literal=True)


def _recase(span: Span, slots: Slots, draft: Draft, situation: Situation) -> Decision:
    change = _CASES.get(words_of(slots["case"])[0], lambda text: re.sub(r"(?<![\w'’])\w", lambda m: m[0].upper(), text))
    span = draft.trimmed(span)
    return _swap(draft, span, change(draft[span]), situation)


def _move(slots: Slots, draft: Draft, situation: Situation) -> Decision | None:
    said = words_of(situation.heard.text)
    to_start = bool({"before", "start", "beginning", "back", "left"}.intersection(said[:4]))
    if "words" in slots:
        span = draft.find(slots["words"])
    elif "of" in said or "unit" not in slots:
        span = draft.around(unit_in(slots)) if "unit" in slots else (0, len(draft.text))
    else:
        count = number_in(slots.get("number", "1"))
        span = draft.units(unit_in(slots), count, to_start) if count else None
    if span is None:
        return _or_explain(slots, None)
    place = span[0] if to_start else span[1]
    near = draft.text[place:].split()[:1] if to_start else draft.text[:place].split()[-1:]
    says = f"The caret is {'before' if to_start else 'after'} “{brief(near[0])}”" if near else "The caret has moved"
    return replace(carry_out(situation.page, selecting(draft, (place, place), says)), wait="usual")


def _history(slots: Slots, draft: Draft, situation: Situation) -> Decision | None:
    """An editor's own history keeps its formatting, which putting the old text back would not."""
    verb = words_of(situation.heard.text.lower().replace("please", ""))[0]
    if verb == "undo" and not draft.is_prose:
        return None
    step = Step(action="edit", value=verb, says=f"Pressed {verb}")

    def outcome(now: Situation) -> Decision:
        control = now.page.control(draft.control.id)
        if control and Draft.of(control, now.page).text == draft.text:
            return problem("The text is unchanged.")
        return Decision("Undone" if verb == "undo" else "Redone")

    # As a question, its reply gives way to the outcome's.
    return replace(carry_out(situation.page, step), tone="question", then=outcome)


def _clear(slots: Slots, situation: Situation) -> Decision | None:
    page = situation.page
    found = by_name(slots["field"], page, situation.scene.index, lambda c: c.takes_text) if "field" in slots else None
    control = page.focused if found is None else found.controls[0] if found.sure else None
    if control is None or not control.takes_text:
        return None
    writing = fill(control, "")
    if writing.refusal:
        return problem(f"{called(control)} is unchanged. {writing.refusal}")
    return remembered(carry_out(page, *writing.steps), situation)


_STRETCH = "([the] $way [$number] $unit | $words [(through | to) $other])"

COMMANDS = (
    Command(
        "scratch",
        "scratch that",
        "Remove what was dictated last. Say it again for the phrase before.",
        ("scratch that",),
        _editing(_scratch),
        tip=lambda situation: (
            "scratch that" if situation.dialogue.dictation.phrases and situation.page.focused else None
        ),
    ),
    Command(
        "edit_history",
        "(undo | redo) [that]",
        "In a text area or editor, use its own undo and redo.",
        ("redo that",),
        _editing(_history),
        repeats=True,
    ),
    Command(
        "clear",
        "(clear | empty) [this | the] (field | box | text) | (clear | empty) $field",
        "Empty a field.",
        ("clear town",),
        _clear,
    ),
    Command(
        "select_text",
        f"select {_STRETCH}",
        "Select text in the focused field: its words, “that”, “all” or a count.",
        ("select the last three words",),
        _on_span(_select),
        slots={"way": "last | previous | next | this", "unit": _UNIT},
    ),
    Command(
        "delete_text",
        f"(delete | erase) ({_STRETCH} | [the] $way $unit $times)",
        "Delete text named in the same ways.",
        ("delete last word", "delete that"),
        _on_span(_delete),
    ),
    Command(
        "replace_text",
        "replace $words with $value",
        "Put other words in the place of some.",
        ("replace Monday with Tuesday",),
        _editing(_replace),
    ),
    Command(
        "correct_text",
        "correct $words",
        "Select some words, and list what else they may have been.",
        ("correct their",),
        _on_span(_correct),
    ),
    Command(
        "spell_that",
        "spell that",
        "Spell the selection, or the last phrase, anew.",
        ("spell that",),
        _on_span(_spell_that),
    ),
    Command("spell", "spell $words", "Type a word letter by letter.", ("spell k a y",), _editing(_spell)),
    Command(
        "recase",
        "$case $words",
        "Change capitals.",
        ("cap that",),
        _on_span(_recase),
        slots={"case": "cap | capitalize | capitalise | all caps | uppercase | no caps | lowercase"},
    ),
    Command(
        "move_caret",
        "(go | move | insert) (before | after) $words"
        " | (go | move) to [the] (start | beginning | end) [of [the] (text | $unit)]"
        " | (go | move) (left | right | back | forward) [$number] $unit",
        "Move the caret.",
        ("go before Tuesday", "go to the end of the line", "move back two words"),
        _editing(_move),
    ),
)


def spelled_answer(situation: Situation) -> Decision | None:
    """The letters that follow "spell that"."""
    said = " ".join(words_of(situation.heard.text))
    if situation.dialogue.dictation.spelling and said in ("no", "cancel", "never mind"):
        return Decision("Cancelled", "plain")
    return _editing(_spell)({"name": situation.heard.text}, situation)
