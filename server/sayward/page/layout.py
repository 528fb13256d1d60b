"""The text that lines up with a field: in its table's row and column, or on the screen."""

from collections import defaultdict

from sayward.page.flow import Flow, Run
from sayward.page.tree import Box, Node

# In CSS pixels.
_BAND = 40
_REACH_LEFT, _REACH_RIGHT, _REACH_UP, _SLACK = 320, 40, 36, 6
_MAX_SPAN = 50


class Tables:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._read: set[int] = set()
        self._headers: dict[int, tuple[str, str]] = {}

    def headers(self, node: Node) -> tuple[str, str]:
        """The row's and the column's header, for a field whose cell holds no words."""
        ancestors = self._flow.outline.ancestors(node)
        cell = next(
            (a for a in ancestors if a.tag in ("td", "th") or self._flow.size(a) > self._flow.fields_in(a)), None
        )
        if cell is None or cell.tag not in ("td", "th") or self._flow.size(cell) > self._flow.fields_in(cell):
            return "", ""
        table = next((a for a in ancestors if a.tag == "table"), None)
        if table and table.id not in self._read:
            self._read.add(table.id)
            self._read_table(table)
        return self._headers.get(cell.id, ("", ""))

    def _read_table(self, table: Node) -> None:
        flow, elements = self._flow, self._flow.outline.tree.elements
        rows = [r for part in elements(table.children) for r in (part, *elements(part.children)) if r.tag == "tr"]
        above: dict[int, str] = {}
        occupied_until: dict[int, int] = {}
        for number, row in enumerate(rows):
            cells = [cell for cell in elements(row.children) if cell.tag in ("td", "th")]
            texts = ["" if flow.fields_in(cell) else flow.text_in(cell) for cell in cells]
            is_header = not flow.fields_in(row) and any(texts)
            if is_header:
                above = {}
            column, left = 0, ""
            for cell, text in zip(cells, texts, strict=True):
                while occupied_until.get(column, 0) > number:
                    column += 1
                columns = range(column, column + _span(cell, "colspan"))
                occupied_until.update(dict.fromkeys(columns, number + _span(cell, "rowspan")))
                # One text across the table is a title, not a header for each column.
                if is_header and sum(map(bool, texts)) > 1:
                    above.update(dict.fromkeys(columns, text))
                left = text or left
                self._headers[cell.id] = (left, above.get(column, ""))
                column = columns.stop


def _span(cell: Node, attribute: str) -> int:
    written = cell.attr(attribute)
    return min(max(int(written), 1), _MAX_SPAN) if written.isdecimal() else 1


class Screen:
    """Keeps text and fields in horizontal bands, so that a search looks only at what is near."""

    def __init__(self, flow: Flow) -> None:
        self._bands: dict[int, list[tuple[Box, Run | Node]]] = defaultdict(list)
        for item in flow.items:
            box = flow.box(item) if isinstance(item, Run) else item.box
            if box and box[2] > 1 and 1 < box[3] <= 3 * _BAND:
                for band in range(int(box[1] // _BAND), int((box[1] + box[3]) // _BAND) + 1):
                    self._bands[band].append((box, item))

    def beside(self, node: Node, side: str) -> Run | None:
        """The text that is "left", "right" or "above" a field, with no other field between."""
        if node.box is None:
            return None
        band = int(node.box[1] // _BAND)
        # The cap keeps a pile of elements on one spot from costing a search each.
        near = (entry for b in (band - 1, band, band + 1) for entry in self._bands.get(b, ())[:100])
        gaps = [
            (gap, item) for box, item in near if item is not node and (gap := _gap(node.box, box, side)) is not None
        ]
        nearest = min(gaps, key=lambda pair: pair[0])[1] if gaps else None
        return nearest if isinstance(nearest, Run) else None


def _gap(field: Box, other: Box, side: str) -> float | None:
    x, y, width, height = field
    left, top, other_width, other_height = other
    if side == "above":
        gap, reach, aligned = y - top - other_height, _REACH_UP, abs(left - x) <= 4 * _SLACK
    else:
        aligned = min(y + height, top + other_height) - max(y, top) >= min(height, other_height) / 2
        gap, reach = (x - left - other_width, _REACH_LEFT) if side == "left" else (left - x - width, _REACH_RIGHT)
    return gap if aligned and -_SLACK <= gap <= reach else None
