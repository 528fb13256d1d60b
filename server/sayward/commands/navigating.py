"""Moving through a page by its headings, links, fields and other parts, as a screen reader does."""

from dataclasses import replace

from sayward.commands import listing
from sayward.commands.close_reading import controls_at
from sayward.commands.command import Command
from sayward.commands.decision import Decision, Intent, Situation, Slots, problem
from sayward.commands.operate import operate
from sayward.commands.parts import KINDS, sought, visit
from sayward.page.tree import Node
from sayward.reading.document import Block, Document, level_of
from sayward_lm.words import match_key, words_of

_LANDMARKS = {"main": "main", "content": "main", "navigation": "navigation", "footer": "contentinfo"}
_LANDMARKS |= {"banner": "banner", "sidebar": "complementary"}
_NEVER_CLICKED = ("heading", "landmark", "table", "paragraph")


def _move(slots: Slots, situation: Situation) -> Decision | None:
    name, items = sought(slots, situation)
    focused, way = situation.page.focused, slots["order"].lower()
    is_for_the_caret = focused and focused.is_multiline and name in ("item", "paragraph")
    if is_for_the_caret or (name == "field" and situation.dialogue.form.asking is not None):
        return None
    document, here = situation.scene.document, situation.place
    where = "in this dialog" if document.modal else "on this page"
    if not items:
        return problem(f"There is no {name} {where}.")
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


def _move_to_end(slots: Slots, situation: Situation) -> Decision | None:
    """ "The first link" describes something to click, except to a person who is moving through the page."""
    is_a_move = situation.dialogue.reading.is_latest or {"move", "jump"} & set(words_of(situation.heard.text))
    if not is_a_move and match_key(slots["part"]) not in _NEVER_CLICKED:
        return None
    decision = _move({"order": slots["extreme"], "part": slots["part"]}, situation)
    return decision and replace(decision, final=bool(is_a_move) or decision.tone != "problem")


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
    controls = controls_at(here)
    if len(controls) != 1:
        return problem("There is no single link or button here. Say “next link” or “next button”.")
    was = situation.dialogue.reading.spot
    known = was and was.node and was.node.id == controls[0].id and was.document.page.control(was.node.id)
    is_redrawn = was and was.node and here.node.id != page.view.focus and was.text != here.text
    if is_redrawn or (known and known.label != controls[0].label):
        return problem("That has changed since it was read out. Say “where am I”.")
    return operate(Intent("click"), controls[0], situation)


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
            "part": " | ".join(kind.singular for kind in KINDS.values()),
            "level": "1 | 2 | 3 | 4 | 5 | 6 | one | two | three | four | five | six",
        },
    ),
    Command(
        "end_part",
        "[(go | move | jump) to [the]] $extreme $part",
        "Move to the first or last of these. For a link or other control, say “move to”, or it may be clicked.",
        ("first heading",),
        _move_to_end,
        slots={"extreme": "first | last"},
    ),
    *listing.COMMANDS,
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
