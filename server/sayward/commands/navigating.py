"""Moving through a page by its headings, links, fields and other parts, as a screen reader does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sayward.commands.answering import choice_tips
from sayward.commands.command import Command
from sayward.commands.decision import Decision, Intent, Situation, Slots, problem
from sayward.commands.numbers import number_in
from sayward.commands.offers import offer
from sayward.commands.operate import operate
from sayward.commands.reading_state import ReadingState
from sayward.commands.replies import brief, sentences
from sayward.page.tree import Node
from sayward.protocol import Step
from sayward.reading import announce
from sayward.reading.document import Block, Document, level_of
from sayward.reading.spot import Spot
from sayward.reading.tables import CELL_ROLES
from sayward.scene import Scene
from sayward_lm.words import match_key, words_of

_LEAST_PARAGRAPH_WORDS = 6
_LISTED_AT_A_TIME = 9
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


def _paragraphs(scene: Scene) -> list[Block]:
    document = scene.document
    return [
        block
        for block in document.blocks
        if block.prose
        and (block.node.tag == "p" or len(block.prose.split()) >= _LEAST_PARAGRAPH_WORDS)
        and not document.around(block.node, "heading")
    ]


_KINDS = {
    "heading": Kind("heading | header", "headings | headers", lambda scene: scene.document.headings),
    "landmark": Kind("landmark | region", "landmarks | regions", lambda scene: scene.document.landmarks),
    "link": Kind("link", "links", _roles("link")),
    "field": Kind("field | form field", "fields | form fields", _fields),
    "button": Kind("button", "buttons", _roles("button")),
    "check box": Kind("checkbox | check box", "checkboxes | check boxes", _roles("checkbox", "switch")),
    "radio button": Kind("radio button", "radio buttons", _roles("radio")),
    "control": Kind("control", "controls", lambda s: s.document.with_roles(*{c.role for c in s.page.controls})),
    "table": Kind("table", "tables", lambda scene: [table.node for table in scene.tables]),
    "list": Kind("list", "lists", lambda s: [n for n in s.document.with_roles("list") if s.document.blocks_in(n)]),
    "image": Kind("image | graphic | picture", "images | graphics | pictures", _roles("img")),
    "paragraph": Kind("paragraph", "paragraphs", _paragraphs),
    "item": Kind("item | line", "items | lines", lambda scene: scene.document.blocks),
}
_NAMES = {word: name for name, k in _KINDS.items() for word in f"{k.singular} | {k.plural}".split(" | ")}
_LANDMARKS = {"main": "main", "content": "main", "navigation": "navigation", "footer": "contentinfo"}
_LANDMARKS |= {"banner": "banner", "sidebar": "complementary"}


def _spot(item: Node | Block, document: Document) -> Spot:
    return Spot(document, item.node, item.position) if isinstance(item, Block) else Spot.at(item, document)


def _label(item: Node | Block, scene: Scene) -> str:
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
    spot, words = _spot(item, document), _label(item, scene)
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


def _sought(slots: Slots, situation: Situation) -> tuple[str, list[Node | Block]]:
    scene, document = situation.scene, situation.scene.document
    name = _NAMES[" ".join((slots.get("part") or slots.get("parts") or "heading").lower().split()).strip(".!?")]
    items = list(_KINDS[name].find(scene))
    if level := number_in(slots.get("level", "")):
        name, items = f"level {level} heading", [n for n in document.headings if level_of(n) == level]
    if document.modal:
        items = [item for item in items if _spot(item, document).position in document.ranges[document.modal.id]]
    return name, items


def _move(slots: Slots, situation: Situation) -> Decision | None:
    name, items = _sought(slots, situation)
    focused, way = situation.page.focused, slots["order"].lower()
    is_for_the_caret = focused and focused.is_multiline and name in ("item", "paragraph")
    if is_for_the_caret or (name == "field" and situation.dialogue.form.asking is not None):
        return None
    document, here = situation.scene.document, situation.place
    where = "in this dialog" if document.modal else "on this page"
    if not items:
        return replace(problem(f"There is no {name} {where}."), final=way not in ("first", "last"))
    if way in ("first", "last"):
        return visit(items[0 if way == "first" else -1], situation)
    is_forward = way in ("next", "forward")

    def lies_that_way(item: Node | Block) -> bool:
        if isinstance(item, Block):
            index = document.index_at(item.position)
            return index > here.index if is_forward else index < here.index + (here.node is None)
        span = document.ranges[item.id]
        if is_forward:
            return span.start > here.position or (span.start == here.position and item is not here.node)
        return span.stop <= here.position

    found = next(filter(lies_that_way, items if is_forward else reversed(items)), None)
    return visit(found, situation) if found else problem(f"No {'next' if is_forward else 'previous'} {name} {where}.")


def _list(slots: Slots, situation: Situation) -> Decision | None:
    name, items = _sought(slots, situation)
    if not items:
        return problem(f"There is no {name} here.")
    return _offer(announce.counted(len(items), name), items, 0, situation)


def _offer(opening: str, items: Sequence[Node | Block], start: int, situation: Situation) -> Decision:
    end, document = start + _LISTED_AT_A_TIME, situation.scene.document

    def short(item: Node | Block) -> str:
        if isinstance(item, Node) and (control := situation.page.control(item.id)) and control.label:
            return control.label
        is_heading = isinstance(item, Node) and document.roles.get(item.id) == "heading"
        return _label(item, situation.scene).replace(", heading level", ", level" if is_heading else ", heading level")

    question = sentences(opening, "Say a number, or “more”." if items[end:] else "Say a number.")
    decision = offer(question, [(short(item), visit(item, situation)) for item in items[start:end]])
    assert decision.dialogue
    more = (lambda: _offer(f"{len(items) - end} more", items, end, situation)) if items[end:] else None
    return replace(decision, dialogue=replace(decision.dialogue, more=more))


def _more(slots: Slots, situation: Situation) -> Decision | None:
    return situation.dialogue.more() if situation.dialogue.more else None


def heading_called(words: str, document: Document) -> Node | None:
    wanted = set(words_of(words)) - {"the"}
    same = [node for node in document.headings if match_key(document.name(node)) == match_key(words)]
    fitting = same or [node for node in document.headings if wanted and wanted <= set(words_of(document.name(node)))]
    return min(fitting, key=lambda node: len(document.name(node)), default=None)


def _go_to_heading(slots: Slots, situation: Situation) -> Decision | None:
    heading = heading_called(slots["words"], situation.scene.document)
    return visit(heading, situation) if heading else None


def _go_to_landmark(slots: Slots, situation: Situation) -> Decision | None:
    document, role = situation.scene.document, _LANDMARKS[words_of(slots["landmark"])[0]]
    found = [node for node in document.landmarks if document.roles[node.id] == role]
    found = found or sorted(document.headings, key=level_of) * (role == "main")
    return visit(found[0], situation) if found else replace(problem("This page does not mark that part."), final=False)


def _skip_past(slots: Slots, situation: Situation) -> Decision | None:
    document, here = situation.scene.document, situation.place
    holder = here.node and document.around(here.node, "list", "table", "grid", "navigation")
    if holder is None:
        return problem("The reading place is not in a list or table.")
    after = document.blocks[document.index_at(document.ranges[holder.id].stop - 1) + 1 :]
    return visit(after[0], situation) if after else problem("Nothing follows it.")


def _activate(slots: Slots, situation: Situation) -> Decision | None:
    page, here = situation.page, situation.place
    if here.node is None:
        return None
    around = (page.control(node.id) for node in (here.node, *page.outline.ancestors(here.node)))
    block = here.document.blocks[here.index] if here.index >= 0 else None
    controls = list(filter(None, around))[:1] or (block.controls if block else [])
    if len(controls) != 1:
        return problem("There is no single link or button here. Say “next link” or “next button”.")
    was = situation.dialogue.reading.spot
    known = was and was.node and was.node.id == controls[0].id and was.document.page.control(was.node.id)
    is_redrawn = was and was.node and here.node.id != page.view.focus and _text_at(was) != _text_at(here)
    if is_redrawn or (known and known.label != controls[0].label):
        return problem("That has changed since it was read out. Say “where am I”.")
    return operate(Intent("click"), controls[0], situation)


def _text_at(spot: Spot) -> str:
    return spot.document.blocks[spot.index].text if spot.index >= 0 else ""


COMMANDS = (
    Command(
        "next_part",
        "[(go | move | jump) to [the]] $order ($part | heading [level] $level | level $level heading)",
        "Move the reading place and the focus, and hear what is there.",
        ("next heading", "previous link", "next heading level 2", "next field"),
        _move,
        tip=lambda situation: "next heading" if situation.scene.document.headings else None,
        slots={
            "order": "next | previous | forward",
            "part": " | ".join(kind.singular for kind in _KINDS.values()),
            "level": "1 | 2 | 3 | 4 | 5 | 6 | one | two | three | four | five | six",
        },
    ),
    Command(
        "end_part",
        "[(go | move | jump) to [the]] $extreme $still_part",
        "Move to the first or last of these.",
        ("first heading",),
        lambda slots, situation: _move({"order": slots["extreme"], "part": slots["still_part"]}, situation),
        slots={"extreme": "first | last", "still_part": "heading | landmark | table | paragraph"},
    ),
    Command(
        "list_parts",
        "(list | show | read) [all] [the] $parts | $parts list",
        "Hear a numbered list, and say a number to move there.",
        ("list headings", "list links"),
        _list,
        slots={"parts": " | ".join(kind.plural for name, kind in _KINDS.items() if name != "item")},
    ),
    Command("list_more", "[show | list] more", "Hear the next part of such a list.", ("more",), _more),
    Command(
        "go_to_landmark",
        "(go | skip | jump) to [the] $landmark",
        "Move to a landmark.",
        ("go to main content",),
        _go_to_landmark,
        slots={"landmark": "main [content] | content | navigation | footer | banner | sidebar"},
    ),
    Command(
        "go_to_heading",
        "(go | jump | move) to [the] (heading $words | $words heading) | jump to $words",
        "Move to the heading with these words.",
        ("go to heading delivery",),
        _go_to_heading,
    ),
    Command(
        "skip_past",
        "(skip [past] | leave | exit) (this | the) (list | table | navigation)",
        "Move to what follows.",
        ("skip this list",),
        _skip_past,
    ),
    Command(
        "activate",
        "(click | press | open | follow | activate) (it | that | this) [link | button] | activate",
        "Use the link or button at the reading place.",
        ("click it",),
        _activate,
        confirms=True,
    ),
)
