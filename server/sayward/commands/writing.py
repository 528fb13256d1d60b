"""Changes to the focused field's text that leave the rest of it, and its formatting, alone."""

import re
from dataclasses import replace

from sayward.commands.decision import Decision, Situation, problem
from sayward.commands.dictation_state import Phrase
from sayward.commands.replies import carry_out
from sayward.commands.undoing import remembered
from sayward.dictation.draft import Draft, Span
from sayward.dictation.punctuation import with_fitting_capital, with_spaces, with_spoken_marks
from sayward.filling.entry import fill
from sayward.filling.texts import without_full_stop
from sayward.page.controls import Control
from sayward.phrasing import brief, called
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
    is_elsewhere = span != draft.selection and not is_whole
    steps = [step.model_copy(update={"says": says, "span": span if is_elsewhere else None}) for step in writing.steps]
    decision = replace(remembered(carry_out(situation.page, *steps), situation), wait="usual", secret=secret)
    caret = draft.selection[1]
    if not is_elsewhere or span[0] <= caret <= span[1]:
        return decision
    # After a correction, dictation goes on from where it had got to.
    caret += len(result) - len(draft.text) if caret > span[1] else 0
    back = selecting(draft, (caret, caret), decision.reply)
    return replace(decision, then=lambda now: carry_out(now.page, back))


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
    is_correction = bool(situation.dialogue.offers) and start < end and not over
    if is_correction and state.caret is not None:
        draft = replace(draft, selection=(state.caret, state.caret))
    if is_correction and draft.text[start].islower() and re.match(r"[A-Z][a-z]", words):
        words = words[0].lower() + words[1:]
    text = words if draft.is_prose or verbatim else without_full_stop(words)
    if verbatim:
        text = with_spaces(text, draft.text[:start], "")
    elif control.node.input_type in (None, "text", "search") and not control.node.secret:
        text = with_spoken_marks(text) if draft.is_prose else with_spoken_marks(text).replace("\n", " ")
        # A mark said after a pause takes the place of the full stop that the pause brought.
        start -= (
            bool(re.match(r"[,.?!;:]", text))
            and draft.text[:start].endswith((".", "?", "!", ","))
            and last_phrase(draft, situation) is not None
        )
        if draft.is_prose and not literal:
            text = with_fitting_capital(text, draft.text[:start])
        text = with_spaces(text, draft.text[:start], draft.text[end:])
    says = f"Typed “{brief(text, 200)}”" if text.strip() else "New paragraph" if "\n\n" in text else "New line"
    if over:
        says = f"Changed “{brief(draft[over])}” to “{brief(text, 200)}”"
    decision = rewrite(draft, (start, end), text, says if draft.is_prose else "", situation)
    if not decision.steps or control.node.secret:
        return replace(decision, advances=bool(decision.steps))
    phrase = Phrase(
        situation.page.tree.document, control.id, text, tuple(other.text for other in situation.heard.alternatives)
    )
    phrases = (*state.phrases, phrase)[-_PHRASES_KEPT:]
    return replace(decision, advances=True, dictation=replace(state, phrases=phrases, spelling=False, caret=None))


def last_phrase(draft: Draft, situation: Situation) -> Span | None:
    phrases = situation.dialogue.dictation.phrases
    if not phrases or (phrases[-1].document, phrases[-1].node) != (situation.page.tree.document, draft.control.id):
        return None
    # An editor that has paragraphs of its own reports one break between them.
    sought = "\n\n?".join(map(re.escape, phrases[-1].text.split("\n\n")))
    spans = [found.span() for found in re.finditer(sought, draft.text.replace("\xa0", " "))]
    earlier = [span for span in spans if span[1] <= draft.selection[1]]
    return (earlier or spans)[-1] if spans else None
