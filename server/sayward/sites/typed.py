"""What has been typed lately. It is held in memory only, so that it is neither stored nor lost."""

from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

from sayward.grounding.wording import plain_words
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.sites.states import ROUTING, Echoes

_MOST_DOCUMENTS, _MOST_VALUES = 30, 300
# Longer text is prose, whose single words are everywhere.
_MOST_WORDS = 5
_COMMON = frozenset("the and for you your with".split())


class Typing:
    def __init__(self) -> None:
        # What each field of a document held when it was first seen.
        self._first: dict[str, dict[int, str]] = {}
        self._typed: dict[tuple[str, int, str], frozenset[str]] = {}

    def notice(self, page: Page) -> None:
        document = page.tree.document
        first = self._first[document] = self._first.pop(document, {})
        for field in _text_fields(page):
            if first.setdefault(field.id, field.value) != field.value and field.value:
                # A text that grows takes the place of its beginning.
                self._typed[document, field.id, field.value[:4]] = _marks(field.value)
        for kept, most in ((self._first, _MOST_DOCUMENTS), (self._typed, _MOST_VALUES)):
            for old in list(kept)[:-most]:
                del kept[old]  # type: ignore[arg-type]

    def is_unsaved(self, page: Page) -> bool:
        first = self._first.get(page.tree.document, {})
        return any(
            field.value.strip() and first.get(field.id, field.value) != field.value for field in _text_fields(page)
        )

    def echoes(self, page: Page) -> Echoes:
        """Tells whether a text repeats something typed, in a field of this page, or in its address."""
        address = urlsplit(page.view.url)
        asked = parse_qsl(f"{address.query}&{address.fragment.partition('?')[2]}")
        values = [*(value for name, value in asked if name not in ROUTING), *(f.value for f in _text_fields(page))]
        marks = frozenset[str]().union(*self._typed.values(), *map(_marks, values))

        def echoes(text: str) -> bool:
            words = plain_words(text) if marks else []
            return not marks.isdisjoint((*words, *map(" ".join, pairwise(words))))

        return echoes


def _text_fields(page: Page) -> list[Control]:
    return [control for control in page.controls if control.takes_text and control.role != "slider"]


def _marks(value: str) -> frozenset[str]:
    words = plain_words(value[:5000])
    if len(words) > _MOST_WORDS:
        return frozenset(map(" ".join, pairwise(words)))
    return frozenset(words) - _COMMON
