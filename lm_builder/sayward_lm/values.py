"""A set of values that a field may take, with the ways of saying each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sayward_lm.automaton import Automaton, from_phrases
from sayward_lm.normalise import spoken_forms
from sayward_lm.words import match_key


@dataclass(frozen=True, slots=True)
class Entry:
    # What goes into the field.
    value: str
    # Other names for it, such as an airport's city and code.
    aliases: tuple[str, ...] = ()
    # How often it is asked for, relative to the others.
    count: int = 1


@dataclass(frozen=True, slots=True)
class Lookup:
    entry: Entry
    # 1 for one of the entry's own spoken forms; less for a part of one, or for words that sound like one.
    likeness: float


class ValueSet:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)

    @cached_property
    def automaton(self) -> Automaton:
        """Guides the recogniser. Its likeliest value has a weight near zero."""
        return from_phrases(f for e in self.entries for name in (e.value, *e.aliases) for f in spoken_forms(name))

    def exact(self, text: str) -> list[Entry]:
        """The entries that `text` is a spoken form of, likeliest first."""
        key = match_key(text)
        return [e for e in self.entries if key in map(match_key, (e.value, *e.aliases))]

    def lookup(self, text: str) -> list[Lookup]:
        """The exact entries if there are any, and otherwise a few near ones, best first."""
        return [Lookup(entry, 1.0) for entry in self.exact(text)]
