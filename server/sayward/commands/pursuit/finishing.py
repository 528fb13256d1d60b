"""Finds the button that sends a form off."""

import re

from sayward.commands.decision import Decision, Dialogue, Mention, Situation
from sayward.commands.pursuit.pressing import as_guess, clicking, use_one_of
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.replies import carry_out
from sayward.commands.risk import is_submit_button
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import called
from sayward.planning.deeds import FINISH
from sayward.planning.instruction import Part
from sayward.planning.lists import controls_in
from sayward.planning.referents import referents
from sayward.planning.rows import rows_like
from sayward.protocol import Step
from sayward.sites.goal import Goal

FINISHES = ("submit", "send", "save", "post", "ok", "confirm", "apply", "done", "continue", "go", "search", "next")
THE_WHOLE = re.compile(
    r"(?:the |my |this |that |your |our )?(?:form|changes?|settings|page|dialog|window|box|details|results|edits?|)",
    re.I,
)
# The button of this name opened the form, and may still be in sight.
_OPENS_ITS_FORM = ("reply", "comment", "forward", "share", "rename", "assign", "invite", "move")
_BACKS_OUT = re.compile(r"cancel|reset|clear|back|close|discard|delete|remove", re.I)


def submit(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, last = situation.page, situation.page.control(progress.used)
    own = "submit" if part.verb == "submit" else part.words or part.said
    if part.said == FINISH and own in _OPENS_ITS_FORM and progress.used is not None and last is None:
        # Choosing from a menu has finished it.
        return Turn()
    names = (*FINISHES, own) if own in _OPENS_ITS_FORM else (own, *FINISHES)
    dialog = situation.scene.document.modal
    if own == "confirm" and dialog and (yes := referents("yes", controls_in(dialog, page), page).controls):
        return Turn(use_one_of(yes, Part("click", "yes"), progress, situation))
    holders = list(page.outline.ancestors(last.node)) if last else page.outline.order[:1]
    if part.verb == "submit" and not THE_WHOLE.fullmatch(part.words):
        holders = [*rows_like(part.words, situation.scene.document)[:1], *holders]
    for holder in holders:
        inside = [c for c in controls_in(holder, page) if c.role in ("button", "link") and not c.disabled]
        for name in names:
            if (found := referents(name, inside, page)).exact or (found.controls and name == own):
                using = use_one_of(found.controls, Part("click", name), progress, situation)
                return Turn(using if name == own else as_guess(using))
        # What "Reply" brought up is a form, whatever its markup.
        is_brought_up = own in _OPENS_ITS_FORM and last is not None and all(map(progress.is_new, inside))
        if (holder.tag == "form" or holder is holders[-1] or is_brought_up) and (
            sending := _sending_buttons(inside, page)
        ):
            return Turn(as_guess(use_one_of(sending, Part("click", own), progress, situation)))
    if own == "search" and last and last.takes_text:
        return Turn(carry_out(page, Step(action="press", value="Enter", says="Pressed Enter")))
    return Goal(own, lambda control: control.role == "button")


def _sending_buttons(controls: list[Control], page: Page) -> list[Control]:
    buttons = [c for c in controls if c.role == "button" and c.text and not _BACKS_OUT.match(c.label)]
    submitting = [button for button in buttons if is_submit_button(button, page)]
    return submitting or (buttons if len(buttons) == 1 else [])


def offer_to_submit(situation: Situation) -> Decision:
    """A suggestion taken in a form's only field leaves one thing to do."""
    page = situation.page
    buttons = _sending_buttons(page.controls, page)
    if len(situation.scene.forms.models) != 1 or len(buttons) != 1:
        return Decision("")
    dialogue = Dialogue(proposed=clicking(buttons[0], page), about=Mention.of(buttons[0]))
    return Decision(f"Click {called(buttons[0])}? Say yes or no.", "question", dialogue=dialogue)
