"""Finds a value that an instruction points to on the page: "the order number", "Ann's phone", "the text above"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sayward.grounding.wording import stem
from sayward.planning.lists import controls_in
from sayward.planning.quoting import unsealed
from sayward.planning.reference import POSITION, at_place, place_of
from sayward.planning.referents import referents, stems_of
from sayward.scene import Scene

_FILLER = frozenset(
    map(
        stem,
        "the value values of for in from s shown listed given displayed below above on page table row column cell that "
        "is it its my your text contents content same as corresponding matching you see box field what".split(),
    )
)
_LABELLED = re.compile(r"(.{1,40}?)(?::| is| =) +(\S.*)")
_ONE_WORD = re.compile(rf"(?:the )?({POSITION.pattern}) word(?: (?:of|in|from) (.+))?", re.I)
_THE_TEXT = re.compile(
    rf"(?:the |this )?({POSITION.pattern})? ?(?:following )?(?:text|paragraph|passage|sentence|words?|phrase|line)"
    r"(?: shown| displayed| given)?(?: below| above| on the page| here)?",
    re.I,
)


def value_of(phrase: str, scene: Scene) -> str | None:
    """Never a secret, and nothing if two values fit equally."""
    if found := _ONE_WORD.fullmatch(phrase):
        words = (value_of(found[2] or "the text", scene) or "").split()
        return next((word.strip(".,;:!?") for word in at_place(place_of(found[1]), words)), None)
    for value in (labelled_value(unsealed(phrase), scene), _held_by_field(phrase, scene)):
        if value is not None:
            return value
    return _passage(found[1], scene) if (found := _THE_TEXT.fullmatch(phrase)) else None


def labelled_value(words: str, scene: Scene) -> str | None:
    wanted = _telling(words)
    fits: dict[str, int] = {}
    for label, value in _pairs(scene) if wanted else ():
        if value and wanted <= (have := _telling(label)):
            fits[value] = min(fits.get(value, len(have)), len(have))
    best = [value for value, fit in fits.items() if fit == min(fits.values())]
    return best[0] if len(best) == 1 else None


def _held_by_field(phrase: str, scene: Scene) -> str | None:
    filled = [c for c in scene.page.controls if c.takes_value and c.value and not c.node.secret]
    found = referents(re.split(r"\b(?:in|from|of|inside) ", phrase)[-1], filled, scene.page).controls
    return found[0].node.value or found[0].value if len(found) == 1 else None


def _passage(position: str | None, scene: Scene) -> str | None:
    """With no position, the page's only plain text, or the one that is much its longest."""
    page, headings = scene.page, {heading.id for heading in scene.document.headings}
    labels = {control.label for control in page.controls if control.caption and control.name}
    blocks = (b for b in scene.document.blocks if b.node.id not in headings and b.prose not in labels)
    texts = [block.prose for block in blocks if block.prose and not controls_in(block.node, page)]
    if position:
        return next(iter(at_place(place_of(position), texts)), None)
    longest, *others = sorted(texts, key=len, reverse=True) or [""]
    return longest if longest and all(2 * len(other) < len(longest) for other in others) else None


def _telling(text: str) -> set[str]:
    return set(stems_of(text)) - _FILLER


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
        if (block.node.tag == "dt" or block.prose.endswith(":")) and not block.controls:
            yield block.prose, following.prose
    for block in blocks:
        marked = [n for n in page.outline.descendants(block.node) if n.tag in ("b", "strong", "code", "mark", "span")]
        if len(marked) == 1 and (value := page.outline.text(marked[0])) and not block.prose.startswith(value):
            yield block.prose.partition(value)[0], value
        elif (found := _LABELLED.match(block.prose)) and not any(control.is_field for control in block.controls):
            yield found[1], found[2].removesuffix(".")
