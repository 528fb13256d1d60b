"""Words to read out, and where on the page they come from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sayward.page.tree import Node
from sayward.reading.document import Block, Document

_SENTENCE_GAP = re.compile(
    r" (?:\| |(?=[“\"(]?[A-Z])(?:(?<=[.!?] )|(?<=[.!?][”\"’)] ))(?<!\b[A-Z]\. )(?<!\b[A-Z][a-z]\. )"
    r"(?<!\b(?:Mrs|Inc|Ave|Ltd|Mon|Fri|Sat|Sun|Tel|e\.g|i\.e|[ap]\.m)\. ))"
)


@dataclass(frozen=True)
class Passage:
    text: str
    node: Node
    position: int


def passage_about(node: Node, text: str, document: Document) -> Passage:
    return Passage(text, node, document.ranges[node.id].start)


def quoted(blocks: Iterable[Block]) -> tuple[Passage, ...]:
    """The page's words alone, with no roles."""
    return tuple(Passage(block.text, block.node, block.position) for block in blocks if block.text)


def sentences_in(text: str) -> list[str]:
    return list(filter(None, _SENTENCE_GAP.split(text)))
