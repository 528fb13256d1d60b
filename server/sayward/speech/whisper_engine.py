"""The default recogniser."""

import re
from pathlib import Path

import numpy as np

from sayward.onnx_session import DEFAULT_THREADS
from sayward.speech.audio import RATE, Floats
from sayward.speech.decoder import Decoder, Decoding
from sayward.speech.encoder import LONGEST_SECONDS, Encoder
from sayward.speech.expectation import Alternative, Expectation, Heard
from sayward.speech.search import Result, search
from sayward.speech.vad import speech_parts
from sayward.speech.vocabulary import Vocabulary
from sayward_lm.words import words_of

# Faster than anyone speaks; past it the decoder is repeating itself.
_TOKENS_PER_SECOND = 9
# Readings this far past the margin are still found, to ask about.
_FURTHER_REACH = 2.0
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
        self._search(silence, Expectation(), most_tokens=2)
        speech_parts(silence, LONGEST_SECONDS)

    def recognise(self, samples: Floats, expectation: Expectation) -> Heard:
        parts = []
        for sound, peak in speech_parts(samples, LONGEST_SECONDS):
            result = self._search(sound, expectation, most_tokens=8 + int(_TOKENS_PER_SECOND * len(sound) / RATE))
            if _is_speech(result, peak):
                parts.append(_alternatives(result, expectation.margin))
        return Heard(" ".join(ranked[0].text for ranked in parts), parts[0] if len(parts) == 1 else ())

    def _search(self, samples: Floats, expectation: Expectation, most_tokens: int) -> Result:
        decoding = Decoding(self._decoder, self._encoder.encode(samples, self._padding))
        reach = expectation.margin + _FURTHER_REACH
        return search(decoding, self._vocabulary, expectation.guide, expectation.prompt, reach, most_tokens)


def _alternatives(result: Result, margin: float) -> tuple[Alternative, ...]:
    best = result.free[0].score
    found = [Alternative(reading.text, reading.score - best, True) for reading in result.guided]
    found += [Alternative(reading.text, reading.score - best, False) for reading in result.free]
    distinct: dict[tuple[str, ...], Alternative] = {}
    for alternative in sorted(found, key=lambda a: -(a.score + margin * a.expected)):
        distinct.setdefault(tuple(alternative.text.lower().rstrip(".!?").split()), alternative)
    return tuple(distinct.values())


def _is_speech(result: Result, voice_peak: float) -> bool:
    if not result.free:
        return False
    best = result.free[0]
    if voice_peak > 0.96 and result.guided and result.guided[0].score > max(best.score - 2, -3.7) and best.sound > -3.2:
        # Surely a voice, and near enough to something expected.
        return not _NOISE_WORDS.fullmatch(" ".join(words_of(result.guided[0].text)))
    words = " ".join(words_of(best.text))
    doubtful = result.no_speech > 0.55 and best.sound < -1.2
    suspect = _NOISE_WORDS.fullmatch(words) and result.no_speech > 0.2
    return not (doubtful or suspect or (_BABBLE.search(words) and best.sound < -2))
