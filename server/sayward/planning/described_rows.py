"""Finds the row, card or message that some words describe."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from sayward.grounding.features import place_named
from sayward.grounding.wording import plain_words, stem
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.planning.quoting import quotation_in, unsealed
from sayward.reading.document import Document
from sayward_lm.words import terms

# Words that say what kind of thing is meant, and need not be on the page.
_KINDS = frozenset(
    map(
        stem,
        "row line card item entry record result email e mail message post comment tweet note user person contact "
        "product order task file thread conversation one section form dialog list table listing option".split(),
    )
)
_LINKING = frozenset(
    map(
        stem,
        "the a an my our s by from of for with about to in on at that which whose is are was has have named called "
        "titled sent written posted says containing contains mentions all every each any and name subject".split(),
    )
)
EVERY = re.compile(r"\b(all|every|each|both|(?:first|top|last) (?:\d+|two|three|four|five|six))\b", re.I)
_MONEY, _DURATION = r"[$£€]\s?(\d[\d,]*\.?\d*)|(\d[\d,]*\.?\d*)\s?(?:[$£€]|usd|eur|gbp)", r"(\d+)\s?h\w*\s?(\d+)?"
_EXTREMES = {
    "cheapest|least expensive|lowest[- ]priced?": (min, _MONEY),
    "dearest|most expensive|priciest|highest[- ]priced?": (max, _MONEY),
    "shortest|quickest|fastest": (min, _DURATION),
    "longest|slowest": (max, _DURATION),
    "smallest|lowest|fewest|least": (min, ""),
    "largest|biggest|highest|greatest|most|best": (max, ""),
}
_NUMBER = r"(-?\d[\d,]*\.?\d*)"
_LEAST_ALIKE, _MOST_COMPARED = 0.5, 40


def rows_like(phrase: str, document: Document) -> list[Node]:
    """Empty unless some row has every telling word."""
    text, page = unsealed(phrase), document.page
    extreme = next(
        ((pattern, *how) for pattern, how in _EXTREMES.items() if re.search(rf"\b({pattern})\b", text, re.I)), None
    )
    place = None if quotation_in(phrase) else place_named(plain_words(text))
    rest = re.sub(rf"\b({extreme[0]})\b", "", text, flags=re.I) if extreme else text
    wanted = [t for t in map(stem, terms(quotation_in(phrase) or rest)) if t not in _KINDS | _LINKING]
    rows = _holding(wanted, document, "".join(re.findall(r"(?<!\w)[@#]", text)[:1])) if wanted else []
    if rows and not extreme:
        return rows
    if (
        run := re.search(r"\b(first|top|last) (\d+) ", " ".join(terms(text)).replace("1 st", "first") + " ")
    ) and not rows:
        every = _longest_list(document)
        return every[-int(run[2]) :] if run[1] == "last" else every[: int(run[2])]
    if place and not extreme:
        wanted = [t for t in map(stem, plain_words(text)) if t not in _KINDS | _LINKING and not _is_place(t, text)]
        rows = (_holding(wanted, document) if wanted else []) or _longest_list(document) * (len(wanted) < 2)
        return [rows[place - (place > 0)]] if abs(place) <= len(rows) else []
    if not extreme:
        return []
    rows = rows if rows[1:] else _longest_list(document)
    sizes = {row.id: size for row in rows if (size := _size(row, extreme[2], wanted, document)) is not None}
    return [page.tree.nodes[extreme[1](sizes, key=sizes.__getitem__)]] if len(sizes) > 1 else []


def _is_place(word: str, text: str) -> bool:
    return (
        word.isdigit()
        or word in ("st", "nd", "rd", "th")
        or any(stem(said) == word and place_named([said, "one"]) for said in plain_words(text))
    )


def text_of(node: Node, document: Document) -> str:
    return document.page.outline.text(node, lambda inner: None if inner.rendered else inner.attr("alt") or None)


def _holding(wanted: list[str], document: Document, sign: str = "") -> list[Node]:
    page = document.page
    own_terms = {n.id: own for n in page.outline.order if not n.hidden and (own := _own_terms(n))}
    counts = {term: sum(term in own for own in own_terms.values()) for term in wanted}
    rarest = min(wanted, key=counts.__getitem__)
    # A row where the words stand alone, as a sender's name does, beats one that only mentions them.
    rows: dict[int, Node] = {}
    plain: dict[int, Node] = {}
    for node in (page.tree.nodes[node_id] for node_id, own in own_terms.items() if rarest in own):
        for row in islice(rows_round(node, page), 2):
            if set(wanted) <= {t for n in (row, *page.outline.descendants(row)) for t in own_terms.get(n.id, ())}:
                stands_alone = set(own_terms[node.id]) <= {*wanted, *_KINDS} and _has_sign(node, sign)
                (plain if stands_alone else rows)[row.id] = row
                break
    return list((plain or rows).values())


def _has_sign(node: Node, sign: str) -> bool:
    """ "@ann" is not "Ann"."""
    return any(isinstance(child, str) and sign in child for child in node.rendered)


def _own_terms(node: Node) -> list[str]:
    words = " ".join([*(child for child in node.rendered if isinstance(child, str)), node.attr("alt")])
    return [*map(stem, terms(words))] if words.strip() and node.tag not in ("title", "option") else []


def rows_round(node: Node, page: Page) -> Iterator[Node]:
    """Innermost first: elements with controls that have siblings like them, or else the nearest with a control."""
    holders = [n for n in (node, *page.outline.ancestors(node)) if n.tag not in ("td", "th", "body", "html")]
    repeated = (n for n in holders if (n.tag in ("tr", "li", "article") or _has_peer(n, page)) and controls_in(n, page))
    has_yielded = False
    for row in repeated:
        is_only_its_name = page.control(row.id) and not page.tree.elements(row.rendered)
        if not is_only_its_name or not any(n.tag in ("tr", "li", "article") for n in holders[1:]):
            has_yielded = True
            yield row
    if not has_yielded:
        yield from islice((n for n in holders if any(c.id != node.id for c in controls_in(n, page))), 1)


def controls_in(node: Node, page: Page) -> list[Control]:
    return list(filter(None, (page.control(inner.id) for inner, _ in page.tree.walk(node.id))))


def _shape(node: Node, page: Page) -> set[tuple[str, str]]:
    inside = islice(page.tree.walk(node.id), _MOST_COMPARED)
    return {(inner.tag, inner.attr("class").partition(" ")[0]) for inner, _ in inside}


def _has_peer(node: Node, page: Page) -> bool:
    parent, shape = page.outline.parent.get(node.id), _shape(node, page)
    siblings = [n for n in page.tree.elements(parent.rendered) if n is not node and n.tag == node.tag] if parent else []
    shapes = (_shape(sibling, page) for sibling in siblings[:6])
    is_enough = len(shape) > 1 or any(isinstance(child, str) and child.strip() for child in node.rendered)
    return is_enough and any(len(shape & other) / len(shape | other) > _LEAST_ALIKE for other in shapes)


def _longest_list(document: Document) -> list[Node]:
    """The like siblings that hold the most text."""
    page, lists = document.page, defaultdict[int, dict[int, Node]](dict)
    for control in page.controls[:400]:
        row = next(rows_round(control.node, page), None)
        if row and not document.around(row, "navigation", "tablist") and (parent := page.outline.parent.get(row.id)):
            lists[parent.id][row.id] = row
    several = (list(rows.values()) for rows in lists.values() if len(rows) > 1)
    return max(several, key=lambda rows: sum(len(text_of(row, document)) for row in rows), default=[])


def _size(row: Node, pattern: str, about: list[str], document: Document) -> float | None:
    text = " ".join(block.text for block in document.blocks_in(row)) or text_of(row, document)
    if pattern == _DURATION and (found := re.search(pattern, text, re.I)):
        return int(found[1]) * 60 + int(found[2] or 0)
    if pattern != _MONEY and (cell := _cell_under(row, about, document)):
        text = text_of(cell, document)
    labelled = (rf"{_NUMBER}\s?{word}|{word}\w*:?\s?{_NUMBER}" for word in about if word.isalpha())
    found = next(filter(None, (re.search(p, text, re.I) for p in (*[pattern] * bool(pattern), *labelled))), None)
    numbers = [next(filter(None, found.groups()))] if found else re.findall(_NUMBER, text)
    return float(numbers[0].replace(",", "")) if len(numbers) == 1 else None


def _cell_under(row: Node, about: list[str], document: Document) -> Node | None:
    page, table = document.page, document.around(row, "table", "grid")
    first = next((n for n in page.outline.descendants(table) if n.tag == "tr"), None) if table else None
    pairs = zip(page.tree.elements(first.rendered), page.tree.elements(row.rendered), strict=False) if first else ()
    return next((cell for head, cell in pairs if set(about) & set(map(stem, terms(text_of(head, document))))), None)
