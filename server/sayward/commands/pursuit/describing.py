"""A part that describes what is wanted, and leaves the form to Sayward: "the cheapest coach from Leeds to Truro"."""

import re

from sayward.commands.decision import Situation
from sayward.commands.pursuit.finishing import FINISHES
from sayward.commands.pursuit.progress import Progress, Turn
from sayward.commands.stepping import steppers
from sayward.filling.models import FieldModel
from sayward.planning.deeds import FINISH, WRITE_NAME, WRITE_TEXT
from sayward.planning.extremes import extreme_in
from sayward.planning.instruction import Part
from sayward.planning.lists import Anchor
from sayward.planning.slots import Slot, share_out

_LEAST_VALUES = 2
# A request names the thing that it is for, and a statement has nothing but its values.
_MOST_LEFT_OF_A_REQUEST = 3


def may_describe(part: Part) -> bool:
    """Other parts are read this way only if nothing else fits them."""
    return part.verb in ("statement", "find", "search", "act") or part.text.lower().startswith("make it ")


def as_form(part: Part, progress: Progress, situation: Situation) -> Turn | None:
    if part.anchor or not (part.said or part.verb == "statement") or part.said in (FINISH, WRITE_TEXT, WRITE_NAME):
        return None
    slots = [_slot(model) for model in situation.scene.forms.models if model.field.shape in ("text", "one", "split")]
    slots += [Slot(stepper.label, stepper.more.id, "number") for stepper in steppers(situation.page)]
    if len(slots) < _LEAST_VALUES:
        return None
    superlative = extreme_in(part.words)
    sharing = share_out(part.words.replace(superlative[1][0], "") if superlative else part.words, slots)
    is_request = part.verb not in ("statement", "set", "select")
    if len(sharing.values) < _LEAST_VALUES or len(sharing.left) > _MOST_LEFT_OF_A_REQUEST * is_request:
        return None
    if part.verb == "statement" and not sharing.names_a_field:
        # "From Leeds to Truro" may be talk in the room.
        return None
    parts = [Part("set", value, "enter", anchor=Anchor(s.node, text=s.label)) for s, value in sharing.values.items()]
    if is_request and not any(_sends(later) for later in progress.parts[1:2]):
        parts.append(Part("act", part.said if part.verb == "act" and not superlative else "search", FINISH))
    if superlative and is_request:
        words = f"the {superlative[1][0]} one"
        parts.append(Part("act", words, part.said) if part.verb == "act" else Part("select", words))
    return Turn(instead=tuple(parts))


def _sends(part: Part) -> bool:
    return part.verb == "submit" or bool(re.search(rf"\b({'|'.join(FINISHES)})\b", part.text, re.I))


def _slot(model: FieldModel) -> Slot:
    field, first = model.field, model.field.controls[0]
    kind, label = first.node.input_type, field.label or first.label
    if field.choices and not all(choice.text.isdecimal() for choice in field.choices):
        return Slot(label, first.id, "choice", tuple(choice.text for choice in field.choices))
    if kind == "date" or model.grammar == "date.gram" or re.search(r"\bdate\b", label, re.I):
        return Slot(label, first.id, "date")
    if kind == "time" or model.grammar == "time.gram":
        return Slot(label, first.id, "time")
    if re.search(r"\byear\b", label, re.I):
        return Slot(label, first.id, "year")
    is_count = field.choices or kind in ("number", "range") or first.role in ("spinbutton", "slider")
    return Slot(label, first.id, "number" if is_count else "text")
