"""The focused field's text, and the stretches of it that can be named."""

import re
from dataclasses import dataclass

from sayward.page.controls import Control
from sayward.page.page import Page
from sayward_lm.words import match_key, split_words

Span = tuple[int, int]

_UNITS = {
    "character": re.compile(r".", re.S),
    "word": re.compile(r"\S+"),
    "sentence": re.compile(r"[^\s.?!][^.?!\n]*[.?!”]*"),
    "line": re.compile(r"[^\n]+"),
    "paragraph": re.compile(r"[^\n]+"),
    "text": re.compile(r".+", re.S),
}


@dataclass(frozen=True)
class Draft:
    control: Control
    text: str
    selection: Span

    @staticmethod
    def of(control: Control, page: Page) -> "Draft":
        """Where the caret cannot be known, it is taken to be at the end."""
        before, selected, after = (page.focused is control and page.view.caret) or (control.value, "", "")
        return Draft(control, before + selected + after, (len(before), len(before) + len(selected)))

    @property
    def is_prose(self) -> bool:
        return self.control.is_multiline

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def find(self, phrase: str, after: int | None = None) -> Span | None:
        """The words nearest the caret, looking back first, or else the first past `after`."""
        wanted, words = match_key(phrase), [word for word in split_words(self.text) if word.text.isalnum()]
        letters = "".join(word.text for word in split_words(phrase) if word.text.isalnum())
        spans = []
        for index, first in enumerate(words if wanted else ()):
            if first.text[0] != letters[0] and not wanted[0].isdigit():
                continue
            stretches = ((first.start, last.end) for last in words[index : index + len(letters)])
            spans += [s for s in stretches if s[1] - s[0] < 3 * len(phrase) + 12 and match_key(self[s]) == wanted][:1]
        if after is not None:
            return next((span for span in spans if span[0] >= after), None)
        # Saying the same words again moves on from the one that is selected.
        others = [span for span in spans if span != self.selection] or spans
        earlier = [span for span in others if span[0] < self.selection[1]]
        return earlier[-1] if earlier else others[0] if others else None

    def units(self, unit: str, count: int, backwards: bool) -> Span | None:
        """That many words, sentences or the like, beside the caret."""
        spans = [found.span() for found in _UNITS[unit].finditer(self.text)]
        start, end = self.selection
        near = [s for s in spans if s[0] < start][-count:] if backwards else [s for s in spans if s[1] > end][:count]
        if not near:
            return None
        return (near[0][0], min(near[-1][1], start)) if backwards else (max(near[0][0], end), near[-1][1])

    def around(self, unit: str) -> Span:
        """The word, sentence or the like that the caret is in or just after."""
        spans = [found.span() for found in _UNITS[unit].finditer(self.text)]
        return next((span for span in reversed(spans) if span[0] <= self.selection[0]), self.selection)

    def trimmed(self, span: Span) -> Span:
        return span[1] - len(self[span].lstrip()), span[0] + len(self[span].rstrip())

    def with_its_space(self, span: Span) -> Span:
        """So that deleting words leaves no double space."""
        start, end = span
        if self.text[start - 1 : start] in (" ", "\xa0") and start and not self.text[end : end + 1].isalnum():
            return start - 1, end
        begins_line = self.text[max(start - 1, 0) : start] in "\n"
        return (start, end + 1) if begins_line and self.text[end : end + 1] == " " else span
