"""Ticks or clears a whole group of boxes."""

import re

from sayward.commands.decision import Decision, Situation
from sayward.commands.replies import carry_out
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.extremes import bound_in
from sayward.planning.instruction import Part
from sayward.planning.quoting import unsealed
from sayward.planning.reference import EXCEPT, SEPARATOR, is_only_a_kind
from sayward.planning.referents import referents
from sayward.planning.rows import rows_like
from sayward.protocol import Step

ALL = re.compile(
    rf"(?:all|every(?:thing| ?one)?|each|both|anything(?=,? {EXCEPT} ))(?: of)?(?: the| my)?(?: (?P<kind>.*?))??"
    rf"(?:,? (?:{EXCEPT}|without) (?P<but>.+))?",
    re.I,
)
_ANY_OF_THEM = (
    "available listed offered shown other remaining single these those under from below above here check tick"
)


def boxes_on(page: Page) -> list[Control]:
    return [control for control in page.controls if control.checked is not None and not control.disabled]


def all_of(part: Part, situation: Situation) -> Decision | None:
    if not (found := ALL.fullmatch(part.words)) or bound_in(f" {found['kind']}"):
        return None
    page, kind, boxes = situation.page, found["kind"] or "", boxes_on(situation.page)
    spared = [referents(name, boxes, page).controls for name in SEPARATOR.split(found["but"] or "") if name]
    if not all(spared):
        return None
    left = [control for controls in spared for control in controls]
    groups = [m for m in situation.scene.forms.models if m.field.shape == "many" and m.field.label]
    named = [m for m in groups if set(_keys(m.field.label)) & set(_keys(unsealed(kind)))]
    if named and _says_more(kind, [model.field.label for model in named], page):
        return None
    if named:
        pool = [control for model in named for control in model.field.controls]
    elif left:
        pool = fellows(left, situation)
    elif len(kind.split()) > 2 or _narrows(kind, situation):
        return None
    else:
        pool = [c for m in groups for c in m.field.controls] if len(groups) == 1 else boxes
    wanted = [control for control in pool if control.role != "radio" and control.checked is not None]
    wanted = [control for control in wanted if control not in left and not re.search(r"\ball\b", control.label, re.I)]
    if not wanted:
        return None
    return ticking([], wanted, situation) if part.verb == "uncheck" else ticking(wanted, left, situation)


def _says_more(kind: str, labels: list[str], page: Page) -> bool:
    """ "All the vegetarian toppings" are not all the toppings."""
    known = set(_keys(" ".join((*labels, page.view.title, _ANY_OF_THEM))))
    return any(not (key in known or is_only_a_kind(f"{key}s")) for key in _keys(unsealed(kind)))


def _narrows(kind: str, situation: Situation) -> bool:
    """ "Everyone in Sales" is not every box."""
    if place := re.fullmatch(r"(?:in|from|by|with|for|under|at) (.+)", kind, re.I):
        return not is_only_a_kind(place[1])
    document = situation.scene.document
    return bool(kind) and 0 < len(rows_like(f"all {kind}", document)) < len(rows_like("all", document))


def _keys(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"\w{4,}", text.lower())]


def fellows(boxes: list[Control], situation: Situation) -> list[Control]:
    """Those of the same groups, or else every box."""
    models = [situation.scene.forms.model_of(box.id) for box in boxes]
    grouped = [control for model in models if model and model.field.shape == "many" for control in model.field.controls]
    if grouped or not boxes:
        return list(dict.fromkeys(grouped))
    return [control for control in situation.page.controls if control.role in ("checkbox", "switch")]


def ticking(on: list[Control], off: list[Control], situation: Situation) -> Decision:
    steps = [Step(action="check", node=box.id) for box in on if not box.checked and not box.disabled]
    steps += [Step(action="uncheck", node=box.id) for box in off if box.checked and box.role != "radio"]
    return carry_out(situation.page, *steps) if steps else Decision("No box needed changing")
