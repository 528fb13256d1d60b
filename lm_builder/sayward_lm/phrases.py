"""A bounded list of phrases that stands for a grammar, for recognisers that take nothing else.

A grammar has too many sentences to list. Vosk only counts the word pairs in a list, so it is enough
that every arc is used once, in the likeliest whole sentence that passes through it.
"""

import heapq
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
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
    return list(islice(in_turns, most))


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
