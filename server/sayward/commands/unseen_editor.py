"""Editors that draw their text themselves, and take their input through an element out of sight."""

from dataclasses import replace

from sayward.commands.decision import Decision, Situation
from sayward.commands.dictation_state import Phrase
from sayward.commands.replies import carry_out
from sayward.dictation.punctuation import with_fitting_capital, with_spaces, with_spoken_marks
from sayward.page.page import Page
from sayward.phrasing import brief
from sayward.protocol import Step


def unseen_editor(page: Page) -> int | None:
    """The focused element, if it may be such an editor."""
    node = page.tree.nodes.get(page.view.focus) if page.view.focus is not None and page.focused is None else None
    return node.id if node and not node.secret and node.tag in ("iframe", "textarea") else None


def type_unseen(words: str, situation: Situation, literal: bool = False) -> Decision | None:
    """The text cannot be read, so the last phrase stands in for it, and the reply claims no success."""
    page, state = situation.page, situation.dialogue.dictation
    node = unseen_editor(page)
    if node is None:
        return None
    before = "".join(p.text for p in state.phrases if (p.document, p.node) == (page.tree.document, node))
    text = with_spoken_marks(words)
    text = with_spaces(text if literal else with_fitting_capital(text, before), before, "")
    says = f"Sent “{brief(text, 200) or 'a new line'}”. Sayward cannot read this editor, so check that it arrived."
    decision = carry_out(page, Step(action="edit", insert=text, says=says))
    return replace(decision, wait="usual", dictation=replace(state, phrases=(Phrase(page.tree.document, node, text),)))
