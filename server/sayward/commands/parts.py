"""The kinds of part that a page is moved through by, and arriving at one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sayward.commands.answering import choice_tips
from sayward.commands.decision import Decision, Situation, Slots
from sayward.commands.numbers import number_in
from sayward.commands.reading_state import ReadingState
from sayward.page.tree import Node
from sayward.phrasing import brief, sentences
from sayward.protocol import Step
from sayward.reading import announce
from sayward.reading.document import Block, Document, level_of
from sayward.reading.spot import Spot
from sayward.reading.tables import CELL_ROLES
from sayward.scene import Scene

_LEAST_PARAGRAPH_WORDS = 6
_MISREAD = ("", "paragraph", "list", "listitem", "article", "group", *CELL_ROLES)


@dataclass(frozen=True)
class Kind:
    singular: str
    plural: str
    find: Callable[[Scene], Sequence[Node | Block]]


def _roles(*roles: str) -> Callable[[Scene], list[Node]]:
    return lambda scene: scene.document.with_roles(*roles)


def _fields(scene: Scene) -> list[Node]:
    """A group of radio buttons is one field, met at its chosen button."""
    controls = []
    for model in scene.forms.models:
        usable = [c for c in model.field.controls if not c.disabled and c.id in scene.document.ranges]
        is_group = all(control.role == "radio" for control in usable)
        controls += sorted(usable, key=lambda control: not control.checked)[:1] if is_group else usable
    return sorted((control.node for control in controls), key=lambda node: scene.document.ranges[node.id].start)


def _edit_fields(scene: Scene) -> list[Node]:
    return [node for node in _fields(scene) if (control := scene.page.control(node.id)) and control.takes_text]


def _paragraphs(scene: Scene) -> list[Block]:
    document = scene.document
    return [
        block
        for block in document.blocks
        if block.prose
        and (block.node.tag == "p" or len(block.prose.split()) >= _LEAST_PARAGRAPH_WORDS)
        and not document.around(block.node, "heading")
    ]


KINDS = {
    "heading": Kind("heading | header", "headings | headers", lambda scene: scene.document.headings),
    "landmark": Kind("landmark | region", "landmarks | regions", lambda scene: scene.document.landmarks),
    "link": Kind("link", "links", _roles("link")),
    "field": Kind("field | form field", "fields | form fields", _fields),
    "button": Kind("button", "buttons", _roles("button")),
    "check box": Kind("checkbox | check box", "checkboxes | check boxes", _roles("checkbox", "switch")),
    "edit field": Kind("edit field | edit box | text field | text box", "edit fields | text fields", _edit_fields),
    "combo box": Kind("combo box | dropdown | drop down", "combo boxes | dropdowns", _roles("combobox", "listbox")),
    "radio button": Kind("radio button", "radio buttons", _roles("radio")),
    "control": Kind("control", "controls", lambda s: s.document.with_roles(*{c.role for c in s.page.controls})),
    "table": Kind("table", "tables", lambda scene: [table.node for table in scene.tables]),
    "list": Kind("list", "lists", lambda s: [n for n in s.document.with_roles("list") if s.document.blocks_in(n)]),
    "image": Kind("image | graphic | picture", "images | graphics | pictures", _roles("img")),
    "paragraph": Kind("paragraph", "paragraphs", _paragraphs),
    "item": Kind("item | line", "items | lines", lambda scene: scene.document.blocks),
}
_NAMES = {word: name for name, k in KINDS.items() for word in f"{k.singular} | {k.plural}".split(" | ")}


def spot_of(item: Node | Block, document: Document) -> Spot:
    return Spot(document, item.node, item.position) if isinstance(item, Block) else Spot.at(item, document)


def words_for(item: Node | Block, scene: Scene) -> str:
    document = scene.document
    if isinstance(item, Block):
        return announce.block_words(item, document)
    table = next((table for table in scene.tables if table.node is item), None) if item.tag != "a" else None
    return announce.table_words(table) if table else announce.element_words(item, document)


def arrive(spot: Spot, words: str, situation: Situation) -> Decision:
    """Real focus goes there too, unless that would make a screen reader read more than this."""
    assert spot.node
    document, node = spot.document, spot.node
    is_whole = document.ranges[node.id].start == spot.position or len(document.blocks_in(node)) == 1
    # On focusing these, Orca reads a paragraph twice, a list to its end, and a cell without its headers.
    is_misread = situation.screen_reader and document.roles.get(node.id, "") in _MISREAD
    steps = (Step(action="focus", node=node.id, says=words, optional=True),) * (is_whole and not is_misread)
    return Decision(words, "plain", steps, reading=ReadingState(spot, situation.page.view.focus, is_latest=True))


def visit(item: Node | Block, situation: Situation) -> Decision:
    scene, document = situation.scene, situation.scene.document
    spot, words = spot_of(item, document), words_for(item, scene)
    control = scene.page.control(item.id) if isinstance(item, Node) else None
    if isinstance(item, Node) and not control and document.roles.get(item.id) not in ("heading", "img"):
        table = next((table for table in scene.tables if table.node is item), None)
        if table and (cell := next(iter(table.cells.values()))):
            return arrive(spot, sentences(words, announce.cell_words(cell, table, document)), situation)
        words = sentences(words, *(brief(announce.block_words(b, document), 120) for b in document.blocks_in(item)[:1]))
    decision = arrive(spot, words, situation)
    if not (control and control.options):
        return decision
    return replace(decision, reply=sentences(words, "Options:"), tips=choice_tips(o.text for o in control.options))


def sought(slots: Slots, situation: Situation) -> tuple[str, list[Node | Block]]:
    scene, document = situation.scene, situation.scene.document
    name = _NAMES[(slots.get("part") or slots.get("parts") or "heading").lower()]
    items = list(KINDS[name].find(scene))
    if level := number_in(slots.get("level", "")):
        name, items = f"level {level} heading", [n for n in document.headings if level_of(n) == level]
    return name, [item for item in items if document.is_in_reach(spot_of(item, document).position)]
