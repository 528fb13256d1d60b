"""The second recogniser: Vosk, given the phrases that guide the first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from sayward.speech.audio import MAX_RECORDING_SECONDS, Floats
from sayward.speech.expectation import Alternative, Expectation, Guide, Heard
from sayward.speech.vad import speech_parts
from sayward.speech.vosk_model import VoskDecoder, VoskModel
from sayward_lm.automaton import Automaton
from sayward_lm.phrases import covering_phrases
from sayward_lm.walker import Walker, symbols

# Vosk's likelihoods lie much further apart than the log probabilities that margins are given in.
_SCORE_SCALE = 0.3


@dataclass(frozen=True)
class _Guided:
    decoder: VoskDecoder
    # The guide without its wildcards, which would accept any jumble of the listed words.
    strict: Walker


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        self.model = VoskModel(folder)
        self._free = self.model.free_decoder()
        self._guided = lru_cache(maxsize=4)(self._prepare)

    def recognise(self, samples: Floats, expectation: Expectation) -> Heard:
        parts = speech_parts(samples, MAX_RECORDING_SECONDS + 1)
        if not parts:
            return Heard()
        found = sorted(
            self._alternatives(parts[0].samples, expectation.guide), key=lambda a: _rank(a, expectation.margin)
        )
        distinct: dict[str, Alternative] = {}
        for alternative in found:
            distinct.setdefault(alternative.text, alternative)
        if not found or not found[0].text:
            return Heard()
        return Heard(found[0].text, tuple(alternative for text, alternative in distinct.items() if text))

    def _alternatives(self, speech: Floats, guide: Guide | None) -> Iterator[Alternative]:
        """The free readings are always found too: "[unk]" alone does not stop Vosk from forcing a match."""
        free = self._free.decode(speech)
        if not free:
            return
        best = free[0].likelihood
        for reading in free:
            text, score = " ".join(reading.known_words), _SCORE_SCALE * (reading.likelihood - best)
            yield Alternative(text, score, False)
            if guide and (weight := _weight(guide, text)) is not None:
                yield Alternative(text, score + weight, True)
        guided = self._guided(guide) if isinstance(guide, Walker) and self.model.takes_phrases else None
        if guided is None:
            return
        readings = guided.decoder.decode(speech)
        # A short list makes its own phrases cheap, which is no reason to trust them over the free reading.
        head_start = max([0.0, *(reading.likelihood - best for reading in readings)])
        for reading in readings:
            text = " ".join(reading.words)
            if reading.words == reading.known_words and (weight := _weight(guided.strict, text)) is not None:
                yield Alternative(text, _SCORE_SCALE * (reading.likelihood - best - head_start) + weight, True)

    def _prepare(self, guide: Walker) -> _Guided | None:
        phrases = covering_phrases(guide.rules, guide.root, self.model.spelling)
        if not phrases:
            return None
        strict = {name: _without_wildcards(automaton) for name, automaton in guide.rules.items()}
        return _Guided(self.model.phrase_decoder(phrases), Walker(strict, guide.root))


def _rank(alternative: Alternative, margin: float) -> float:
    return -(alternative.score + margin * alternative.expected)


def _weight(guide: Guide, text: str) -> float | None:
    """None if the guide does not accept the text."""
    step = guide.advance(guide.start, symbols(text, "")) if text else None
    ending = guide.ending(step[0]) if step else None
    return None if step is None or ending is None else step[1] + ending


def _without_wildcards(automaton: Automaton) -> Automaton:
    strict = Automaton()
    strict.states = [replace(state, wildcard=None) if state.wildcard else state for state in automaton.states]
    return strict
