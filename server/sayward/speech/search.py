"""Beam search for two answers at once: the likeliest words, and the likeliest that a guide expects.

Both beams share each decoder call. Whisper spreads its belief over many spellings of the same words
("Stop.", "stop!"), so those are merged and their probabilities added.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from sayward.speech.decoder import Candidates, Decoding, Tokens
from sayward.speech.expectation import Expectation, Guide
from sayward.speech.extent import Extent
from sayward.speech.vocabulary import Vocabulary
from sayward_lm.walker import GAP, MAYBE_GAP

# Log probabilities: how far behind a hypothesis may fall before it is dropped.
_FREE_BREADTH = 2.0
# Expected readings this far past the margin are still found, to ask about.
_FURTHER_REACH = 2.0
_FREE_WIDTH, _GUIDED_WIDTH = 2, 3


@dataclass(frozen=True)
class Reading:
    text: str
    # The log probability of the words, and that plus the guide's weight for them.
    sound: float
    score: float


class _Hypothesis(NamedTuple):
    score: float
    sound: float
    tokens: Tokens
    # The words so far, without case or punctuation.
    key: str
    last_character: str
    place: object


class _Beam:
    def __init__(self, vocabulary: Vocabulary, guide: Guide | None, breadth: float, extent: Extent) -> None:
        self._extent = extent
        self._vocabulary, self._guide = vocabulary, guide
        self._spread, self._width = breadth, _GUIDED_WIDTH if guide else _FREE_WIDTH
        self.active = [_Hypothesis(0.0, 0.0, (), "", "", guide.start if guide else None)]
        self.finished: dict[str, _Hypothesis] = {}

    @property
    def best(self) -> float:
        return max((h.score for h in (*self.active, *self.finished.values())), default=-math.inf)

    def advance(self, predictions: dict[Tokens, Candidates], floor: float) -> None:
        grown: dict[str, _Hypothesis] = {}
        while self.active:
            for hypothesis in self.active:
                floor = self._branch(hypothesis, predictions[hypothesis.tokens], floor, grown)
            # Where a mark was guessed rightly, what follows it is known already.
            self.active = [grown.pop(h.key) for h in list(grown.values()) if h.tokens in predictions]
        if self.finished:
            floor = max(floor, max(h.score for h in self.finished.values()) - self._spread / 2)
        ranked = sorted(grown.values(), key=lambda hypothesis: -hypothesis.score)
        self.active = [hypothesis for hypothesis in ranked[: self._width] if hypothesis.score >= floor]

    def _branch(
        self, hypothesis: _Hypothesis, candidates: Candidates, floor: float, grown: dict[str, _Hypothesis]
    ) -> float:
        """Gives the floor, which a good branch raises."""
        for token, sound in candidates:
            if hypothesis.score + sound < floor:
                break
            if token == self._vocabulary.end:
                floor = max(floor, self._finish(hypothesis, sound) - self._spread)
            elif token < self._vocabulary.end and (longer := self._grow(hypothesis, token, sound)):
                floor = max(floor, _merge(grown, longer) - self._spread)
        return floor

    def _grow(self, hypothesis: _Hypothesis, token: int, sound: float) -> _Hypothesis | None:
        symbols, last = self._vocabulary.piece(token, hypothesis.last_character)
        # Punctuation alone is Whisper's way of saying nothing.
        if not hypothesis.key and not symbols.strip() and (hypothesis.tokens or last not in "$\"' -"):
            return None
        place, weight = hypothesis.place, 0.0
        if self._guide:
            if (step := self._guide.advance(place, symbols)) is None:
                return None
            place, weight = step
        key = (hypothesis.key + symbols.replace(MAYBE_GAP, "")).replace(GAP * 2, GAP).lstrip()
        tokens = (*hypothesis.tokens, token)
        return _Hypothesis(hypothesis.score + sound + weight, hypothesis.sound + sound, tokens, key, last, place)

    def _finish(self, hypothesis: _Hypothesis, sound: float) -> float:
        weight = self._guide.ending(hypothesis.place) if self._guide else 0.0
        if weight is None or not hypothesis.key:
            return -math.inf
        weight -= self._extent.shortfall(hypothesis.key, doubt=1 - math.exp(sound))
        score, sound = hypothesis.score + sound + weight, hypothesis.sound + sound
        return _merge(self.finished, hypothesis._replace(score=score, sound=sound, key=hypothesis.key.strip()))

    def readings(self) -> list[Reading]:
        ranked = sorted(self.finished.values(), key=lambda hypothesis: -hypothesis.score)
        return [Reading(self._vocabulary.text(h.tokens), h.sound, h.score) for h in ranked]


def _merge(into: dict[str, _Hypothesis], new: _Hypothesis) -> float:
    if old := into.get(new.key):
        high, low = (old, new) if old.score >= new.score else (new, old)
        gain = math.log1p(math.exp(low.score - high.score))
        new = high._replace(score=high.score + gain, sound=high.sound + gain)
    into[new.key] = new
    return new.score


@dataclass(frozen=True)
class Result:
    free: list[Reading]
    guided: list[Reading]
    # Whisper's own probability that nobody spoke.
    no_speech: float


def search(decoding: Decoding, vocabulary: Vocabulary, expectation: Expectation, extent: Extent) -> Result:
    guide, reach = expectation.guide, expectation.margin + _FURTHER_REACH
    opening = (*vocabulary.prompt(expectation.prompt), *vocabulary.start)
    first_impression, candidates = decoding.predict([(vocabulary.start[0],), opening])
    no_speech = math.exp(dict(first_impression).get(vocabulary.no_speech, -math.inf))

    free = _Beam(vocabulary, None, _FREE_BREADTH, extent)
    guided = _Beam(vocabulary, guide, expectation.breadth, extent) if guide else None
    predictions: dict[Tokens, Candidates] = {(): candidates}
    for _ in range(extent.most_tokens):
        free.advance(predictions, -math.inf)
        if guided:
            guided.advance(predictions, free.best - reach)
        waiting = {h.tokens: h for h in (*free.active, *(guided.active if guided else ()))}
        if not waiting:
            break
        marks = {tokens: _likely_mark(h, vocabulary, extent.is_short) for tokens, h in waiting.items()}
        asked = [*waiting, *((*tokens, mark) for tokens, mark in marks.items() if mark is not None)]
        predictions |= zip(asked, decoding.predict([opening + tokens for tokens in asked]), strict=True)
    return Result(free.readings(), guided.readings() if guided else [], no_speech)


def _likely_mark(hypothesis: _Hypothesis, vocabulary: Vocabulary, is_short: bool) -> int | None:
    """Asking at once what would follow it saves a decoder call. A wrong guess costs only a little time."""
    word = hypothesis.key.rpartition(GAP)[2]
    if not word:
        return None
    if is_short or (word.isdigit() and len(word) > 3):
        return vocabulary.full_stop
    is_spelled = len(word) == 1 and word.isalpha() and hypothesis.tokens[-2:-1] in ((), (vocabulary.hyphen,))
    return vocabulary.hyphen if is_spelled or (word.isdigit() and len(word) == 3) else None
