"""A bounded list of phrases that stands for a grammar, for recognisers that take nothing else.

A grammar has too many sentences to list, but Vosk only counts the word pairs in a list. So every arc
is used once, in the likeliest whole sentence through it. Those sentences all lean on the same few
words, so a random sample of others evens out the counts.
"""

import heapq
import json
import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, islice, zip_longest
from typing import NamedTuple

from sayward_lm.automaton import END, START, Rules

MAX_PHRASES = 20_000
# Vosk's word for speech that is not in the list.
UNKNOWN = "[unk]"

Phrase = tuple[str, ...]
# How a recogniser writes a grammar's word, or None if it lacks the word.
Spelling = Callable[[str], str | None]

# Above zero, so that the shorter of two equally likely paths wins.
_WORD_COST = 0.1
_SAMPLES, _LONGEST_SAMPLE = 3000, 12


class _Path(NamedTuple):
    cost: float
    words: Phrase

    def then(self, other: "_Path") -> "_Path":
        return _Path(self.cost + other.cost, self.words + other.words)


_EMPTY = _Path(0.0, ())


class _Step(NamedTuple):
    source: int
    target: int
    path: _Path
    call: str | None = None


@dataclass(frozen=True)
class _Rule:
    # Only those on some path from start to end.
    steps: list[_Step]
    # The best way from the start to each state, and from each state to the end.
    before: dict[int, _Path]
    after: dict[int, _Path]

    @cached_property
    def choices(self) -> dict[int, tuple[list[_Step], list[float]]]:
        """The steps from each state, with their cumulative weights."""
        leaving: dict[int, list[_Step]] = {}
        for step in self.steps:
            leaving.setdefault(step.source, []).append(step)
        return {
            state: (steps, list(accumulate(self._chance(step) for step in steps))) for state, steps in leaving.items()
        }

    def _chance(self, step: _Step) -> float:
        return math.exp(self.after[step.source].cost - step.path.cost - self.after[step.target].cost)


def spoken_only(word: str) -> str | None:
    """Grammars also accept digits, as some recognisers write them, but nobody says one."""
    return word if word.isalpha() else None


def covering_phrases(
    rules: Rules, root: str, spelling: Spelling = spoken_only, most: int = MAX_PHRASES
) -> list[Phrase]:
    """Paths through a wildcard are left out. Past `most`, the longest rules lose their least likely phrases."""
    analysis = _Analysis(rules, spelling)
    contexts = {root: (_EMPTY, _EMPTY)}
    pending, lists = [root], []
    for name in pending:
        rule, (left, right) = analysis.of(name), contexts[name]
        sentences = set()
        for step in rule.steps:
            before, after = left.then(rule.before[step.source]), rule.after[step.target].then(right)
            sentences.add(before.then(step.path).then(after))
            if step.call and step.call not in contexts:
                contexts[step.call] = (before, after)
                pending.append(step.call)
        lists.append(dict.fromkeys(sentence.words for sentence in sorted(sentences)))
    in_turns = dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*lists))))
    # Seeded, so that the same grammar always gives the same list.
    chance = random.Random(0)
    samples = (analysis.sample(root, chance) for _ in range(_SAMPLES if in_turns else 0))
    return list(islice(in_turns | dict.fromkeys(filter(None, samples)), most))


def vosk_phrase_list(phrases: Iterable[Phrase], unknown: str = UNKNOWN) -> str:
    """As JSON. Vosk's reader does not understand escaped letters."""
    return json.dumps([*dict.fromkeys(map(" ".join, phrases)), unknown], ensure_ascii=False, indent=0)


class _Analysis:
    def __init__(self, rules: Rules, spelling: Spelling) -> None:
        self._rules, self._spelling = rules, spelling
        self._done: dict[str, _Rule] = {}

    def of(self, name: str) -> _Rule:
        if name not in self._done:
            # A rule that calls itself finds this, and so that call is left out.
            self._done[name] = _Rule([], {}, {})
            steps = list(self._steps(name))
            before, after = _best_paths(steps, backwards=False), _best_paths(steps, backwards=True)
            self._done[name] = _Rule([s for s in steps if s.source in before and s.target in after], before, after)
        return self._done[name]

    def sample(self, name: str, chance: random.Random) -> Phrase:
        rule, state = self.of(name), START
        words: Phrase = ()
        while state != END and len(words) < _LONGEST_SAMPLE:
            steps, weights = rule.choices[state]
            [step] = chance.choices(steps, cum_weights=weights)
            words, state = words + (self.sample(step.call, chance) if step.call else step.path.words), step.target
        return words + rule.after[state].words

    def _steps(self, name: str) -> Iterator[_Step]:
        for source, state in enumerate(self._rules[name].states):
            for word, arcs in state.words.items():
                if (written := self._spelling(word)) is not None:
                    yield from (_Step(source, arc.target, _Path(_WORD_COST - arc.weight, (written,))) for arc in arcs)
                elif word in ",.:/-+$":
                    # As in the walker, punctuation is passed over in silence.
                    yield from (_Step(source, arc.target, _Path(-arc.weight, ())) for arc in arcs)
            for arc in state.silent:
                inner = self.of(arc.call).before.get(END) if arc.call else _EMPTY
                if inner is not None:
                    yield _Step(source, arc.target, _Path(inner.cost - arc.weight, inner.words), arc.call)


def _best_paths(steps: Iterable[_Step], backwards: bool) -> dict[int, _Path]:
    leaving: dict[int, list[_Step]] = {}
    for step in steps:
        leaving.setdefault(step.target if backwards else step.source, []).append(step)
    best: dict[int, _Path] = {}
    queue = [(_EMPTY, END if backwards else START)]
    while queue:
        path, state = heapq.heappop(queue)
        if state not in best:
            best[state] = path
            for step in leaving.get(state, ()):
                onward = (step.path.then(path), step.source) if backwards else (path.then(step.path), step.target)
                heapq.heappush(queue, onward)
    return best
