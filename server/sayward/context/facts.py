"""A page cut into the things that it states: sentences, labelled values, short sections, table rows and cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from sayward.reading.document import Block, Document
from sayward.reading.passages import Passage, passage_about
from sayward.reading.tables import Cell, Table

_SENTENCE_GAP = re.compile(
    r"(?<![A-Z]\.)(?<!\b[A-Z][a-z]\.)"
    r"(?<!\b(?:Mrs|Inc|Ave|Ltd|Feb|Aug|Oct|Nov|Dec|Jan|Mon|Fri|Sat|Sun|Tel|etc|e\.g|i\.e|[ap]\.m)\.)"
    r"(?:(?<=[.!?])|(?<=[.!?][”\"’)]))\s+(?=[“\"(]?[A-Z])"
)
_LONGEST_LABEL, _LONGEST_LINE, _LONGEST_SECTION = 5, 16, 60
_MOST_LINES = 10


@dataclass(frozen=True, eq=False)
class Fact:
    passage: Passage
    # The words that state it, and those that label it. The passage holds both.
    value: str
    label: str = ""
    # What it stands under or next to.
    setting: str = ""
    # It is nothing but a heading or a control, so it names a subject and says little of it.
    is_name: bool = False


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_GAP.split(text)


def listed(lines: Sequence[str]) -> str:
    """Lines run together, with a pause after each."""
    return " ".join([*(line if line[-1] in ".,:;!?" else f"{line}," for line in lines[:-1]), *lines[-1:]])


def facts_of(document: Document, tables: Sequence[Table]) -> list[Fact]:
    plain = [
        table for table in tables if all(len(cell.text.split()) <= _LONGEST_SECTION for cell in table.cells.values())
    ]
    tabled = {block for table in plain for block in document.blocks_in(table.node)}
    blocks = [block for block in document.blocks if block.text and block not in tabled]
    return [*_Lines(blocks, document).facts(), *(fact for table in plain for fact in _table_facts(table, document))]


class _Lines:
    def __init__(self, blocks: list[Block], document: Document) -> None:
        self._blocks = blocks
        self._headings = {block for heading in document.headings for block in document.blocks_in(heading)}

    def facts(self) -> Iterator[Fact]:
        heading = ""
        for index, block in enumerate(self._blocks):
            is_heading = block in self._headings
            before = self._blocks[index - 1].text if index and not is_heading else ""
            # A short line is one of a run, such as a product's name and its price.
            near = before if len(before.split()) <= _LONGEST_LINE else ""
            heading = block.text if is_heading else heading
            is_name = is_heading or not any(map(str.isalnum, block.prose))
            for sentence in sentences_of(block.text):
                passage = Passage(sentence, block.node, block.position)
                yield Fact(passage, sentence, "", f"{heading} {near}", is_name or sentence.endswith("?"))
                near = sentence
            if lines := self._labelled_by(block, self._blocks[index + 1 : index + 1 + _MOST_LINES]):
                label = block.text if block.text[-1] in ":?.!" else f"{block.text}:"
                passage = Passage(f"{label} {listed(lines)}", block.node, block.position)
                yield Fact(passage, listed(lines), block.text, heading)

    def _introduces(self, block: Block) -> bool:
        return block in self._headings or block.node.tag in ("dt", "summary") or block.text[-1] in ":?"

    def _labelled_by(self, block: Block, following: list[Block]) -> list[str]:
        """The value, list or opening words that come after a label."""
        size = len(block.text.split())
        section = list(takewhile(lambda later: not self._introduces(later), following))
        if not section or size > 2 * _LONGEST_LINE:
            return []
        first = section[0]
        is_short = len(first.text.split()) <= _LONGEST_LINE
        if not self._introduces(block):
            is_figure = any(map(str.isdigit, first.text)) and len(first.text.split()) <= _LONGEST_LABEL
            is_label = size <= _LONGEST_LABEL and block.prose and first.node.tag != "li" and block.text[-1] != "."
            return (
                [first.text] if is_short and first.prose and (is_label or (is_figure and size <= _LONGEST_LINE)) else []
            )
        if not is_short:
            opening = sentences_of(first.text)
            return opening[: 2 if len(opening[0].split()) <= _LONGEST_LABEL else 1]
        lines: list[Block] = []
        room = _LONGEST_SECTION
        for line in section:
            room -= len(line.text.split())
            if room < 0 or line.node.tag != first.node.tag or (line.node.tag == "p" and line.node is not first.node):
                break
            lines.append(line)
        return [line.text for line in lines] if any(line.prose for line in lines) else []


def _table_facts(table: Table, document: Document) -> Iterator[Fact]:
    heading = document.heading_over(document.ranges[table.node.id].start)
    setting = f"{table.name} {document.name(heading) if heading else ''}"
    top = table.row(0)
    # Without header markup, a first row of words over rows of figures is taken for one.
    has_unmarked_head = (
        not table.header_rows
        and table.columns > 2
        and not any(char.isdigit() for cell in top for char in cell.text)
        and not any(cell.text.endswith(":") for cell in top)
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
        name, whole = first.text.rstrip(": "), listed([stated(cell) for cell in rest])
        if not rest:
            yield Fact(passage_about(first.node, stated(first), document), first.text, column_of(first), setting)
            continue
        yield Fact(
            passage_about(first.node, f"{name}: {whole}", document), whole, name, f"{setting} {column_of(first)}"
        )
        for cell in filter(column_of, rest if len(rest) > 1 else ()):
            passage = passage_about(cell.node, f"{name}, {stated(cell)}", document)
            yield Fact(passage, cell.text, f"{name} {column_of(cell)}", setting)
