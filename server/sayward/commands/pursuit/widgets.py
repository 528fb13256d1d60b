"""Gives a value to what is no field: a count between two buttons, or a list that is only a box to click."""

import re

from sayward.commands.decision import Situation
from sayward.commands.pursuit.progress import Turn
from sayward.commands.stepping import step_to, steppers
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.assignments import fields_and_values
from sayward.planning.instruction import Part
from sayward.planning.quoting import as_quotation, unsealed
from sayward.planning.reference import COUNT
from sayward.planning.referents import referents, stems_of

_LOOKS_A_LIST = re.compile(r"[▾▼⌄˅]|\b(select|drop-?down|picker|choose)", re.I)
_NAME_THEN_AMOUNT = re.compile(rf"^(.+) ((?:\d+|{COUNT})(?: [a-z]+)?)$", re.I)


def to_widget(part: Part, situation: Situation) -> Turn | None:
    page = situation.page
    others = [control for control in page.controls if not control.is_field]
    for name, value in (*fields_and_values(part), *_NAME_THEN_AMOUNT.findall(part.words)):
        if turn := _to_stepper(unsealed(name), unsealed(value), page):
            return turn
        if opens_a_list(name, others, situation):
            return Turn(instead=(Part("click", name), Part("select", as_quotation(value))))
    return None


def _to_stepper(name: str, value: str, page: Page) -> Turn | None:
    """The words round a count may hold its unit too."""
    wanted = set(stems_of(re.sub(r"^(the )?(number of )?", "", name, flags=re.I)))
    fitting = [stepper for stepper in steppers(page) if wanted and wanted <= set(stems_of(stepper.label))]
    fitting = [stepper for stepper in fitting if wanted == set(stems_of(stepper.label))] or fitting
    is_a_field = referents(name, [control for control in page.controls if control.is_field], page).by_whole_name
    if len(fitting) != 1 or (is_a_field and wanted != set(stems_of(fitting[0].label))):
        return None
    amount = [word for word in value.split() if not set(stems_of(word)) <= set(stems_of(fitting[0].label))]
    return Turn(step_to(fitting[0], " ".join(amount)))


def opens_a_list(name: str, controls: list[Control], situation: Situation) -> bool:
    found = referents(name, controls, situation.page)
    if not found.named or len(found.controls) != 1 or found.controls[0].is_field:
        return False
    return bool(_LOOKS_A_LIST.search(f"{found.controls[0].text} {found.controls[0].node.attr('class')}"))
