"""Read-only date fields, which take their value only from a pop-up calendar."""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from sayward.commands.chaining import followed_by
from sayward.commands.choosing import MOST_WAITS, after_a_moment, click_in_popup, open_popup
from sayward.commands.decision import Decision, Situation, problem
from sayward.commands.replies import holding
from sayward.filling.dates import shown_day, spoken_date
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Box, Node
from sayward.phrasing import brief, called
from sayward_lm.abbreviations import MONTHS

_MONTHS = [month[:3].lower() for month in MONTHS]
_MONTH_AND_YEAR = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*\.?,? (?:\d\d?\w*,? )?(\d{{4}})\b", re.I)
_TURNS = {True: re.compile(r"\bnext|^[›>→]$", re.I), False: re.compile(r"\bprev|^[‹<←]$", re.I)}
_MOST_TURNS = 24
# In CSS pixels.
_TOUCHING = 24
_UNSEEN = Node(id=-1, tag="", hidden=True)
_BY_HAND = "Say “show numbers” to pick by number."


def pick_day(field: Control, day: date, situation: Situation) -> Decision:
    return open_popup(field, situation, _Search(field, day, situation.page).look)


def pick_again(field: Control, old: str, situation: Situation) -> Decision:
    """Goes back to the day that the field showed before."""
    model = situation.scene.forms.model_of(field.id)
    day = shown_day(old, model.field, situation.page, situation.today) if model else None
    if day is None:
        return replace(problem(f"Sayward cannot tell which day “{brief(old)}” was. Say the date."), exact=True)

    def check(now: Situation) -> Decision:
        is_back = (now.page.control(field.id) or field).value == old
        return Decision("") if is_back else problem(f"It held “{brief(old)}” before. Say that date to put it back.")

    return followed_by(pick_day(field, day, situation), check)


@dataclass(frozen=True)
class _Search:
    field: Control
    day: date
    # The page without the calendar.
    before: Page
    turns: int = 0
    waits: int = 0

    def look(self, now: Situation) -> Decision:
        page, name = now.page, called(self.field)
        fresh = [n for n in page.outline.order if not n.hidden and self.before.tree.nodes.get(n.id, _UNSEEN).hidden]
        if not _runs_of_days(fresh):
            fresh = _already_open(page.control(self.field.id) or self.field, page)
        months = [(shown, cells) for cells in _runs_of_days(fresh) if (shown := _month_of(cells[14], fresh, page))]
        # While one month slides away, its days stand under the next one's heading.
        is_moving = not months or len({shown for shown, _ in months}) < len(months)
        if is_moving and self.waits < MOST_WAITS:
            return after_a_moment(replace(self, waits=self.waits + 1).look)
        if is_moving:
            return problem(f"{name} is read-only, and shows no calendar that Sayward can read. {_BY_HAND}")
        wanted = self.day.year * 12 + self.day.month
        matching = [cells for shown, cells in months if shown == wanted]
        if matching and self.day.day <= len(matching[0]):
            cell = matching[0][self.day.day - 1]
            button = next(filter(None, (page.control(n.id) for n in (cell, page.outline.parent[cell.id]))), None)
            if button is None or button.disabled:
                return problem(f"The calendar does not offer {spoken_date(self.day.isoformat())}.")
            return click_in_popup(button, partial(replace(self, waits=0).read_back, button))
        ahead = wanted - months[0][0]
        turners = (c for n in fresh if (c := page.control(n.id)) and not c.disabled and "year" not in c.label.lower())
        turner = next((c for c in turners if _TURNS[ahead > 0].search(c.label or c.node.attr("class"))), None)
        if matching or turner is None or self.turns + abs(ahead) > _MOST_TURNS:
            return problem(f"Sayward cannot turn the calendar to {self.day:%B %Y}. {_BY_HAND}")
        return click_in_popup(turner, replace(self, turns=self.turns + 1, waits=0).look)

    def read_back(self, day: Control, now: Situation) -> Decision:
        # A calendar that is fading out would be in the way of the next command.
        if now.page.control(day.id) and self.waits < MOST_WAITS:
            return after_a_moment(partial(replace(self, waits=self.waits + 1).read_back, day))
        value = (now.page.control(self.field.id) or self.field).value
        if self.day.day in map(int, re.findall(r"\d+", value)):
            return Decision(holding(self.field, value), advances=True)
        return problem(f"The day was clicked, but the page may want more. {holding(self.field, value)}")


def _already_open(field: Control, page: Page) -> list[Node]:
    """The elements of a calendar that touches the field. One further away may be for something else."""
    outline = page.outline
    around = {node.id for node in outline.ancestors(field.node)}
    for cells in _runs_of_days([node for node in outline.order if not node.hidden]):
        holders = [node for node in outline.ancestors(cells[14]) if node.id not in around]
        if popup := next((node for node in reversed(holders) if _touch(node.box, field.node.box)), None):
            return [node for node in (popup, *outline.descendants(popup)) if not node.hidden]
    return []


def _touch(one: Box | None, other: Box | None) -> bool:
    if one is None or other is None:
        return False
    return all(max(one[i] - other[i] - other[i + 2], other[i] - one[i] - one[i + 2]) <= _TOUCHING for i in (0, 1))


def _runs_of_days(nodes: list[Node]) -> list[list[Node]]:
    """Each unbroken count from 1 to a month's end, which leaves out the days of the months on either side."""
    runs: list[list[Node]] = [[]]
    for node in nodes:
        text = "".join(child for child in node.rendered if isinstance(child, str)).strip()
        if text == "1":
            runs.append([node])
        elif text == str(len(runs[-1]) + 1):
            runs[-1].append(node)
        elif text.isdecimal():
            runs.append([])
    return [run for run in runs if len(run) >= 28]


def _month_of(cell: Node, fresh: list[Node], page: Page) -> int | None:
    """In months since year 0, from the nearest label or heading inside the pop-up."""
    inside = {node.id for node in fresh}
    for node in (cell, *page.outline.ancestors(cell)):
        found = _MONTH_AND_YEAR.findall(node.attr("aria-label")) or _MONTH_AND_YEAR.findall(page.outline.text(node))
        months = {int(year) * 12 + _MONTHS.index(month.lower()) + 1 for month, year in found}
        if node.id not in inside or len(months) > 1:
            break
        if months:
            return months.pop()
    return None
