"""Moving through a table's cells, and reading its rows and columns."""

from dataclasses import replace

from sayward.commands.command import Command
from sayward.commands.decision import Decision, Situation, Slots, problem
from sayward.commands.numbers import number_in
from sayward.commands.parts import arrive
from sayward.reading.announce import cell_words, table_words
from sayward.reading.passages import passage_about
from sayward.reading.spot import Spot
from sayward.reading.tables import Cell, Table
from sayward_lm.words import words_of

_DIRECTIONS = {"up": ("row", -1), "down": ("row", 1), "left": ("column", -1), "right": ("column", 1)}


def cell_at(spot: Spot, tables: list[Table]) -> tuple[Table, Cell] | None:
    for node in (spot.node, *spot.document.page.outline.ancestors(spot.node)) if spot.node else ():
        for table in tables:
            if node is table.node or node.id in table.cells:
                return table, table.cells.get(node.id) or next(iter(table.cells.values()))
    return None


def _not_in_a_table(slots: Slots, situation: Situation) -> Decision:
    """ "The first row" may describe a control, but "next row" must not be guessed to mean a "Next" link."""
    may_mean_a_control = "extreme" in slots or situation.scene.index.named(situation.heard.text)
    return replace(problem("The reading place is not in a table. Say “next table”."), final=not may_mean_a_control)


def _go(table: Table, cell: Cell, came_from: Cell | None, situation: Situation) -> Decision:
    document = situation.scene.document
    return arrive(Spot.at(cell.node, document), cell_words(cell, table, document, came_from), situation)


def _move(slots: Slots, situation: Situation) -> Decision | None:
    if not (found := cell_at(situation.place, situation.scene.tables)):
        return _not_in_a_table(slots, situation)
    table, cell = found
    way = (slots.get("order") or slots.get("extreme") or slots["direction"]).lower()
    axis, sign = _DIRECTIONS.get(way) or (words_of(slots["axis"])[0], -1 if way in ("previous", "first") else 1)
    line = table.column(cell.column) if axis == "row" else table.row(cell.row)
    line = list(table.cells.values()) if axis == "cell" else line
    ahead = line[::sign][line[::sign].index(cell) + 1 :] if cell in line else []
    if "extreme" in slots:
        return _go(table, (ahead or [cell])[-1], cell if ahead else None, situation)
    return _go(table, ahead[0], cell, situation) if ahead else problem("Edge of table.")


def _go_to(slots: Slots, situation: Situation) -> Decision | None:
    found, number = cell_at(situation.place, situation.scene.tables), number_in(slots["number"])
    if not found or number is None:
        return None
    table, cell = found
    is_row = "row" in slots["axis"].lower()
    wanted = table.at.get((number - 1, cell.column) if is_row else (cell.row, number - 1))
    return _go(table, wanted, None, situation) if wanted else problem(f"This is a {table_words(table)}.")


def _read(slots: Slots, situation: Situation) -> Decision | None:
    if not (found := cell_at(situation.place, situation.scene.tables)):
        return _not_in_a_table(slots, situation)
    (table, cell), document = found, situation.scene.document
    axis = words_of(slots["axis"])[0]
    if axis == "cell":
        return _go(table, cell, None, situation)
    line, header_of = (table.row(cell.row), table.column_header)
    if axis == "column":
        line, header_of = table.column(cell.column), table.row_header
    words = "; ".join(": ".join(filter(None, (header_of(each), each.text or "blank"))) for each in line)
    return Decision("", "plain", passages=(passage_about(cell.node, words, document),))


COMMANDS = (
    Command(
        "next_cell",
        "[(go | move) to [the]] ($order | $extreme) $axis | cell $direction",
        "Move through a table, and hear each header that changes.",
        ("next row", "previous column", "last row"),
        _move,
        slots={"axis": "row | column | cell"},
    ),
    Command("go_to_cell", "go to $axis $number", "Move to a row or column.", ("go to row 3",), _go_to),
    Command(
        "read_cells", "read [this | the] $axis", "Read a row, column or cell, with its headers.", ("read row",), _read
    ),
)
