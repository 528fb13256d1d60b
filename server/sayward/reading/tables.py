"""A table's cells by row and column, with their headers."""

from dataclasses import dataclass
from itertools import count

from sayward.page.tree import Node
from sayward.reading.document import Document

TABLE_ROLES = ("table", "grid")
CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
_WIDEST_SPAN, _MOST_SPANNED_PLACES = 50, 100_000


@dataclass(frozen=True, eq=False)
class Cell:
    node: Node
    # From 0, and the first of them for a cell that spans several.
    row: int
    column: int
    text: str
    is_header: bool


class Table:
    def __init__(self, node: Node, document: Document) -> None:
        self.node, self.name = node, document.name(node)
        # A spanning cell is at each place that it covers.
        self.at: dict[tuple[int, int], Cell] = {}
        self.cells: dict[int, Cell] = {}
        rows: dict[int, int] = {}
        # For each row, the first column that may be empty.
        free: dict[int, int] = {}
        roles = [(inner, document.roles.get(inner.id)) for inner in document.page.outline.descendants(node)]
        inside = [inner for inner, role in roles if role in CELL_ROLES]
        own = [cell for cell in inside if document.around(cell, *TABLE_ROLES) is node]
        for element in own:
            holder = document.around(element, "row") or node
            row = rows.setdefault(holder.id, len(rows))
            column = next(column for column in count(free.get(row, 0)) if (row, column) not in self.at)
            text = " ".join(block.text for block in document.blocks_in(element))
            is_header = document.roles[element.id].endswith("header")
            cell = self.cells[element.id] = Cell(element, row, column, text, is_header)
            may_span = len(self.at) < _MOST_SPANNED_PLACES
            height, width = (_span(element, name) if may_span else 1 for name in ("rowspan", "colspan"))
            self.at |= {(row + down, column + across): cell for down in range(height) for across in range(width)}
            free[row] = column + width
        self.rows = len(rows)
        self.columns = max((column + 1 for _, column in self.at), default=0)
        has_headers = any(cell.is_header for cell in self.cells.values())
        is_nested = len(own) < len(inside)
        holds_sections = any(role in ("heading", "main") for _, role in roles)
        # Old pages use tables to place things, and those are read as plain text.
        self.holds_data = bool(own) and (
            has_headers or bool(self.name) or (self.rows > 1 and self.columns > 1 and not (is_nested or holds_sections))
        )
        heads = (row for row in range(self.rows) if not all(c.is_header or not c.text for c in self.row(row)))
        self.header_rows = next(heads, 0)

    def row(self, row: int) -> list[Cell]:
        return list(dict.fromkeys(filter(None, (self.at.get((row, column)) for column in range(self.columns)))))

    def column(self, column: int) -> list[Cell]:
        return list(dict.fromkeys(filter(None, (self.at.get((row, column)) for row in range(self.rows)))))

    def column_header(self, cell: Cell) -> str:
        above = (self.at.get((row, cell.column)) for row in range(min(self.header_rows, cell.row)))
        return " ".join(dict.fromkeys(header.text for header in above if header and header.text))

    def row_header(self, cell: Cell) -> str:
        before = (c for c in self.row(cell.row) if c.is_header and c.column < cell.column)
        return " ".join(header.text for header in before if header.text) if cell.row >= self.header_rows else ""


def data_tables(document: Document) -> list[Table]:
    tables = (Table(node, document) for node in document.with_roles(*TABLE_ROLES))
    return [table for table in tables if table.holds_data]


def _span(cell: Node, attribute: str) -> int:
    written = cell.attr(attribute) or cell.attr(f"aria-{attribute}")
    return min(max(int(written), 1), _WIDEST_SPAN) if written.isdecimal() and len(written) < 6 else 1
