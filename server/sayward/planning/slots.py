"""Shares a sentence's words out among a form's fields: "western films directed by Okoye in 1994"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from sayward.grounding.wording import stem
from sayward.planning.quoting import QUOTED, is_quotation, unsealed
from sayward.planning.reference import COUNT
from sayward.planning.verbs import VERB_OF
from sayward_lm.words import match_key, terms

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_SHAPES = {
    "date": rf"\d\d?/\d\d?/\d{{2,4}}|\d{{4}}-\d\d-\d\d|"
    rf"(?:{_MONTH} {_DAY}|{_DAY} (?:of )?{_MONTH})(?:,? \d{{4}})?|tomorrow",
    "time": r"\d\d?(?::\d\d)? ?[ap]\.?m|\d\d?:\d\d",
    "year": r"(?:19|20)\d\d",
}
_TOKEN = re.compile(rf"{QUOTED}|(?:{_SHAPES['date']}|{_SHAPES['time']})\b|[^\s,;]*[^\s,;:.!?]|\S", re.I)
_LINKS = frozenset(
    ": = , ; . ! ? a an the my our me i it is are be was were should must to of at by as on in for from with and that "
    "which set need want like would d make number he she he's she's it's its i'm we we're they they're".split()
)
# Prepositions that stand for a field, and words of such a field's label.
_PREPOSITIONS = {
    "from": {"from", "origin", "departure", "leaving"},
    "to": {"to", "destination", "arrival"},
    "by": {"by", "author", "director", "artist", "writer"},
}
_SORT_OF_THING = re.compile(r"genre|type|kind|category|keyword|topic|cuisine|style", re.I)
_SAME_ROOT, _LONGEST_VALUE = 6, 5


@dataclass(frozen=True)
class Slot:
    label: str
    node: int
    takes: Literal["text", "number", "date", "time", "year", "choice"]
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sharing:
    # In the form's order.
    values: dict[Slot, str]
    # Words that went to no field, and are more than links.
    left: list[str]
    # Some field was called by its label, and not only by a "from" or a "to".
    names_a_field: bool


def share_out(sentence: str, slots: Sequence[Slot]) -> Sharing:
    return _Reader(sentence, slots).read()


def _words(label: str) -> list[str]:
    return [word for word in terms(label) if word not in _LINKS]


def _is_same(word: str, other: str) -> bool:
    return stem(word) == stem(other) or (len(word) >= _SAME_ROOT and other.startswith(word[:_SAME_ROOT]))


class _Reader:
    def __init__(self, sentence: str, slots: Sequence[Slot]) -> None:
        self._tokens: list[str] = _TOKEN.findall(sentence)
        self._slots, self._taken = slots, set[int]()
        self._values: dict[Slot, str] = {}

    def read(self) -> Sharing:
        cues = self._labels()
        names_a_field = bool(cues)
        self._choices()
        self._shaped(cues)
        cues |= self._prepositions(cues)
        for slot, cue in sorted(cues.items(), key=lambda entry: entry[1].start):
            if slot not in self._values and (value := self._beside(slot, cue)):
                self._give(slot, value)
        self._sort_of_thing()
        left = [self._tokens[at] for at in range(len(self._tokens)) if self._is_content(at)]
        return Sharing({slot: self._values[slot] for slot in self._slots if slot in self._values}, left, names_a_field)

    def _is_free(self, at: int) -> bool:
        return 0 <= at < len(self._tokens) and at not in self._taken

    def _is_content(self, at: int) -> bool:
        return self._is_free(at) and self._tokens[at].lower() not in _LINKS

    def _give(self, slot: Slot, span: range) -> None:
        value = " ".join(self._tokens[at] for at in span).replace(" ,", ",")
        self._values[slot] = "0" if slot.takes == "number" and value.lower() == "no" else value
        self._taken.update(span)

    def _spans(self, length: int) -> Iterator[range]:
        spans = (range(start, start + length) for start in range(len(self._tokens) - length + 1))
        return (span for span in spans if all(map(self._is_free, span)))

    def _text(self, span: range) -> str:
        return " ".join(self._tokens[at] for at in span)

    def _labels(self) -> dict[Slot, range]:
        """Whole labels, longest first, and then single words that only one label has."""
        cues: dict[Slot, range] = {}
        for slot in sorted((s for s in self._slots if _words(s.label)), key=lambda slot: -len(slot.label)):
            spans = self._spans(len(slot.label.split()))
            if span := next((s for s in spans if match_key(self._text(s)) == match_key(slot.label)), None):
                cues[slot] = span
                self._taken.update(span)
        for span in self._spans(1):
            word = self._text(span).lower()
            owners = [slot for slot in self._slots if any(_is_same(word, own) for own in _words(slot.label))]
            if len(owners) == 1 and owners[0] not in cues and word not in _LINKS:
                cues[owners[0]] = span
                self._taken.update(span)
        return cues

    def _choices(self) -> None:
        for slot in self._slots:
            keys = {match_key(choice) for choice in slot.choices if not choice.isdecimal()} - _LINKS - {""}
            spans = (span for length in (4, 3, 2, 1) for span in self._spans(length) if self._is_content(span[-1]))
            if span := next((s for s in spans if keys and match_key(unsealed(self._text(s))) in keys), None):
                self._give(slot, span)

    def _shaped(self, cues: dict[Slot, range]) -> None:
        """A date, time or year goes to the field named just before it, or else to the first that takes one."""
        for span in self._spans(1):
            shape = next((s for s in _SHAPES if re.fullmatch(_SHAPES[s], unsealed(self._text(span)), re.I)), None)
            takers = [slot for slot in self._slots if slot.takes == shape and slot not in self._values]
            before = [slot for slot, cue in cues.items() if cue.stop <= span.start and not self._has_content(cue, span)]
            named = max(before, key=lambda slot: cues[slot].start, default=None)
            if takers and (named in takers or named is None or named in self._values):
                self._give(named if named in takers else takers[0], span)

    def _has_content(self, after: range, before: range) -> bool:
        return any(map(self._is_content, range(after.stop, before.start)))

    def _prepositions(self, cues: dict[Slot, range]) -> dict[Slot, range]:
        found: dict[Slot, range] = {}
        for span in self._spans(1):
            meant = _PREPOSITIONS.get(self._text(span).lower(), set())
            open_slots = (s for s in self._slots if s.takes == "text" and s not in cues and s not in found)
            slot = next((slot for slot in open_slots if meant & set(terms(slot.label))), None)
            is_infinitive = self._text(range(span.stop, min(span.stop + 1, len(self._tokens)))) in VERB_OF
            if slot and not is_infinitive:
                found[slot] = span
                self._taken.update(span)
        return found

    def _beside(self, slot: Slot, cue: range) -> range | None:
        before = range(cue.start - 1, cue.start) if self._is_content(cue.start - 1) else None
        if slot.takes == "number" and before and re.fullmatch(rf"{COUNT}|\d+|no", self._text(before), re.I):
            return before
        start = cue.stop
        while self._is_free(start) and not self._is_content(start) and self._tokens[start] not in (",", ".", "and"):
            start += 1
        return self._value_from(start) or before

    def _value_from(self, start: int) -> range | None:
        end = start
        while self._is_content(start) and self._is_free(end) and self._tokens[end] not in (".", ";", "and"):
            end += 1
        span = list(range(start, end))
        if span and is_quotation(self._tokens[start]):
            span = span[:1]
        elif span and self._tokens[start][0].isupper():
            # In "Okoye made in 1994" the name ends with its capitals.
            span = span[: max(n for n, at in enumerate(span) if not self._tokens[at][0].islower()) + 1]
        while span and not self._is_content(span[-1]):
            span.pop()
        return range(start, start + len(span)) if 0 < len(span) <= _LONGEST_VALUE else None

    def _sort_of_thing(self) -> None:
        """In "western films", the word before the noun is for a field such as Genre."""
        takers = [s for s in self._slots if s.takes == "text" and _SORT_OF_THING.search(s.label)]
        free = [at for at in range(len(self._tokens)) if self._is_content(at)]
        run = [at for n, at in enumerate(free) if at == free[0] + n]
        if len(takers) == 1 and takers[0] not in self._values and len(run) > 1:
            self._give(takers[0], range(run[0], run[-1]))
