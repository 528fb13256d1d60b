"""A page's main text, without its menus, adverts, notices, related links and comments."""

import re
from collections.abc import Callable

from sayward.grounding.wording import markup_words, plain_words
from sayward.page.tree import Node
from sayward.reading.document import Block, Document, level_of

_CLUTTER_ROLES = frozenset(
    "navigation complementary banner contentinfo search dialog alertdialog menu menubar toolbar tablist".split()
)
_CLUTTER_TAGS = frozenset("aside footer nav form figcaption".split())
_CLUTTER_WORDS = re.compile(
    r"ads?|advert\w*|sponsor\w*|promo\w*|cookies?|consent|gdpr|newsletter|subscri\w+|signup|shar(e|ing)\w*|social|"
    r"related\w*|recommend\w*|popular|trending|outbrain|taboola|sidebar|rail|footer|nav|navbar|navigation|menu|"
    r"breadcrumbs?|pagination|pager|tags|modal|popup|masthead|toolbar|caption|credit|bio|copyright"
)
_COMMENT_WORDS = re.compile(r"comments?|commentlist|disqus|respond|replies")
_FILLER = re.compile(r"\W*(advertis\w+|sponsored( content)?|image|(story|article) continues below.*)\W*", re.I)
# In characters outside links. Less is a label or a menu's item.
_SHORTEST_PROSE = 50
_COST_OF_A_BLOCK = 15
_MOST = 0.75


def main_heading(document: Document) -> Node | None:
    """The heading that the page's title repeats, or else the first of the highest level."""
    title = set(plain_words(document.page.view.title))

    def standing(heading: Node) -> tuple[int, bool, int]:
        words = set(plain_words(document.name(heading)))
        repeated = len(words & title) if len(words & title) > 0.7 * len(words) else 0
        return repeated, document.around(heading, "banner", "navigation", "contentinfo") is None, -level_of(heading)

    return max(document.headings, key=standing, default=None)


def main_text(document: Document) -> list[Block]:
    """Its heading and then its body. Empty where a page has no running text."""
    clutter = clutter_of(document)
    worth = _totals(document, lambda block: _worth(block, block in clutter, document))
    # Of elements that hold the same text, the innermost comes last.
    holder = max(reversed(document.page.outline.order), key=lambda node: worth[node.id], default=None)
    if holder is None or worth[holder.id] <= 0:
        return _main_landmark(document, clutter)
    heading = main_heading(document)
    # Where most of that text stands with the main heading, the rest is the site's.
    around = document.page.outline.ancestors(heading) if heading else ()
    inside, least = {node.id for node in document.page.outline.descendants(holder)}, _MOST * worth[holder.id]
    holder = next((node for node in around if node.id in inside and worth[node.id] >= least), holder)
    kept = [block for block in document.blocks_in(holder) if block not in clutter and _is_text(block)]
    title = document.blocks_in(heading) if heading else []
    prose = [index for index, block in enumerate(kept) if is_prose(block)]
    if not prose:
        return kept
    start, end = prose[0], prose[-1] + 1
    # A list or a table may open or close the text, but a stray short line is the page's furniture.
    while start and _is_structured(kept[start - 1], document):
        start -= 1
    while end < len(kept) and (_is_structured(kept[end], document) or kept[end].text[-1] in ".!?”"):
        end += 1
    while document.around(kept[end - 1].node, "heading") and end > prose[-1] + 1:
        end -= 1
    body = [block for block in kept[start:end] if block not in title]
    return [*(block for block in title if not body or block.position < body[-1].position), *body]


def is_prose(block: Block) -> bool:
    return len(block.prose) >= _SHORTEST_PROSE and _is_text(block)


def _is_text(block: Block) -> bool:
    """Not a picture, a field, an advert's label or a row of links."""
    has_field = any(control.is_field for control in block.controls)
    if has_field or _FILLER.fullmatch(block.text):
        return False
    return any(map(str.isalnum, block.prose)) and len(block.prose) > 0.25 * len(block.text)


def _is_structured(block: Block, document: Document) -> bool:
    return block.node.tag == "pre" or bool(document.around(block.node, "heading", "list", "table"))


def _worth(block: Block, is_clutter: bool, document: Document) -> float:
    """What a block adds to the case for an element round it."""
    if is_clutter:
        # It is left out anyway, and a long run of comments must not count against the text above it.
        return -1
    if is_prose(block):
        return len(block.prose) - _COST_OF_A_BLOCK
    if _is_text(block):
        return len(block.prose) / 2 * _is_structured(block, document)
    return -_COST_OF_A_BLOCK - min(len(block.text), 100) / 2


def _totals(document: Document, measure: Callable[[Block], float]) -> dict[int, float]:
    """For each element, the sum over the blocks in it."""
    outline = document.page.outline
    totals = dict.fromkeys((node.id for node in outline.order), 0.0)
    for block in document.blocks:
        totals[block.node.id] += measure(block)
    for node in reversed(outline.order[1:]):
        totals[outline.parent[node.id].id] += totals[node.id]
    return totals


def clutter_of(document: Document) -> set[Block]:
    """A wrapper may be called "has-sidebar", so one with most of the page's prose is never clutter."""
    outline, heading = document.page.outline, main_heading(document)
    leading = [*document.with_roles("main"), *([heading] if heading else [])]
    wrappers = {outer.id for node in leading for outer in (node, *outline.ancestors(node))}
    named = {node.id: markup_words(f"{node.attr('id')} {node.attr('class')}") for node in outline.order}
    comments = {
        block
        for node in outline.order[2:]
        if node.id not in wrappers and node.tag != "body" and any(map(_COMMENT_WORDS.fullmatch, named[node.id]))
        for block in document.blocks_in(node)
    }
    prose = _totals(document, lambda block: len(block.prose) * (is_prose(block) and block not in comments))
    whole = max(prose.values(), default=0)
    clutter = set(comments)
    for node in outline.order:
        is_declared = document.roles.get(node.id) in _CLUTTER_ROLES
        is_named = node.tag in _CLUTTER_TAGS or any(map(_CLUTTER_WORDS.fullmatch, named[node.id]))
        is_wrapper = prose[node.id] > whole * (0.2 if node.id in wrappers else 0.6)
        if (is_declared and not (is_wrapper and node.id in wrappers)) or (is_named and not is_wrapper):
            clutter.update(document.blocks_in(node))
    return clutter


def _main_landmark(document: Document, clutter: set[Block]) -> list[Block]:
    """For a page whose main content is all short lines."""
    blocks = (block for main in document.with_roles("main") for block in document.blocks_in(main))
    return [block for block in blocks if block not in clutter and _is_text(block)]
