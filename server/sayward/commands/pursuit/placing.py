"""Finds a part's control inside the menu, section or rows that it is said to be in."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sayward.commands.decision import Decision, Dialogue, Situation, problem
from sayward.commands.pursuit.exclusive import is_exclusive
from sayward.commands.pursuit.pressing import is_open, nearest, suited, suits_for, use_one_of
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.grounding.target import MAX_CHOICES
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.phrasing import called
from sayward.planning.instruction import Part
from sayward.planning.lists import Anchor, controls_in
from sayward.planning.reference import is_closed, is_only_a_kind, plainest
from sayward.planning.referents import is_hidden, is_pictured, referents
from sayward.planning.row_phrase import read_phrase
from sayward.planning.rows import rows_like, title_of
from sayward.planning.verbs import TICKS
from sayward.sites.goal import Goal
from sayward.sites.openers import openers_of

MOST_ROWS = 25
_HOLDS_THINGS = re.compile(r"\b(menu|tab|section|folder|panel)\b", re.I)
_CLOSES = re.compile(r"\b(menu|tab|folder)\b", re.I)
_WAY_IN = re.compile(r"(open|view|details|select|choose|book|read)\b", re.I)


def settle_place(part: Part, progress: Progress, situation: Situation) -> Turn | None:
    """Deals with a place that was said first, as in "under Privacy, …", unless it is a row in sight."""
    if not part.within:
        return None
    page, unplaced = situation.page, replace(part, within="")
    if (
        part.verb in ("set", "select")
        and referents(part.within, [c for c in page.controls if c.takes_value], page).controls
    ):
        return Turn(instead=(replace(unplaced, words=f"{part.words} in {part.within}"),))
    if is_exclusive(part) and not _opener(part.within, page):
        return Turn(instead=(replace(unplaced, words=f"{part.words} in {part.within}"),))
    if part.verb == "find" and re.search(r"\bsearch\b", part.within, re.I):
        return Turn(instead=(replace(unplaced, verb="search"),))
    if is_only_a_kind(part.within) or part.verb == "search":
        return Turn(instead=(unplaced,))
    if (opener := _opener(part.within, page)) and _is_shut(opener, page):
        return Turn(instead=(Part("open", part.within), unplaced))
    is_in_sight = (
        rows_like(part.within, situation.scene.document) or referents(part.within, page.controls, page).controls
    )
    if is_in_sight or part.verb in ("set", "act") or progress.is_inside:
        return None
    return Turn(instead=(Part("find", part.within), unplaced))


def _opener(words: str, page: Page) -> Control | None:
    found = referents(words, [control for control in page.controls if not control.is_field], page)
    return found.controls[0] if found.by_whole_name and len(found.controls) == 1 else None


def _is_shut(control: Control, page: Page) -> bool:
    has_state = control.role == "tab" or "aria-expanded" in control.node.attrs
    return not is_open(control) if has_state else control in openers_of(page).hiding.panels


def within(part: Part, progress: Progress, situation: Situation) -> Attempt | None:
    """None where no menu, row or section fits `part.within`."""
    page, unplaced = situation.page, replace(part, within="")
    rows, opener = rows_like(part.within, situation.scene.document), _opener(part.within, page)
    in_sight = referents(part.words, suited(part, page), page)
    is_called_a_holder = bool(_HOLDS_THINGS.search(part.within))
    is_shut_away = not in_sight.exact and is_hidden(plainest(part.words).name, page)
    if not (progress.is_committed or is_shut_away or _CLOSES.search(part.within)):
        # A lone command's place may be only a heading, or a part of its description.
        opener, is_called_a_holder = None, False
    if opener and (not rows or is_called_a_holder or opener.role == "tab" or is_open(opener) or is_closed(opener)):
        if _is_shut(opener, page) or not (is_open(opener) or in_sight.by_whole_name):
            return Turn(instead=(Part("open", part.within), unplaced))
        twins = nearest(opener.node, in_sight.controls, page) if in_sight.controls[1:] else []
        return Turn(use_one_of(twins, part, progress, situation)) if twins else Turn(instead=(unplaced,))
    if rows:
        return in_rows(part, rows, progress, situation)
    if is_only_a_kind(part.within):
        return Turn(instead=(unplaced,))
    return Turn(instead=(Part("open", part.within), unplaced)) if is_called_a_holder and not in_sight.exact else None


def in_rows(part: Part, rows: Sequence[Node], progress: Progress, situation: Situation) -> Attempt | None:
    page = situation.page
    if read_phrase(part.within).is_several:
        return _one_by_one(part, part.within, rows, page)
    if controls := [control for row in rows for control in _in_row(part, row, page)]:
        return Turn(use_one_of(controls, part, progress, situation), subject=part.within or None)
    in_sight, sought = referents(part.words, suited(part, page), page), plainest(part.words)
    # A row's menu may be drawn elsewhere on the page.
    new = list(filter(progress.is_new, in_sight.controls))
    if len(new) == 1 and progress.trail.tried:
        return Turn(use_one_of(new, part, progress, situation), subject=part.within or None)
    twins = nearest(rows[0], in_sight.controls, page) if in_sight.named and in_sight.controls[1:] else []
    if len(twins) == 1 == len(rows):
        return Turn(use_one_of(twins, part, progress, situation))
    if rows[1:] or not sought.name:
        return None
    return Goal(sought.name, suits_for(part), sought.quoted, insistent=True, within=rows[0].id)


def _in_row(part: Part, row: Node, page: Page) -> tuple[Control, ...]:
    if not part.words:
        return tuple(filter(None, [_main_control(row, part, page)]))
    inside = list(filter(suits_for(part), controls_in(row, page)))
    # A row's cross takes it away.
    crosses = [c for c in inside if part.words in ("remove", "delete") and is_pictured("close", c, page)]
    may_be_hidden = any(is_hidden(word, page) for word in ("remove", "delete"))
    return referents(part.words, inside, page).controls or (() if may_be_hidden else tuple(crosses))


def _one_by_one(part: Part, words: str, rows: Sequence[Node], page: Page) -> Turn:
    """Each row is found afresh in its turn, since the page may redraw its list after every one."""
    count = read_phrase(words).count
    if count and len(rows) < count:
        return Turn(replace(problem(f"There are only {len(rows)} of those, so nothing was done."), exact=True))
    if len(rows) > MOST_ROWS:
        return Turn(replace(problem(f"That is {len(rows)} rows, and Sayward does {MOST_ROWS} at most."), exact=True))
    return Turn(instead=tuple(replace(part, within="", anchor=Anchor.of(row, page)) for row in rows))


def in_its_row(part: Part, progress: Progress, situation: Situation) -> Attempt:
    """For one of several rows. The first "yes" covers the same control on the others."""
    page = situation.page
    row = part.anchor.find(page) if part.anchor else None
    if row and any(control.node.attr("aria-pressed") == "true" for control in _in_row(part, row, page)):
        return Turn()
    attempt = in_rows(part, [row], progress, situation) if row else None
    if attempt is None:
        return Turn(problem("One of those rows has changed, so Sayward stopped."))
    asking = attempt.decision if isinstance(attempt, Turn) else None
    dialogue = asking.dialogue if asking else None
    control = dialogue.about.find(page) if dialogue and dialogue.about else None
    if not (asking and dialogue and dialogue.proposed and control):
        return attempt
    if progress.agreed == called(control):
        return Turn(_as_agreed(dialogue.proposed))
    count = sum(other.anchor is not None and other.words == part.words for other in progress.parts)
    reply = f"Click {called(control)} on {count} rows? Say yes or no." if count > 1 else asking.reply
    return Turn(replace(asking, reply=reply), agreed=called(control))


def _as_agreed(proposal: Decision) -> Decision:
    """Risky steps are let through only as the dialogue's own proposal, which this row's now is."""
    return Decision("", dialogue=Dialogue(proposed=proposal), then=lambda _: proposal)


def open_row(part: Part, words: str, situation: Situation) -> Turn | None:
    page, rows = situation.page, rows_like(words, situation.scene.document)
    if rows and read_phrase(words).is_several and part.verb != "open":
        return _one_by_one(replace(part, words=""), words, rows, page)
    mains = [main for row in rows if (main := _main_control(row, part, page))]
    if not 0 < len(mains) <= MAX_CHOICES:
        return None
    return Turn(use_one_of(mains, part, Progress(()), situation), subject=words, enters=part.verb == "open")


def _main_control(row: Node, part: Part, page: Page) -> Control | None:
    inside = controls_in(row, page)
    boxes = [control for control in inside if control.checked is not None]
    if part.verb in TICKS or (part.verb == "select" and boxes):
        return boxes[0] if len(boxes) == 1 else None
    links = [control for control in inside if control.role == "link" and control.text]
    ways_in = [control for control in inside if _WAY_IN.match(control.label)]
    likely = [*ways_in, *links] if part.verb == "select" else [*links, *ways_in]
    only = inside if len(inside) == 1 and part.verb != "open" else []
    return page.control(row.id) or next(iter([*likely, *only]), None) or title_of(row, inside, page)
