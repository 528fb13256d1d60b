"""Changes to the focused field's text that leave the rest of it, and its formatting, alone."""

import re
from dataclasses import replace

from sayward.commands.decision import Decision, Situation, problem
from sayward.commands.dictation_state import Phrase
from sayward.commands.replies import brief, called, carry_out
from sayward.commands.undoing import remembered
from sayward.dictation.draft import Draft, Span
from sayward.dictation.punctuation import with_fitting_capital, with_spaces, with_spoken_marks
from sayward.filling.entry import fill
from sayward.filling.texts import without_full_stop
from sayward.page.controls import Control
from sayward.protocol import Step

_PHRASES_KEPT = 20


def selecting(draft: Draft, span: Span, says: str) -> Step:
    return Step(action="select_text", node=draft.control.id, span=span, says=says)


def rewrite(draft: Draft, span: Span, new: str, says: str, situation: Situation) -> Decision:
    control, secret = draft.control, draft.control.node.secret
    result = draft.text[: span[0]] + new + draft.text[span[1] :]
    # Email and number boxes tell no script where their caret is.
    is_whole = span != draft.selection and control.node.input_type in ("email", "number")
    writing = fill(control, result, None if is_whole else new)
    if writing.refusal:
        return replace(problem(f"{called(control)} is unchanged. {writing.refusal}"), secret=secret)
    steps = [step.model_copy(update={"says": says}) for step in writing.steps]
    if span != draft.selection and not is_whole:
        steps.insert(0, selecting(draft, span, says))
    return replace(remembered(carry_out(situation.page, *steps), situation), wait="usual", secret=secret)


def dictate(
    control: Control,
    words: str,
    situation: Situation,
    over: Span | None = None,
    literal: bool = False,
    verbatim: bool = False,
) -> Decision:
    """Writes at the caret, or over a span. `literal` leaves the capitals as they came, and `verbatim` all else too."""
    draft, state = Draft.of(control, situation.page), situation.dialogue.dictation
    start, end = over or draft.selection
    text = words if draft.is_prose or verbatim else without_full_stop(words)
    if verbatim:
        text = with_spaces(text, draft.text[:start], "")
    elif control.node.input_type in (None, "text", "search") and not control.node.secret:
        text = with_spoken_marks(text) if draft.is_prose else with_spoken_marks(text).replace("\n", " ")
        # A mark said after a pause takes the place of the full stop that the pause brought.
        start -= (
            bool(re.match(r"[,.?!;:]", text))
            and draft.text[:start].endswith(".")
            and last_phrase(draft, situation) is not None
        )
        if draft.is_prose and not literal:
            text = with_fitting_capital(text, draft.text[:start])
        text = with_spaces(text, draft.text[:start], draft.text[end:])
    shown = brief(text.strip(), 200) or "a new line"
    decision = rewrite(draft, (start, end), text, f"Typed “{shown}”" if draft.is_prose else "", situation)
    if not decision.steps or control.node.secret:
        return replace(decision, advances=bool(decision.steps))
    phrase = Phrase(control.id, text, tuple(alternative.text for alternative in situation.heard.alternatives))
    phrases = (*state.phrases, phrase)[-_PHRASES_KEPT:]
    return replace(decision, advances=True, dictation=replace(state, phrases=phrases, spelling=False))


def last_phrase(draft: Draft, situation: Situation) -> Span | None:
    phrases = situation.dialogue.dictation.phrases
    if not phrases or phrases[-1].node != draft.control.id:
        return None
    text, sought = draft.text.replace("\xa0", " "), phrases[-1].text
    start = text.rfind(sought, 0, draft.selection[1])
    start = text.rfind(sought) if start < 0 else start
    return None if start < 0 else (start, start + len(sought))
