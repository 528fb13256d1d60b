"""Finds the rows, cards or messages that some words describe."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from sayward.grounding.wording import stem
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.planning.extremes import Bound, Extreme, bound_in, extreme_in, most_extreme, within_bound
from sayward.planning.lists import lone_card_round, main_list, own_text, rows_round
from sayward.planning.quoting import quotation_in, unsealed
from sayward.planning.reference import COUNT, POSITION, number_in, place_of
from sayward.reading.document import Document
from sayward_lm.words import terms

# Words that say what kind of thing is meant, and need not be on the page.
_KIND_WORDS = (
    "row line card item entry record result email e mail message post comment tweet note user person contact page "
    "product order task file thread conversation one section form dialog list table listing option search inbox feed"
)
_LINKING_WORDS = (
    "the a an my our s by from of for with about to in on at that which whose is are was has have named called titled "
    "sent written posted says containing contains mentions all every each any both and name subject this those these "
    "me i got received wrote made were marked"
)
_KINDS = frozenset(map(stem, _KIND_WORDS.split()))
UNTELLING = _KINDS | frozenset(map(stem, _LINKING_WORDS.split()))
_EXCEPT = re.compile(r"(.*?),? (?:except(?: for)?|apart from|other than|but(?: not)?|besides) (.+)", re.I)
_EVERY = re.compile(r"\b(?:all|every(?:thing|one)?|each|both)\b", re.I)
_RUN = re.compile(rf"\b(first|top|last|bottom) ({COUNT})\b", re.I)
_SO_MANY = re.compile(
    rf"^(?:exactly |any |just )?({COUNT}) (?=of |(?:\S+ ){{0,2}}?[a-z]+s\b|[a-z]+ (?:by|from) )", re.I
)
_QUALIFIER = re.compile(r" (?:by|from|for|with|about|in|on|that|which|whose|named|called|titled|\w+ed (?=by|from))\b")
# "The ticket that Bea raised": how it came from her need not be in the row.
_DONE_BY = re.compile(
    r"(.+) (?:that|which) (?!.*\b(?:is|are|was|were|not|been|i|we|you)\b)"
    r"(.+) (?:rais|open|creat|submitt|fil|add|upload)ed",
    re.I,
)
_BEGINS_A_NOUN = re.compile(r"(?:the|an?|my|that|this) |.*['’]s ", re.I)


@dataclass(frozen=True)
class RowPhrase:
    # What is left once the words for the rest are taken out.
    words: str
    is_several: bool = False
    count: int | None = None
    # From 1, or from -1 at the end. With a count, the end to count from.
    place: int | None = None
    extreme: Extreme | None = None
    spared: str = ""
    bound: Bound | None = None

    @property
    def picks(self) -> bool:
        """It picks from a list even with no words of a row's own."""
        return bool(self.is_several or self.place or self.extreme or self.bound)


def read_phrase(phrase: str) -> RowPhrase:
    if comparison := bound_in(phrase):
        return replace(read_phrase(_without(comparison[1])), bound=comparison[0])
    if (found := _EXCEPT.fullmatch(phrase)) and _EVERY.search(found[1]):
        return RowPhrase(_EVERY.sub("", found[1]), True, spared=found[2])
    if found := _RUN.search(phrase):
        return RowPhrase(_without(found), True, number_in(found[2]), 1 if found[1].lower() in ("first", "top") else -1)
    if found := _SO_MANY.search(phrase):
        return RowPhrase(_without(found), True, number_in(found[1]))
    if found := _EVERY.search(phrase):
        return RowPhrase(_without(found), True)
    if superlative := extreme_in(phrase):
        return RowPhrase(_without(superlative[1]), extreme=superlative[0])
    if found := POSITION.search(phrase):
        return RowPhrase(_without(found), place=place_of(found[0]))
    return RowPhrase(phrase)


def _without(found: re.Match[str]) -> str:
    return " ".join(f"{found.string[: found.start()]} {found.string[found.end() :]}".split())


def rows_like(phrase: str, document: Document) -> list[Node]:
    """Empty unless some row has every telling word. There may be fewer than the phrase counts."""
    read = read_phrase(phrase)
    # "First aid" and "Best sellers" may be a row's own words.
    if not read.is_several and (literal := _described(RowPhrase(phrase), document)):
        return literal
    rows = _described(read, document) if read.picks else []
    if read.bound:
        rows = within_bound(read.bound, rows, document)
        if not rows[1:]:
            return rows if abs(read.place or 1) == 1 and not read.spared else []
    if read.extreme:
        return most_extreme(
            read.extreme, rows if rows[1:] else _any_rows(read, document), _telling(read.words), document
        )
    if read.spared:
        spared = [rows_like(name, document) for name in re.split(r",? and |, ", read.spared)]
        return [row for row in rows if not any(row in some for some in spared)] if all(spared) else []
    if read.count:
        return rows[-read.count :] if read.place == -1 else rows[: read.count]
    if read.place:
        return [rows[read.place - (read.place > 0)]] if abs(read.place) <= len(rows) else []
    return rows


def _any_rows(read: RowPhrase, document: Document) -> list[Node]:
    """The words of "the largest capacity" need be in no row, but those of "the cheapest from Ann" must."""
    return [] if re.search(r"\b(from|by) ", read.words) else main_list(document)


def _telling(words: str) -> list[str]:
    return [
        term for term in map(stem, terms(re.sub(r"['’]s\b|\bones?\b", "", unsealed(words)))) if term not in UNTELLING
    ]


def _described(read: RowPhrase, document: Document) -> list[Node]:
    sign = "".join(re.findall(r"(?<!\w)[@#](?=[^\W\d])", unsealed(read.words))[:1])
    for wanted in _wordings(read, document):
        if not wanted:
            return main_list(document) if read.picks else []
        if rows := _holding(wanted, sign, document.page, may_be_lone=not read.picks):
            return rows
    return []


def _wordings(read: RowPhrase, document: Document) -> Iterator[list[str]]:
    """All the telling words, and then without those that only say what the page lists."""
    if quotation := quotation_in(read.words):
        yield [*map(stem, terms(quotation))]
        return
    wanted = _telling(read.words)
    yield wanted
    nouns = re.findall(r"\b[a-z]+\b", _QUALIFIER.split(read.words)[0])[-1:]
    noun = _telling(nouns[0]) if nouns and (read.picks or _BEGINS_A_NOUN.match(read.words)) else []
    page = document.page
    titles = (page.view.title, *(own_text(node) for node in page.outline.order if node.tag in ("h1", "th", "caption")))
    topic = set(_telling(" ".join(titles))) & set(_telling(" ".join(re.findall(r"\b[a-z]+\b", read.words))))
    yield [term for term in wanted if term not in noun]
    yield [term for term in wanted if term not in noun and term not in topic]
    if found := _DONE_BY.fullmatch(read.words):
        yield from _wordings(replace(read, words=f"{found[1]} by {found[2]}"), document)


@lru_cache(maxsize=2)
def _own_terms(page: Page) -> dict[int, set[str]]:
    shown = (node for node in page.outline.order if not node.hidden and node.tag not in ("title", "option"))
    texts = ((node.id, f"{own_text(node)} {node.attr('alt')}") for node in shown)
    return {node_id: set(map(stem, terms(text))) for node_id, text in texts if text.strip()}


def _holding(wanted: list[str], sign: str, page: Page, may_be_lone: bool) -> list[Node]:
    own_terms = _own_terms(page)
    rarest = min(wanted, key=lambda term: sum(term in own for own in own_terms.values()))
    # A row where the words stand alone, as a sender's name does, beats one that only mentions them.
    ranked: dict[int, dict[int, Node]] = {}
    for node in (page.tree.nodes[node_id] for node_id, own in own_terms.items() if rarest in own):
        rows: list[Node | None] = list(islice(rows_round(node, page), 2))
        rows = rows or [lone_card_round(node, page) if may_be_lone else None]
        if row := next((row for row in rows if row and _has_all(wanted, row, page)), None):
            stands_alone = own_terms[node.id] <= {*wanted, *_KINDS}
            # "@ann" is not "Ann".
            ranked.setdefault(2 * stands_alone + (sign in own_text(node)), {})[row.id] = row
    return list(ranked[max(ranked)].values()) if ranked else []


def _has_all(wanted: list[str], row: Node, page: Page) -> bool:
    inside = (row, *page.outline.descendants(row))
    return set(wanted) <= {term for node in inside for term in _own_terms(page).get(node.id, ())}
