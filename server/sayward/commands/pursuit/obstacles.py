"""Pop-ups that come between a plan and its next control."""

import re
from dataclasses import replace

from sayward.commands.decision import Situation
from sayward.commands.pursuit.pressing import clicking
from sayward.commands.pursuit.progress import Progress, Turn
from sayward.grounding.wording import shown_words
from sayward.page.controls import Control
from sayward.planning.lists import controls_in, is_inside
from sayward.planning.referents import referents
from sayward.sites.goal import Goal

_DECLINES = re.compile(
    r"(close|dismiss|cancel)( x| dialog| window)?|no,? thank(s| you)|not now|(maybe|remind me) later|skip", re.I
)


def _closer_among(controls: list[Control]) -> Control | None:
    usable = (control for control in controls if not (control.disabled or control.face.covered or control.is_field))
    return next((control for control in usable if _DECLINES.fullmatch(shown_words(control).strip(" .!"))), None)


def closer_of_dialog(situation: Situation) -> Control | None:
    """Closing one that holds typed text would lose it."""
    modal = situation.scene.document.modal
    inside = controls_in(modal, situation.page) if modal else []
    return None if any(control.takes_text and control.value for control in inside) else _closer_among(inside)


def _is_uninvited(progress: Progress) -> bool:
    """After a click, a dialog is the page's answer, and is the person's to deal with."""
    return progress.used in progress.filled


def in_the_way(goal: Goal, progress: Progress, situation: Situation) -> Control | None:
    """The way out of a dialog that has cut in and lacks the goal."""
    closer, modal, page = closer_of_dialog(situation), situation.scene.document.modal, situation.page
    if not (closer and modal and _is_uninvited(progress)) or progress.trail.tried:
        return None
    is_its_own_form = progress.used is not None and any(c.id == progress.used for c in controls_in(modal, page))
    return None if is_its_own_form or referents(goal.words, controls_in(modal, page), page).controls else closer


def cleared_first(turn: Turn, progress: Progress, situation: Situation) -> Turn:
    """The same turn, or one that closes what has come up over its control and then tries the part again."""
    page, decision, modal = situation.page, turn.decision, situation.scene.document.modal
    if decision is None or not _is_uninvited(progress):
        return turn
    proposed = decision.dialogue.proposed if decision.dialogue else None
    targets = [control for step in (proposed or decision).steps[:1] if (control := page.control(step.node))]
    last = page.control(progress.used)
    if modal and last and not any(is_inside(control.node, modal, page) for control in (*targets, last)):
        closer = closer_of_dialog(situation) if targets or decision.tone == "problem" else None
    elif last and (last.disabled or last.face.covered) and (decision.tone == "problem" or _is_shut_off(targets)):
        closer = _closer_among([c for c in page.controls if c.id not in progress.at_first])
    else:
        closer = None
    if closer is None:
        return turn
    return Turn(replace(clicking(closer, page), wait="usual"), instead=progress.parts[:1])


def _is_shut_off(controls: list[Control]) -> bool:
    return any(control.face.covered or control.disabled for control in controls)
