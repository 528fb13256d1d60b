"""What a step would set off that cannot be taken back, whichever command it came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sayward.commands.decision import Situation
from sayward.commands.risk import (
    MAY_DELETE,
    MAY_PAY,
    MAY_SEND,
    beside,
    form_of,
    is_submit_button,
    leads_to_page,
    risk_of,
    takes_payment,
)
from sayward.commands.risk_wording import says_delete
from sayward.commands.twins import told_apart
from sayward.grounding.wording import hidden_words, plain_words
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import brief, called
from sayward.planning.lists import ROW_TAGS
from sayward.protocol import Place, Step
from sayward.scene import Scene

_CLICKS = ("click", "double_click", "open_in_tab")
_MESSAGE_BOX = re.compile(r"\b(message|chat|reply|comment|composer?|say something|ask)\b")
_BINS = frozenset({"trash", "bin", "delete", "deleted", "remove"})
_LEAVING = {
    "close_tab": "Close the tab?",
    "reload": "Reload?",
    "search": "Search the web?",
    "back": "Go back?",
    "forward": "Go forward?",
}
_LOST = "What you entered here would be lost."


@dataclass(frozen=True)
class Consequence:
    """A question that names the action, and what must stay as it is until the answer."""

    question: str
    control: Control | None = None
    # False where only text is lost.
    is_final: bool = True


def consequences(steps: Sequence[Step], situation: Situation) -> Iterator[Consequence]:
    scene, page = situation.scene, situation.page
    focused, is_filled = page.focused, False
    for step in steps:
        if step.action == "press":
            found = _of_key(step.value or "", focused, is_filled, scene)
        else:
            found = _of_pointer(step, scene) or _of_choice(step, page) or _of_leaving(step, situation)
        if found:
            yield found
        if step.node is not None:
            focused, is_filled = page.control(step.node), step.action in ("fill", "type_keys") and bool(step.value)


def _asking(warning: str | None, question: str, control: Control | None) -> Consequence | None:
    return None if warning is None else Consequence(f"{warning} {question}".strip(), control)


def _under(node_id: int | None, point: tuple[float, float] | None, page: Page) -> list[Control]:
    """The controls that a press on an element, or at a point of the screen, would reach."""
    if node := page.tree.nodes.get(-1 if node_id is None else node_id):
        around = (page.control(outer.id) for outer in (node, *page.outline.ancestors(node)))
        return list(filter(None, around))[:1]
    if point is None or (view := page.view.viewport) is None:
        return []
    x, y = view[0] + point[0] * view[2], view[1] + point[1] * view[3]
    boxes = ((control, control.face.box) for control in page.controls if not control.face.covered)
    # Boxes are rounded to whole pixels.
    return [c for c, box in boxes if box and -1 <= x - box[0] <= box[2] + 1 and -1 <= y - box[1] <= box[3] + 1]


def _of_pointer(step: Step, scene: Scene) -> Consequence | None:
    page = scene.page
    reached = _under(step.node, step.point, page)
    if step.action == "drag":
        ends, onto = _under(step.onto, step.end_point, page), page.tree.nodes.get(step.onto or -1)
        for name in (*map(called, ends), *([page.outline.text(onto)] if onto else [])):
            if len(words := plain_words(name)) <= 4 and _BINS.intersection(words):
                return _asking(MAY_DELETE, f"Drop it on {brief(name)}?", next(iter(reached), None))
        # A drag that ends where it began is a click.
        reached = [control for control in reached if control in ends]
    elif step.action not in _CLICKS:
        return None
    risky = ((control, warning) for control in reached if (warning := risk_of(control, scene)) is not None)
    return next((_asking(warning, f"Click {_with_its_row(c, scene)}?", c) for c, warning in risky), None)


def _with_its_row(control: Control, scene: Scene) -> str:
    """Every row may have a Delete, and the question is the last chance to hear that the wrong one was taken."""
    twin = next((c for c in scene.page.controls if c.label == control.label and c.id != control.id), None)
    row = next((node for node in scene.page.outline.ancestors(control.node) if node.tag in ROW_TAGS), None)
    return told_apart([control, twin], scene)[0] if twin and row else called(control)


def _of_choice(step: Step, page: Page) -> Consequence | None:
    """A list of actions may carry one out as soon as it is chosen."""
    if step.action == "select" and says_delete(step.value or ""):
        return Consequence(f"Choose {brief(step.value or '')}?", page.control(step.node))
    return None


def _of_key(chord: str, focused: Control | None, is_filled: bool, scene: Scene) -> Consequence | None:
    key = chord.rpartition("+")[2]
    if key in ("Delete", "Backspace") and not (focused and focused.takes_value) and not _is_in_editor(scene.page):
        return _asking(MAY_DELETE, f"Press {chord}?", focused)
    if key not in ("Enter", " "):
        return None
    if focused is None:
        return _asking(MAY_SEND if key != chord != "Shift+Enter" else None, f"Press {chord}?", None)
    if not focused.is_field:
        return _pressing(focused, scene)
    model = scene.forms.model_of(focused.id)
    if key == " " or (model and model.type == "search") or (focused.is_multiline and chord == "Shift+Enter"):
        return None
    if not focused.is_multiline and (button := _default_button(focused, scene.page)):
        if found := _pressing(button, scene):
            return found
    elif not focused.is_multiline and takes_payment(focused, scene):
        return _asking(MAY_PAY, f"Press {chord}?", focused)
    has_text = focused.takes_text and (is_filled or focused.value.strip())
    sends = has_text and ((focused.is_multiline and key != chord) or _is_chat_box(focused, scene))
    return _asking(MAY_SEND if sends else None, f"Press {chord}?", focused)


def _is_in_editor(page: Page) -> bool:
    node = page.tree.nodes.get(page.view.focus or -1)
    return node is not None and node.tag in ("iframe", "textarea")


def _pressing(control: Control, scene: Scene) -> Consequence | None:
    return _asking(risk_of(control, scene), f"That presses {called(control)}.", control)


def _default_button(field: Control, page: Page) -> Control | None:
    """Enter in a field presses its form's first submit button."""
    form = form_of(field, page)
    return next((c for c in page.controls if is_submit_button(c, page) and form_of(c, page) is form), None)


def _is_chat_box(box: Control, scene: Scene) -> bool:
    """Only the page's script knows whether Enter sends, so any box for a message may."""
    words = " ".join([*plain_words(box.label), *hidden_words(box, scene.page)])
    near = beside(box, scene)
    is_alone = sum(control.takes_text for control in near) <= 1
    return is_alone and (bool(_MESSAGE_BOX.search(words)) or any(risk_of(c, scene) in ("", MAY_SEND) for c in near))


def _of_leaving(step: Step, situation: Situation) -> Consequence | None:
    page, forms = situation.page, situation.scene.forms
    question = f"Go to {Place(url=step.value or '').site}?" if step.action == "open" else _LEAVING.get(step.action)
    link = page.control(step.node) if step.action == "click" else None
    if link and leads_to_page(link):
        question = f"Click {called(link)}?"
    if question is None:
        return None
    given = situation.dialogue.form.answered | {situation.dialogue.form.last}
    for box in (c for c in page.controls if c.takes_text and c.value.strip() and "readonly" not in c.node.attrs):
        model = forms.model_of(box.id)
        if model is None or model.type == "search" or box.disabled:
            continue
        is_given = model.field.controls[0].id in given
        # The browser keeps short fields for the way back, and moving on from them is ordinary.
        if link or step.action in ("back", "forward"):
            is_unsent = box.is_multiline and is_given
        else:
            is_unsent = box.is_multiline or is_given or box is page.focused
        if is_unsent:
            return Consequence(f"{_LOST} {question}", link, is_final=False)
    return None
