"""A page cut into the things that it states: sentences, labelled values, short sections, table rows and cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from sayward.reading.document import Block, Document
from sayward.reading.passages import Passage, passage_about, sentences_in
from sayward.reading.tables import Cell, Table

# In words.
_LONGEST_LABEL, _LONGEST_LINE, _LONGEST_SECTION = 5, 16, 60
_MOST_LINES = 12


@dataclass(frozen=True, eq=False)
class Fact:
    passage: Passage
    # The passage without the words that label it.
    value: str
    # What it stands under or next to.
    setting: str
    # The same for the rows of one table, the cells of one column, and like lines of one list.
    series: object
    # It is nothing but a short heading, a control or a question, so it names a subject and says little of it.
    is_name: bool = False
    is_tabled: bool = False
    # For one cell of several in a row, its column's header.
    column: str = ""


def listed(lines: Sequence[str]) -> str:
    """Lines run together, with a pause after each."""
    return " ".join([*(line if line[-1] in ".,:;!?" else f"{line}," for line in lines[:-1]), *lines[-1:]])


def facts_of(document: Document, tables: Sequence[Table]) -> list[Fact]:
    # A table whose cells hold whole paragraphs is searched as text.
    terse = [table for table in tables if all(_size(cell.text) <= _LONGEST_SECTION for cell in table.cells.values())]
    tabled = {block for table in terse for block in document.blocks_in(table.node)}
    blocks = [block for block in document.blocks if block.text and block not in tabled]
    return [*_Lines(blocks, document).facts(), *(fact for table in terse for fact in _table_facts(table, document))]


def _size(text: str) -> int:
    return len(text.split())


class _Lines:
    def __init__(self, blocks: list[Block], document: Document) -> None:
        self._blocks, self._parents = blocks, document.page.outline.parent
        self._headings = {block for heading in document.headings for block in document.blocks_in(heading)}

    def facts(self) -> Iterator[Fact]:
        heading = before = ""
        for index, block in enumerate(self._blocks):
            if is_heading := block in self._headings:
                heading, before = block.text, ""
            is_title = is_heading and _size(block.text) <= _LONGEST_LABEL and not any(map(str.isdigit, block.text))
            is_name = is_title or not any(map(str.isalnum, block.prose))
            holder = self._parents.get(block.node.id, block.node).id
            for sentence in sentences_in(block.text):
                passage = Passage(sentence, block.node, block.position)
                yield Fact(passage, sentence, f"{heading} {before}", holder, is_name or sentence[-1] in "?:")
                before = sentence
            # A short line is one of a run, such as a product's name and its price.
            before = block.text if _size(block.text) <= _LONGEST_LINE else ""
            if value := listed(self._labelled_by(block, self._blocks[index + 1 : index + 1 + _MOST_LINES])):
                label = block.text if block.text[-1] in ":?.!," else f"{block.text}:"
                yield Fact(Passage(f"{label} {value}", block.node, block.position), value, heading, (holder, "pairs"))
        yield from self._broken_lines()

    def _broken_lines(self) -> Iterator[Fact]:
        """The few short lines of one paragraph, such as an address."""
        for node, (first, *rest) in groupby(self._blocks, lambda block: block.node):
            lines = [block.text for block in (first, *rest)]
            if 1 < len(lines) <= _MOST_LINES / 2 and all(_size(line) <= _LONGEST_LINE / 2 for line in lines):
                yield Fact(Passage(listed(lines), node, first.position), listed(lines), "", first, not first.prose)

    def _introduces(self, block: Block) -> bool:
        return block in self._headings or block.node.tag in ("dt", "summary") or block.text[-1] in ":?"

    def _labelled_by(self, block: Block, following: list[Block]) -> list[str]:
        """The value, list or opening words that come after a label."""
        section = list(takewhile(lambda later: not self._introduces(later), following))
        if not section or _size(block.text) > 2 * _LONGEST_LINE:
            return []
        first = section[0]
        if not self._introduces(block):
            return [first.text] if _is_pair(block, first) else []
        if _size(first.text) > _LONGEST_LINE:
            opening = sentences_in(first.text)
            return opening[: 2 if _size(opening[0]) <= _LONGEST_LABEL else 1]
        lines: list[Block] = []
        room = _LONGEST_SECTION
        for line in section:
            room -= _size(line.text)
            if room < 0 or line.node.tag != first.node.tag or (line.node.tag == "p" and line.node is not first.node):
                break
            lines.append(line)
        return [line.text for line in lines] if any(line.prose for line in lines) else []


def _is_pair(label: Block, value: Block) -> bool:
    """Without markup or a colon to say so: a few words and then a short line, or a name and then a figure."""
    if any(control.role != "link" for control in label.controls):
        return False
    if not value.prose or label.text[-1] == "." or ": " in label.text or not any(map(str.isalpha, label.text)):
        return False
    if any(map(str.isdigit, value.text)) and _size(value.text) <= _LONGEST_LABEL:
        return _size(label.text) <= _LONGEST_LINE
    is_label = bool(label.prose) and _size(label.text) <= _LONGEST_LABEL
    return is_label and _size(value.text) <= _LONGEST_LINE and value.node.tag != "li"


def _table_facts(table: Table, document: Document) -> Iterator[Fact]:
    heading = document.heading_over(document.ranges[table.node.id].start)
    setting = f"{table.name} {document.name(heading) if heading else ''}"
    # Without header markup, a first row of words alone over three columns or more is taken for the headers.
    has_unmarked_head = (
        not table.header_rows
        and table.columns > 2
        and not any(any(map(str.isdigit, cell.text)) or cell.text.endswith(":") for cell in table.row(0))
    )

    def column_of(cell: Cell) -> str:
        above = table.at.get((0, cell.column))
        return above.text if has_unmarked_head and above else table.column_header(cell)

    def stated(cell: Cell) -> str:
        return f"{column_of(cell)}: {cell.text}" if column_of(cell) else cell.text

    for row in range(table.header_rows or has_unmarked_head, table.rows):
        filled = [cell for cell in table.row(row) if cell.text]
        if not filled:
            continue
        first, *rest = filled
        name, around = first.text.rstrip(": "), f"{setting} {column_of(first)}"
        whole = f"{name}: {listed([stated(cell) for cell in rest])}" if rest else stated(first)
        values = listed([cell.text for cell in rest or filled])
        yield Fact(passage_about(first.node, whole, document), values, around, table, is_tabled=True)
        for cell in filter(column_of, rest if len(rest) > 1 else ()):
            passage = passage_about(cell.node, f"{name}, {stated(cell)}", document)
            yield Fact(passage, cell.text, around, (table, cell.column), is_tabled=True, column=column_of(cell))
