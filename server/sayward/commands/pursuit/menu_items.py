"""A deed that is an item of its verb's menu, and no row's: "freeze the first column"."""

import re

from sayward.commands.decision import Situation
from sayward.commands.pursuit.pressing import use_one_of
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.deeds import ARTICLES, Deed
from sayward.planning.instruction import Part
from sayward.planning.referents import is_hidden, referents, stems_of
from sayward.planning.rows import rows_like
from sayward.sites.goal import Goal
from sayward.sites.naming import FITS, Wanted
from sayward.sites.openers import openers_of

# With these, the thing that is named may itself be the command: "add a chart".
_PUTS_TO_USE = ("add", "apply", "insert", "create")


def as_an_item(deed: Deed, whole: Goal, progress: Progress, situation: Situation) -> Attempt | None:
    """`whole` has the verb and the words after it."""
    page, name = situation.page, re.sub(r"^(?:the|an?) ", "", deed.row, flags=re.I)
    own = referents(deed.name, page.controls, page).controls
    is_implied = deed.name in _PUTS_TO_USE and not own[1:]
    last = page.control(progress.used)
    opened = [*progress.trail.names, *([last.label] if last and "aria-haspopup" in last.node.attrs else [])]
    passed = set(stems_of(" ".join(opened)))
    new = [control for control in page.controls if progress.is_new(control) and control.role != "link"]
    rest = [word for word in ARTICLES.sub("", f" {name}").split() if not passed.issuperset(stems_of(word))]
    item = referents(" ".join(rest), new if rest and opened else [], page)
    # Outside the verb's own menu, part of a name will not do: "add a chart" is not "Remove chart".
    if len(item.controls) == 1 and (deed.name in map(str.lower, opened) or (is_implied and item.by_whole_name)):
        return Turn(use_one_of(item.controls, Part("click", name), progress, situation))
    if len(own) == 1 and own[0] is not last and _has_a_menu_with(own[0], whole, page):
        # A search would not try a name such as "Download", but here it was asked for.
        return Turn(use_one_of(own, Part("click", deed.name), progress, situation), instead=progress.parts[:1])
    if not is_hidden(name, page) or referents(deed.row, page.controls, page).by_whole_name:
        return None
    if situation.scene.sites.route(whole, page, None)[1:]:
        return whole
    return Goal(name) if is_implied and not rows_like(deed.row, situation.scene.document) else None


def _has_a_menu_with(control: Control, goal: Goal, page: Page) -> bool:
    if control.node.attr("aria-haspopup") not in ("true", "menu"):
        return False
    ways = openers_of(page).hiding.behind.get(control, ())
    return any(Wanted.of(goal).fit(way[-1], [control.label]) >= FITS for way in ways)
