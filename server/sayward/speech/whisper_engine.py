"""The default recogniser."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from sayward.models.session import DEFAULT_THREADS
from sayward.speech.audio import RATE, Floats
from sayward.speech.decoder import Decoder, Decoding
from sayward.speech.encoder import Encoder, Tensors
from sayward.speech.expectation import Alternative, Expectation, Heard
from sayward.speech.extent import Extent, spoken_length
from sayward.speech.search import Result, search
from sayward.speech.vad import Part, speech_parts
from sayward.speech.vocabulary import Vocabulary
from sayward_lm.words import match_key, words_of

# Nearer to its window of 30 seconds, Whisper is apt to skip or repeat a sentence.
LONGEST_SECONDS = 20.0
# A hinted name has already been helped by the prompt.
_HINTED_MARGIN = 2.0
# What Whisper writes for coughs, sneezes and cries, which the voice-activity model lets through.
_NOISE_WORDS = re.compile(r"you|thanks?( you)?( for watching)?|(a+h|u+h|u+m|h+m+|huh|ha)")
_BABBLE = re.compile(r"\b([a-z]{2,})( \1){4}")


class WhisperRecogniser:
    def __init__(self, folder: Path, threads: int = DEFAULT_THREADS) -> None:
        self._encoder = Encoder(folder / "encoder.onnx", threads)
        self._decoder = Decoder(folder, threads)
        self._padding = dict(np.load(folder / "padding.npz"))
        self._vocabulary = Vocabulary(folder / "tokenizer.json")
        # The first run of a model is slow, so it should not be a person's first command.
        silence = np.zeros(RATE, np.float32)
        self._search(self._encoder.encode(silence, self._padding), Expectation(), Extent(0))
        speech_parts(silence, LONGEST_SECONDS)

    def recognise(self, samples: Floats, expectation: Expectation) -> Heard:
        parts = [found for part in speech_parts(samples, LONGEST_SECONDS) if (found := self._hear(part, expectation))]
        return Heard(" ".join(ranked[0].text for ranked in parts), parts[0] if len(parts) == 1 else ())

    def _hear(self, part: Part, expectation: Expectation) -> tuple[Alternative, ...]:
        encoded = self._encoder.encode(part.samples, self._padding)
        extent = Extent(len(part.samples) / RATE, part.bursts)
        result = self._search(encoded, expectation, extent)
        if not _is_speech(result, part.peak):
            return ()
        first = _alternatives(result, expectation.margin)
        texts = list(dict.fromkeys([first[0].text, *(reading.text for reading in result.free)]))
        if not expectation.hints or not (hints := expectation.hints(texts)):
            return first
        reminded = replace(expectation, prompt=f"{', '.join(reversed(hints))}.", margin=_HINTED_MARGIN)
        second = _alternatives(self._search(encoded, reminded, extent), _HINTED_MARGIN)
        took_hint = second and second[0].expected and any(match_key(h) in match_key(second[0].text) for h in hints)
        return second if took_hint else first

    def _search(self, encoded: Tensors, expectation: Expectation, extent: Extent) -> Result:
        return search(Decoding(self._decoder, encoded), self._vocabulary, expectation, extent)


def _alternatives(result: Result, margin: float) -> tuple[Alternative, ...]:
    if not result.free:
        return ()
    best = result.free[0].score
    # When Whisper is unsure of a long word, stopping after its first sound scores about as well.
    shortest = spoken_length(words_of(result.free[0].text)) * 0.6
    whole = [reading for reading in result.guided if spoken_length(words_of(reading.text)) >= shortest]
    found = [Alternative(reading.text, reading.score - best, True) for reading in whole]
    found += [Alternative(reading.text, reading.score - best, False) for reading in result.free]
    distinct: dict[tuple[str, ...], Alternative] = {}
    for alternative in sorted(found, key=lambda a: -(a.score + margin * a.expected)):
        distinct.setdefault(tuple(alternative.text.lower().rstrip(".!?").split()), alternative)
    return tuple(distinct.values())


def _is_speech(result: Result, voice_peak: float) -> bool:
    if not result.free:
        return False
    best = result.free[0]
    if voice_peak > 0.96 and result.guided and result.guided[0].score > max(best.score - 2, -3.7) and best.sound > -3.7:
        # Surely a voice, and near enough to something expected.
        return not _NOISE_WORDS.fullmatch(" ".join(words_of(result.guided[0].text)))
    words = " ".join(words_of(best.text))
    doubtful = result.no_speech > 0.4 and best.sound < -1.2
    suspect = _NOISE_WORDS.fullmatch(words) and result.no_speech > 0.14
    return not (doubtful or suspect or (_BABBLE.search(words) and best.sound < -2))
