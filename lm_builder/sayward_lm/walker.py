"""Follows a recogniser's text through an automaton, one piece at a time.

Recognisers write in pieces of words, and place spaces freely ("login", "log in", "L-O-G"). So the
walk goes letter by letter, and a gap in the wrong place costs something rather than everything.
"""

import re
from typing import NamedTuple

from anyascii import anyascii

from sayward_lm.automaton import END, START, Rules

_JOINED_WORDS, _SPLIT_WORD = -2.0, -1.0
# Threads this far behind the best one are dropped.
_BEAM = 12.0
_MAX_DEPTH = 20
_MAX_REMEMBERED = 50_000

GAP = " "
# Between two capitals, where "NY" may be one word or two letters.
MAYBE_GAP = "^"


def symbols(piece: str, previous: str) -> str:
    """A piece of text as the walker reads it. `previous` is the text before it."""
    text = previous[-1:].replace("'", "x") + anyascii(piece).replace("'", "").replace("&", " and ")
    marked = re.sub(r"(?<=[A-Z\d])(?=[A-Z\d])|(?<=\d)(?=[a-z])|(?<=[a-z])(?=[A-Z\d])", "\0", text)
    read = re.sub(r"[^a-z\d\0]+", GAP, marked[len(previous[-1:]) :].lower())
    return read.replace("\0", MAYBE_GAP)


class _Thread(NamedTuple):
    rule: str
    state: int
    # The letters of an unfinished word, or "*" within a word that a wildcard takes.
    letters: str
    # Where to go on when this rule ends.
    caller: "_Thread | None"
    depth: int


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
        self._closures: dict[_Thread, _Threads] = {}
        self._places: dict[frozenset[tuple[_Thread, float]], Place] = {}
        self.start = Place(self._closure(_Thread(root, START, "", None, 0)))

    def advance(self, place: Place, text: str) -> tuple[Place, float] | None:
        """The place after some `symbols` and the weight of getting there, or None if it leads nowhere."""
        weight = 0.0
        for symbol in text:
            if symbol not in place.next:
                place.next[symbol] = self._place(self._read(place.threads, symbol))
            if (step := place.next[symbol]) is None:
                return None
            place, weight = step[0], weight + step[1]
        return place, weight

    def ending(self, place: Place) -> float | None:
        """The weight of stopping here, or None if more must follow."""
        if (step := self.advance(place, GAP)) is None:
            return None
        weights = [weight for thread, weight in step[0].threads.items() if thread.state == END]
        return step[1] + max(weights) if weights else None

    def _place(self, threads: _Threads) -> tuple[Place, float] | None:
        if not threads:
            return None
        best = max(threads.values())
        kept = {thread: round(w - best, 1) for thread, w in threads.items() if w > best - _BEAM}
        if len(self._places) > _MAX_REMEMBERED:
            self._places.clear()
            self.start.next.clear()
        return self._places.setdefault(frozenset(kept.items()), Place(kept)), best

    def _read(self, threads: _Threads, symbol: str) -> _Threads:
        after: _Threads = {}
        for thread, weight in threads.items():
            if symbol not in (GAP, MAYBE_GAP):
                self._add_letter(after, thread, weight, symbol)
                if thread.letters not in ("", "*"):
                    for following, more in self._finish_word(thread).items():
                        self._add_letter(after, following, weight + more + _JOINED_WORDS, symbol)
            elif not thread.letters:
                _keep(after, thread, weight)
            else:
                for following, more in self._finish_word(thread).items():
                    _keep(after, following, weight + more)
                if symbol == MAYBE_GAP:
                    _keep(after, thread, weight)
                elif thread.letters != "*":
                    _keep(after, thread, weight + _SPLIT_WORD)
        return after

    def _add_letter(self, into: _Threads, thread: _Thread, weight: float, letter: str) -> None:
        if thread.letters == "*":
            _keep(into, thread, weight)
            return
        state = self.rules[thread.rule].states[thread.state]
        if state.wildcard and not thread.letters:
            _keep(into, thread._replace(letters="*"), weight + state.wildcard.weight)
        if state.has_word_starting(thread.letters + letter):
            _keep(into, thread._replace(letters=thread.letters + letter), weight)

    def _finish_word(self, thread: _Thread) -> _Threads:
        state = self.rules[thread.rule].states[thread.state]
        if thread.letters == "*" and state.wildcard:
            return self._closure(thread._replace(state=state.wildcard.target, letters=""))
        after: _Threads = {}
        for arc in state.words.get(thread.letters, ()):
            for following, more in self._closure(thread._replace(state=arc.target, letters="")).items():
                _keep(after, following, arc.weight + more)
        return after

    def _closure(self, origin: _Thread) -> _Threads:
        """The threads that can take a word, or end, without another word being read first."""
        if origin in self._closures:
            return self._closures[origin]
        reached: _Threads = {}
        waiting: _Threads = {}
        stack = [(origin, 0.0)]
        while stack:
            thread, weight = stack.pop()
            if thread.depth > _MAX_DEPTH or not _keep(reached, thread, weight):
                continue
            if thread.state == END and thread.caller:
                stack.append((thread.caller, weight))
                continue
            state = self.rules[thread.rule].states[thread.state]
            if state.words or state.wildcard or thread.state == END:
                waiting[thread] = weight
            # Punctuation is never spoken, so a grammar's symbols are passed over here.
            symbol_arcs = [arc for symbol in ",.:/-+$" for arc in state.words.get(symbol, ())]
            for arc in (*state.silent, *symbol_arcs):
                following = thread._replace(state=arc.target)
                if arc.call:
                    following = _Thread(arc.call, START, "", following, thread.depth + 1)
                stack.append((following, weight + arc.weight))
        self._closures[origin] = waiting
        return waiting


def _keep(threads: _Threads, thread: _Thread, weight: float) -> bool:
    if thread in threads and threads[thread] >= weight:
        return False
    threads[thread] = weight
    return True
