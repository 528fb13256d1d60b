"""Follows a recogniser's text through an automaton, one piece at a time.

Recognisers write in pieces of words, and place spaces freely ("login", "log in", "L-O-G"). So the
walk goes letter by letter, and a gap in the wrong place costs something rather than everything.
"""

import math
import re
from operator import itemgetter

from anyascii import anyascii

from sayward_lm.automaton import END, START, Rules, State

_JOINED_WORDS, _SPLIT_WORD = -2.0, -1.0
# Threads this far behind the best one are dropped.
_BEAM = 5.0
_MAX_DEPTH = 20

GAP = " "
# Between two capitals, where "NY" may be one word or two letters.
MAYBE_GAP = "^"


def symbols(piece: str, previous: str) -> str:
    """A piece of text as the walker reads it. `previous` is the text before it."""
    text = previous[-1:].replace("'", "x") + anyascii(piece).replace("'", "").replace("&", " and ")
    marked = re.sub(r"(?<=[A-Z\d])(?=[A-Z\d])|(?<=\d)(?=[a-z])|(?<=[a-z])(?=[A-Z\d])", "\0", text)
    read = re.sub(r"[^a-z\d\0]+", GAP, marked[len(previous[-1:]) :].lower())
    return read.replace("\0", MAYBE_GAP)


class _Point:
    """A state of some rule, with the way back out of that rule. Equal points are one object."""

    __slots__ = ("after_word", "caller", "depth", "is_end", "rule", "state")

    def __init__(self, rule: str, state: State, is_end: bool, caller: "_Point | None") -> None:
        self.rule, self.state, self.is_end, self.caller = rule, state, is_end, caller
        self.depth: int = caller.depth + 1 if caller else 0
        self.after_word: dict[str, list[tuple[_Rest, float]]] = {}


class _Rest:
    """Between two words: every point that can be reached from one without reading anything."""

    __slots__ = ("by_initial", "ending", "points")

    def __init__(self, points: dict[_Point, float], ending: float | None) -> None:
        self.points, self.ending = points, ending
        self.by_initial: dict[str, list[tuple[_Thread, float]]] = {}


# Either between words, or at a point with the letters read so far: "*" within a wildcard's word.
_Thread = _Rest | tuple[_Point, str]
_Threads = dict[_Thread, float]


class Place:
    """Everywhere that a text can have led. Weights are relative to the best."""

    __slots__ = ("next", "threads")

    def __init__(self, threads: _Threads) -> None:
        self.threads = threads
        self.next: dict[str, tuple[Place, float] | None] = {}


class Walker:
    def __init__(self, rules: Rules, root: str) -> None:
        self.rules, self.root = rules, root
        self._points: dict[tuple[str, int, _Point | None], _Point] = {}
        self._rests: dict[_Point, _Rest] = {}
        self._opening = self._rest(self._point(root, START, None))

    @property
    def start(self) -> Place:
        """A new one each time, so that what one utterance remembers is freed after it."""
        return Place({self._opening: 0.0})

    def advance(self, place: Place, text: str) -> tuple[Place, float] | None:
        """The place after some `symbols` and the weight of getting there, or None if it leads nowhere."""
        weight = 0.0
        for symbol in text:
            if symbol not in place.next:
                place.next[symbol] = _place(self._read(place.threads, symbol))
            if (step := place.next[symbol]) is None:
                return None
            place, weight = step[0], weight + step[1]
        return place, weight

    def ending(self, place: Place) -> float | None:
        """The weight of stopping here, or None if more must follow."""
        if (step := self.advance(place, GAP)) is None:
            return None
        rests = ((thread, weight) for thread, weight in step[0].threads.items() if isinstance(thread, _Rest))
        weights = [weight + rest.ending for rest, weight in rests if rest.ending is not None]
        return step[1] + max(weights) if weights else None

    def _read(self, threads: _Threads, symbol: str) -> _Threads:
        found: list[tuple[_Thread, float]] = []
        is_gap = symbol in (GAP, MAYBE_GAP)
        for thread, weight in threads.items():
            if isinstance(thread, _Rest):
                found += [(thread, weight)] if is_gap else [(t, weight + w) for t, w in _begin_word(thread, symbol)]
                continue
            point, letters = thread
            if is_gap:
                found += [(rest, weight + more) for rest, more in self._finish_word(point, letters)]
                if symbol == MAYBE_GAP or (letters != "*" and not letters.isdigit()):
                    found.append((thread, weight + _SPLIT_WORD * (symbol == GAP)))
            elif letters == "*":
                found.append((thread, weight))
            else:
                if point.state.has_word_starting(letters + symbol):
                    found.append(((point, letters + symbol), weight))
                for rest, more in self._finish_word(point, letters):
                    found += [(t, weight + more + w + _JOINED_WORDS) for t, w in _begin_word(rest, symbol)]
        # Best last, so that it is the one kept.
        return dict(sorted(found, key=itemgetter(1)))

    def _finish_word(self, point: _Point, letters: str) -> list[tuple[_Rest, float]]:
        wildcard = point.state.wildcard
        arcs = [wildcard._replace(weight=0.0)] if letters == "*" and wildcard else point.state.words.get(letters)
        if arcs and letters not in point.after_word:
            targets = (self._point(point.rule, arc.target, point.caller) for arc in arcs)
            point.after_word[letters] = [(self._rest(t), arc.weight) for t, arc in zip(targets, arcs, strict=True)]
        return point.after_word[letters] if arcs else []

    def _point(self, rule: str, state: int, caller: _Point | None) -> _Point:
        # The end of a called rule is the same place as its caller.
        if state == END and caller:
            return caller
        if (key := (rule, state, caller)) not in self._points:
            self._points[key] = _Point(rule, self.rules[rule].states[state], state == END, caller)
        return self._points[key]

    def _rest(self, origin: _Point) -> _Rest:
        if origin in self._rests:
            return self._rests[origin]
        reached: dict[_Point, float] = {}
        stack = [(origin, 0.0)]
        while stack:
            point, weight = stack.pop()
            if point.depth > _MAX_DEPTH or reached.get(point, -math.inf) >= weight:
                continue
            reached[point] = weight
            words = point.state.words
            # Punctuation is never spoken, so a grammar's symbols are passed over here.
            symbol_arcs = [arc for symbol in ",.:/-+$" if symbol in words for arc in words[symbol]] if words else []
            for arc in point.state.silent + symbol_arcs:
                following = self._point(point.rule, arc.target, point.caller)
                stack.append((self._point(arc.call, START, following) if arc.call else following, weight + arc.weight))
        ending = next((weight for point, weight in reached.items() if point.is_end), None)
        waiting = {point: weight for point, weight in reached.items() if point.state.words or point.state.wildcard}
        self._rests[origin] = _Rest(waiting, ending)
        return self._rests[origin]


def _begin_word(rest: _Rest, letter: str) -> list[tuple[_Thread, float]]:
    if letter not in rest.by_initial:
        points = rest.points.items()
        rest.by_initial[letter] = [
            *(((point, letter), weight) for point, weight in points if point.state.has_word_starting(letter)),
            *(((point, "*"), weight + point.state.wildcard.weight) for point, weight in points if point.state.wildcard),
        ]
    return rest.by_initial[letter]


def _place(threads: _Threads) -> tuple[Place, float] | None:
    if not threads:
        return None
    best = max(threads.values())
    return Place({thread: weight - best for thread, weight in threads.items() if weight > best - _BEAM}), best
