"""Holds back what cannot be taken back until a "yes", and then only if the page still shows what was asked about."""

import re
from dataclasses import dataclass, replace
from itertools import islice

from sayward.commands.consequences import consequences
from sayward.commands.decision import Decision, Dialogue, Mention, Situation
from sayward.commands.risk import area_of
from sayward.commands.risk_wording import MONEY
from sayward.page.controls import Control
from sayward.page.page import Page

# A countdown or an age changes by itself, and would otherwise make every answer too late.
_CLOCK = re.compile(r"\d+:\d\d(:\d\d)?|\b(\d+|an?) ?(s|m|h|sec(ond)?s?|min(ute)?s?|hours?)\b( ago)?|just now", re.I)
_ROWS = ("tr", "li", "article", "dialog", "row", "listitem", "alertdialog")
_LEVELS, _LONGEST_ROW = 6, 600


@dataclass(frozen=True)
class Watched(Mention):
    """The controls that a question is about, with what was round them when it was asked."""

    settings: tuple[tuple[int, object], ...] = ()
    # The command, which was decided as if the page did not show those very words.
    said: str = ""

    def find(self, page: Page) -> Control | None:
        controls = ((page.control(node), setting) for node, setting in self.settings)
        is_unchanged = all(control and _setting(control, page, self.said) == setting for control, setting in controls)
        return page.control(self.node) if is_unchanged else None


def _setting(control: Control, page: Page, said: str) -> object:
    area, controls = area_of(control, page)
    amounts = MONEY.findall(page.outline.text(area))
    values = [(field.value, field.checked) for field in controls if field.is_field]
    shown = r"\W+".join(re.findall(r"\w+", said)) if len(said.split()) > 2 else ""
    row = re.sub(shown, "", _row_text(control, page), flags=re.I)
    names = (control.label, control.text, " ".join(row.split()))
    return [_CLOCK.sub("", name) for name in names], control.node.attr("href"), page.view.url, amounts, values


def _row_text(control: Control, page: Page) -> str:
    """Its row, or else the least round it that has words besides those of controls."""
    outer = list(islice(page.outline.ancestors(control.node), _LEVELS))
    if row := next((node for node in outer if node.tag in _ROWS or node.attr("role") in _ROWS), None):
        return page.outline.text(row)[:_LONGEST_ROW]
    worded = (n for n in outer if page.outline.text(n, lambda inner: "" if page.control(inner.id) else None))
    text = next(map(page.outline.text, worded), "")
    return text if len(text) <= _LONGEST_ROW else ""


def asking_first(decision: Decision, situation: Situation) -> Decision:
    """The decision itself, or a question if it would pay, send, delete or lose text."""
    agreed = situation.dialogue.proposed
    if agreed and agreed.steps and decision.steps is agreed.steps:
        return decision
    asked = decision.dialogue
    if asked and asked.proposed:
        # A question of another kind may be about such steps too.
        is_new = asked.proposed is not agreed
        watched = _watching(asked.proposed, situation) if is_new else None
        return replace(decision, dialogue=replace(asked, about=watched)) if watched else decision
    first = next(consequences(decision.steps, situation), None)
    if first is None:
        return decision
    return Decision(
        f"{first.question} Say yes or no.",
        "question",
        dialogue=Dialogue(proposed=decision, about=_watching(decision, situation)),
        wait=decision.wait,
        exact=decision.exact,
        secret=decision.secret,
        said=decision.said,
        ranking=decision.ranking,
    )


def _watching(decision: Decision, situation: Situation) -> Watched | None:
    controls = [found.control for found in consequences(decision.steps, situation) if found.control]
    if not controls:
        return None
    first, said = controls[0], situation.heard.text
    settings = tuple({control.id: _setting(control, situation.page, said) for control in controls}.items())
    return Watched(first.id, first.label, first.node.attr("href"), settings, said)
