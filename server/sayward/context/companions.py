"""Controls that a task of several steps will need, though its words may not name them."""

from collections.abc import Sequence

from sayward.context.selector import Clues
from sayward.filling.forms import submit_button
from sayward.page.controls import Control

_MOST_OPENERS, _MOST_FIELDS = 3, 6


def openers(clues: Clues) -> list[Control]:
    """Closed menus, tabs and disclosures: those that hide the task's words, and others if nothing in view fits."""
    catalogue = clues.catalogue
    hiding = {control: len(hidden & clues.terms) for control, hidden in catalogue.closed.items()}
    worth_opening = [control for control, shared in hiding.items() if shared or clues.is_lost]
    worth_opening.sort(key=lambda c: (-hiding[c], c in clues.done, -catalogue.prominence[catalogue.positions[c]]))
    return worth_opening[:_MOST_OPENERS]


def rest_of_form(clues: Clues, best: Sequence[Control]) -> tuple[list[Control], list[Control]]:
    """The submit button of the form in hand, and its empty fields, required ones first."""
    scene, usable = clues.scene, clues.catalogue.positions
    in_hand = (scene.forms.model_of(c.id) for c in (*best, *clues.done, scene.page.focused) if c and c in usable)
    model = next(filter(None, in_hand), None)
    if model is None:
        return [], []
    models = scene.forms.on_form(model.field.form)
    button = submit_button(models, scene.page)
    fields = sorted((other.field for other in models), key=lambda field: not field.required)
    empty = [f.controls[0] for f in fields if not any(c.checked or (c.value and not c.options) for c in f.controls)]
    return [button] if button and button in usable else [], [c for c in empty if c in usable][:_MOST_FIELDS]
