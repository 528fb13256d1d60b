"""Finds the rows, cards or messages that some words describe, and the way into one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from sayward.grounding.wording import stem
from sayward.page.controls import Control, read_control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.planning.extremes import most_extreme, within_bound
from sayward.planning.lists import controls_in, lone_card_round, main_list, own_text, rows_round, shown_nodes, text_of
from sayward.planning.quoting import quotation_in, unsealed
from sayward.planning.reference import at_place
from sayward.planning.referents import stems_of
from sayward.planning.row_phrase import RowPhrase, read_phrase
from sayward.planning.verbs import VERB
from sayward.reading.document import Document
from sayward.sites.openers import openers_of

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
_QUALIFIER = re.compile(r" (?:by|from|for|with|about|in|on|that|which|whose|named|called|titled|\w+ed (?=by|from))\b")
# "The ticket that Bea raised": how it came from her need not be in the row.
_DONE_BY = re.compile(
    r"(.+) (?:that|which) (?!.*\b(?:is|are|was|were|not|been|i|we|you)\b)"
    r"(.+) (?:rais|open|creat|submitt|fil|add|upload)ed",
    re.I,
)
_BEGINS_A_NOUN = re.compile(r"(?:the|an?|my|that|this) |.*['’]s ", re.I)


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
        ranks = range(1, read.count + 1) if read.count else (read.place or 1,)
        among, about = rows if rows[1:] else _any_rows(read, document), _telling(read.words)
        best = (row for rank in ranks for row in most_extreme(read.extreme, rank, among, about, document))
        return list({row.id: row for row in best}.values())
    if read.spared:
        spared = [rows_like(name, document) for name in re.split(r",? and |, ", read.spared)]
        return [row for row in rows if not any(row in some for some in spared)] if all(spared) else []
    if read.count:
        return rows[-read.count :] if read.place == -1 else rows[: read.count]
    if read.place:
        return at_place(read.place, rows)
    return rows


def _any_rows(read: RowPhrase, document: Document) -> list[Node]:
    """The words of "the largest capacity" need be in no row, but those of "the cheapest from Ann" must."""
    return [] if re.search(r"\b(from|by) ", read.words) else main_list(document)


def _telling(words: str) -> list[str]:
    return [term for term in stems_of(re.sub(r"['’]s\b|\bones?\b", "", unsealed(words))) if term not in UNTELLING]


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
        yield list(stems_of(quotation))
        return
    wanted = _telling(read.words)
    yield wanted
    nouns = re.findall(r"\b[a-z]+\b", _QUALIFIER.split(read.words)[0])[-1:]
    nouns = [word for word in nouns if word not in ("not", "t")]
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
    texts = ((node.id, f"{own_text(node)} {node.attr('alt')}") for node in shown_nodes(page))
    return {node_id: set(stems_of(text)) for node_id, text in texts if text.strip()}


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


def title_of(row: Node, controls: list[Control], page: Page) -> Control | None:
    """What a script follows has no address, but heads its row and names no action."""
    text, openers = text_of(row, page), openers_of(page)
    is_alone = len(controls) == 1 and controls[0].text and controls[0].node.tag != "button"
    likely = (c for c in controls if is_alone or (c.role == "link" and " " in c.text))
    titles = (c for c in likely if text.startswith(c.text) and not re.match(VERB, c.text, re.I))
    return next((title for title in titles if not openers.is_ruled_out(title)), None)


def row_opener(within: int, page: Page) -> Control | None:
    """What a person would click to see the row in full: its link, or its words if the row takes clicks."""
    openers, outline = openers_of(page), page.outline
    if (row := page.tree.nodes.get(within)) is None or row.hidden:
        return None
    inside = [node for node in (row, *outline.descendants(row)) if not node.hidden]
    controls = [control for control in controls_in(row, page) if not openers.is_an_item(control)]
    if links := [control for control in controls if openers.kind(control) == "link"]:
        return max(links, key=lambda link: len(link.text))
    whole = next((c for node in (row, *outline.ancestors(row)) if (c := page.control(node.id))), None)
    if whole:
        is_a_command = whole.role == "option" or whole.node.tag == "button" or openers.is_an_item(whole)
        return None if whole.is_field or is_a_command else whole
    if (title := title_of(row, controls, page)) and title.role == "link":
        return title
    # Beside a checkbox and nothing else, a click on the words is likely to tick it.
    texts = [node for node in inside if own_text(node)]
    if len(texts) < 2 and any(control.checked is not None for control in controls):
        return None
    plain = [c for c in controls if c.node.tag in ("div", "span", "td", "p", "li") and not openers.is_ruled_out(c)]
    if worded := [control for control in plain if len(control.text.split()) > 2]:
        return max(worded, key=lambda control: len(control.text))
    taken = {node.id for c in controls_in(row, page) for node in (c.node, c.face, *outline.descendants(c.node))}
    free = [n for n in texts if n.id not in taken and all(o.tag != "label" for o in (n, *outline.ancestors(n)))]
    if not free or not (row.pointer or "onclick" in row.attrs or "tabindex" in row.attrs or free[0].pointer):
        return None
    return read_control(free[0], "button", outline)
