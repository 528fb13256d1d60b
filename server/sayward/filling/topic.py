"""What a page says that its forms are about."""

import re
from collections.abc import Sequence

from sayward.filling.form import Field
from sayward.page.page import Page
from sayward_lm.words import identifier_words

_MOST_TITLES = 50
_SIGNS = {
    "airport": re.compile(r"flight|\bfly|\bair(port|line|way|fare|\b)|\b(iata|planes?|cabin|non ?stop)\b|flug|vuelo"),
    "email": re.compile(r"mail|subject|message|compose|recipient|sender|\bb?cc\b"),
}


def titles_of(page: Page) -> list[str]:
    outline = page.outline
    titles = [outline.text(node) for node in outline.order if node.tag in ("h1", "h2", "legend", "button")]
    return [page.view.title, *titles[:_MOST_TITLES]]


def vague_fields(page: Page, fields: Sequence[Field]) -> set[Field]:
    """Boxes such as "From" and "To" that are taken for airports or email addresses, though nothing speaks of those."""
    boxes = [field for field in fields if field.shape == "text" and not field.suggestions and _may_be_vague(field)]
    of_page = [page.view.url, *titles_of(page)] if boxes else []

    def has_sign(box: Field) -> bool:
        of_form = (text for field in fields if field.form == box.form for text in (field.label, *_markup_of(field)))
        return any(_SIGNS[box.type].search(" ".join(identifier_words(text[:200]))) for text in (*of_page, *of_form))

    return {box for box in boxes if not has_sign(box)}


def _may_be_vague(field: Field) -> bool:
    return field.type == "airport" or (field.type == "email" and field.label.lower() in ("from", "to"))


def _markup_of(field: Field) -> list[str]:
    node = field.controls[0].node
    return [node.attr(name) for name in ("name", "id", "class", "type", "autocomplete", "placeholder", "title")]
