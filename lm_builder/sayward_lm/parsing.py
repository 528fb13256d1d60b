"""Finds every way in which a rule matches a text, and what each means."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from sayward_lm.automaton import ANY, END, START, Arc, Automaton, Rules
from sayward_lm.srgs.expansion import GrammarError
from sayward_lm.srgs.semantics import Scope, Value, run_tag
from sayward_lm.words import split_words

# A symbol that a grammar does not ask for is passed over. Between digits it probably meant something.
_SKIP, _SKIP_BETWEEN_DIGITS = -0.01, -0.5
_MOST_SKIPPED = 40
# Meanings kept for one state at one word, which bounds the work on very ambiguous text.
_MEANINGS = 12
# A rule that needs more steps than this has no match. Hundreds of digits can be spelled in endless ways.
_MOST_STEPS = 200_000


class _TooAmbiguous(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Match:
    rule: str
    # Word positions.
    start: int
    end: int
    value: Value
    weight: float
    # The latest match of each rule that this one called directly.
    parts: tuple["Match", ...]

    def part(self, rule: str) -> "Match | None":
        return next((part for part in self.parts if part.rule == rule), None)


class Parser:
    """Parses one text. Each rule is tried at most once at each position."""

    def __init__(self, rules: Rules, text: str) -> None:
        self._rules, self._text = rules, text
        self.words = split_words(text)
        self._found: dict[tuple[str, int], list[Match]] = {}
        self._steps_left = _MOST_STEPS
        self._given_up: set[str] = set()
        # At each position, the words that could be read next, since symbols may be passed over.
        self._upcoming: list[tuple[str, ...]] = [(ANY,)]
        for word in reversed(self.words):
            self._upcoming.append((word.text, ANY) if word.text.isalnum() else tuple({word.text, *self._upcoming[-1]}))
        self._upcoming.reverse()
        spoken = [index for index, word in enumerate(self.words) if word.text.isalnum()]
        self._spoken_end = spoken[-1] + 1 if spoken else 0

    def whole(self, rule: str) -> list[Match]:
        """Matches of all the text, likeliest first."""
        matches = [match for match in self.starting_at(rule, 0) if match.end >= self._spoken_end]
        return sorted(matches, key=lambda match: _SKIP * (match.end - len(self.words)) - match.weight)

    def text(self, start: int, end: int) -> str:
        """The original text of some words."""
        return self._text[self.words[start].start : self.words[end - 1].end] if end > start else ""

    def starting_at(self, rule: str, start: int) -> list[Match]:
        self._steps_left = _MOST_STEPS
        try:
            return [] if rule in self._given_up else self._matches(rule, start)
        except _TooAmbiguous:
            self._given_up.add(rule)
            return []
        except RecursionError:
            raise GrammarError(f"Rules or tags nest too deeply under ${rule}.") from None

    def _matches(self, rule: str, start: int) -> list[Match]:
        if (rule, start) not in self._found:
            automaton = self._rules.get(rule)
            if automaton is None:
                raise GrammarError(f"The rule ${rule} is not defined.")
            # A rule that calls itself before any word finds this, and so ends.
            self._found[rule, start] = []
            try:
                if not automaton.first_words(self._rules).isdisjoint(self._upcoming[start]):
                    self._found[rule, start] = list(self._search(rule, automaton, start))
            except _TooAmbiguous:
                del self._found[rule, start]
                raise
        return self._found[rule, start]

    def _search(self, rule: str, automaton: Automaton, start: int) -> Iterator[Match]:
        order = count()
        queue: list[tuple[float, int, int, int, Value, tuple[Match, ...]]] = []
        queue.append((0.0, next(order), START, start, None, ()))
        seen: dict[tuple[int, int], set[object]] = {}
        while queue:
            cost, _, state, position, out, parts = heapq.heappop(queue)
            meanings = seen.setdefault((state, position), set())
            meaning = (out, *((part.rule, part.value) for part in parts))
            if meaning in meanings or len(meanings) >= _MEANINGS:
                continue
            meanings.add(meaning)
            if state == END:
                if out is None:
                    out = parts[-1].value if parts else self.text(start, position)
                yield Match(rule, start, position, out, -cost, parts)
                continue
            for arc, end, weight, called in self._moves(automaton, state, position):
                self._steps_left -= 1
                if self._steps_left < 0:
                    raise _TooAmbiguous
                after = parts if called is None else (*(p for p in parts if p.rule != called.rule), called)
                value = out if arc.tag is None else run_tag(arc.tag, out, self._scope(parts))
                heapq.heappush(queue, (cost - arc.weight - weight, next(order), arc.target, end, value, after))

    def _moves(
        self, automaton: Automaton, state_id: int, position: int
    ) -> Iterator[tuple[Arc, int, float, Match | None]]:
        state, upcoming = automaton.states[state_id], self._upcoming[position]
        for arc, first_words in state.openings(self._rules):
            if arc.call is None:
                yield arc, position, 0.0, None
            elif not first_words.isdisjoint(upcoming):
                for match in self._matches(arc.call, position):
                    yield arc, match.end, match.weight, match
        if state.wildcard and position < len(self.words):
            yield state.wildcard, position + 1, 0.0, None
        weight = 0.0
        for index in range(position, min(position + _MOST_SKIPPED, len(self.words)) if state.words else 0):
            word = self.words[index].text
            for arc in state.words.get(word, ()):
                yield arc, index + 1, weight, None
            if word.isalnum():
                break
            neighbours = self.words[max(index - 1, 0) : index + 2 : 2]
            weight += _SKIP_BETWEEN_DIGITS if all(w.text.isdigit() for w in neighbours) else _SKIP

    def _scope(self, parts: tuple[Match, ...]) -> Scope:
        named = {part.rule.rpartition("#")[2]: part.value for part in parts}
        if not parts:
            return Scope(named, None, "")
        return Scope(named, parts[-1].value, self.text(parts[-1].start, parts[-1].end))
