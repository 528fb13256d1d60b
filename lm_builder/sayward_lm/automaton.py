"""The one form that grammars, value lists and language models are all compiled to.

An automaton may call others by name, so that a page's names or a list of ten thousand values is
built once and used from many places.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sayward_lm.srgs.expansion import Choice, Expansion, GrammarError, Reference, Repeat, Series, Tag, Token
from sayward_lm.words import split_words

MAX_STATES = 1_000_000
# Words, references and tags in one rule, once its repeats are written out.
MAX_RULE_SIZE = 500_000
START, END = 0, 1
ANY = ""
_ANY_WORD = frozenset({ANY})


class Arc(NamedTuple):
    target: int
    # A natural logarithm. Above zero only on arcs that no silent loop passes through.
    weight: float = 0.0
    tag: str | None = None
    call: str | None = None


@dataclass(slots=True)
class State:
    words: dict[str, list[Arc]] = field(default_factory=dict)
    # Arcs that take no word themselves.
    silent: list[Arc] = field(default_factory=list)
    # The arc that takes any word at all.
    wildcard: Arc | None = None
    _sorted: list[str] | None = None
    _openings: list[tuple[Arc, frozenset[str]]] | None = None

    def openings(self, rules: "Rules") -> list[tuple[Arc, frozenset[str]]]:
        """Each silent arc, with the words that the rule which it calls can begin with."""
        if self._openings is None:
            self._openings = [
                (arc, rules[arc.call].first_words(rules) if arc.call and arc.call in rules else _ANY_WORD)
                for arc in self.silent
            ]
        return self._openings

    def has_word_starting(self, prefix: str) -> bool:
        if self._sorted is None:
            self._sorted = sorted(self.words)
        index = bisect_left(self._sorted, prefix)
        return index < len(self._sorted) and self._sorted[index].startswith(prefix)


class Automaton:
    """Accepts the paths from state START to state END."""

    def __init__(self) -> None:
        self.states = [State(), State()]
        self._first_words: frozenset[str] | None = None

    def first_words(self, rules: "Rules") -> frozenset[str]:
        """The words that a match can begin with. ANY among them means any word, or none."""
        if self._first_words is None:
            # A rule that calls itself first finds this.
            self._first_words = _ANY_WORD
            words: set[str] = set()
            reached, seen = [START], {START}
            for state in (self.states[number] for number in reached):
                words.update(state.words, [ANY] if state.wildcard or state is self.states[END] else [])
                for arc, first in state.openings(rules):
                    if arc.call:
                        words |= first
                    elif arc.target not in seen:
                        seen.add(arc.target)
                        reached.append(arc.target)
            self._first_words = frozenset(words)
        return self._first_words

    def add_state(self) -> int:
        if len(self.states) >= MAX_STATES:
            raise GrammarError(f"The grammar needs more than {MAX_STATES:,} states.")
        self.states.append(State())
        return len(self.states) - 1

    def add_word(self, source: int, word: str, arc: Arc) -> None:
        self.states[source].words.setdefault(word, []).append(arc)

    def add_silent(self, source: int, arc: Arc) -> None:
        self.states[source].silent.append(arc)


Rules = Mapping[str, Automaton]


def any_words(weight_each: float = 0.0) -> Automaton:
    """One or more words of any kind."""
    automaton = Automaton()
    inside = automaton.add_state()
    automaton.states[START].wildcard = automaton.states[inside].wildcard = Arc(inside, weight_each)
    automaton.add_silent(inside, Arc(END))
    return automaton


def from_phrases(phrases: Iterable[Sequence[str]]) -> Automaton:
    """Exactly these phrases, as a tree that shares their beginnings."""
    automaton = Automaton()
    for phrase in phrases:
        state = START
        for word in phrase:
            if word not in automaton.states[state].words:
                automaton.add_word(state, word, Arc(automaton.add_state()))
            state = automaton.states[state].words[word][0].target
        if phrase and not automaton.states[state].silent:
            automaton.add_silent(state, Arc(END))
    return automaton


def compile_expansion(expansion: Expansion, file: str = "") -> Automaton:
    """`file` is the grammar whose rules bare names refer to: rules are known as FILE#RULE."""
    if _size(expansion) > MAX_RULE_SIZE:
        raise GrammarError(f"A rule has over {MAX_RULE_SIZE:,} parts once its repeats are written out.")
    automaton = Automaton()
    _connect(automaton, expansion, START, END, file)
    return automaton


def _size(expansion: Expansion) -> int:
    match expansion:
        case Token(text):
            return max(len(split_words(text)), 1)
        case Series(parts):
            return sum(map(_size, parts)) or 1
        case Choice(options):
            return sum(_size(option) for _, option in options)
        case Repeat(part, least, most):
            return 1 + _size(part) * (least + 1 if most is None else most)
    return 1


def _connect(automaton: Automaton, expansion: Expansion, source: int, target: int, file: str) -> None:
    """Adds paths from `source` to `target`, none of which lead back into either."""
    match expansion:
        case Token(text):
            words = [word.text for word in split_words(text)]
            for word in words[:-1]:
                automaton.add_word(source, word, Arc(source := automaton.add_state()))
            if words:
                automaton.add_word(source, words[-1], Arc(target))
            else:
                automaton.add_silent(source, Arc(target))
        case Reference("VOID"):
            pass
        case Reference("NULL") | Series(()):
            automaton.add_silent(source, Arc(target))
        case Reference("GARBAGE"):
            automaton.add_silent(source, Arc(target))
            automaton.add_silent(source, Arc(target, call="GARBAGE"))
        case Reference(rule):
            is_local = file and (rule.startswith("#") or not ("#" in rule or "." in rule))
            automaton.add_silent(source, Arc(target, call=f"{file}#{rule.lstrip('#')}" if is_local else rule))
        case Tag(script):
            automaton.add_silent(source, Arc(target, tag=script))
        case Series(parts):
            for part in parts[:-1]:
                _connect(automaton, part, source, source := automaton.add_state(), file)
            _connect(automaton, parts[-1], source, target, file)
        case Choice(options):
            # Weights are relative to the likeliest option, so that long lists are not penalised.
            heaviest = max(weight for weight, _ in options)
            for weight, option in options:
                if weight == heaviest:
                    _connect(automaton, option, source, target, file)
                elif weight > 0:
                    entry = automaton.add_state()
                    automaton.add_silent(source, Arc(entry, math.log(weight) - math.log(heaviest)))
                    _connect(automaton, option, entry, target, file)
        case Repeat(part, least, most):
            for count in range(least if most is None else most):
                if count >= least:
                    automaton.add_silent(source, Arc(target))
                _connect(automaton, part, source, source := automaton.add_state(), file)
            if most is None:
                loop, again = automaton.add_state(), automaton.add_state()
                automaton.add_silent(source, Arc(loop))
                _connect(automaton, part, loop, again, file)
                automaton.add_silent(again, Arc(loop))
                source = loop
            automaton.add_silent(source, Arc(target))
