"""Finds a value that an instruction points to on the page: "the order number", "Ann's phone", "the text above"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sayward.grounding.wording import stem
from sayward.planning.quoting import unsealed
from sayward.planning.reference import referents
from sayward.scene import Scene
from sayward_lm.words import terms

_FILLER = frozenset(
    map(
        stem,
        "the value values of for in from s shown listed given displayed below above on page table row column cell that "
        "is it its my text contents content same as corresponding you see box field".split(),
    )
)
_LABELLED = re.compile(r"(.{1,40}?)(?::| is| =) +(\S.*)")


def value_of(phrase: str, scene: Scene) -> str | None:
    """Never a secret, and nothing if two values fit equally."""
    wanted = _telling(unsealed(phrase))
    fits: dict[str, int] = {}
    for label, value in _pairs(scene) if wanted else ():
        if value and wanted <= (have := _telling(label)):
            fits[value] = min(fits.get(value, len(have)), len(have))
    if fits:
        best = [value for value, fit in fits.items() if fit == min(fits.values())]
        return best[0] if len(best) == 1 else None
    filled = [c for c in scene.page.controls if c.takes_value and c.value and not c.node.secret]
    source = re.split(r"\b(?:in|from|of) ", phrase)[-1]
    found = referents(source, filled, scene.page).controls
    return found[0].node.value or found[0].value if len(found) == 1 else None


def _telling(text: str) -> set[str]:
    return set(map(stem, terms(text))) - _FILLER


def _pairs(scene: Scene) -> Iterator[tuple[str, str]]:
    """Each value with the words that label it."""
    for table in scene.tables:
        for cell in table.cells.values():
            row = table.row(cell.row)
            if row.index(cell):
                head = table.at.get((0, cell.column))
                header = head.text if head and cell.row and (table.header_rows or table.columns > 2) else ""
                yield from ((f"{other.text} {header}", cell.text) for other in row if other.column < cell.column)
    yield from ((c.label, c.value) for c in scene.page.controls if c.takes_value and not c.node.secret)
    page, blocks = scene.page, [block for block in scene.document.blocks if block.prose]
    for block, following in pairwise(blocks):
        if block.node.tag == "dt" or block.prose.endswith(":"):
            yield block.prose, following.prose
    for block in blocks:
        marked = [n for n in page.outline.descendants(block.node) if n.tag in ("b", "strong", "code", "mark", "span")]
        if len(marked) == 1 and (value := page.outline.text(marked[0])) and not block.prose.startswith(value):
            yield block.prose.partition(value)[0], value
        elif found := _LABELLED.match(block.prose):
            yield found[1], found[2].removesuffix(".")
