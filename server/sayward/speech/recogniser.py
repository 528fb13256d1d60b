"""Speech in, words out."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sayward.onnx_session import DEFAULT_THREADS
from sayward.speech.audio import RATE, Floats
from sayward.speech.decoder import Decoder, Decoding
from sayward.speech.encoder import LONGEST_SECONDS, Encoder
from sayward.speech.search import Result, search
from sayward.speech.vad import speech_parts
from sayward.speech.vocabulary import Vocabulary
from sayward_lm.walker import Walker
from sayward_lm.words import words_of

# Faster than anyone speaks; past it the decoder is repeating itself.
_TOKENS_PER_SECOND = 9
# An expected reading is preferred to the free one if its log probability is within this.
_MARGIN = 2.0
_PROMPT = "Click search. Two. Scroll down."
# What Whisper writes for coughs, sneezes and cries, which the voice-activity model lets through.
_NOISE_WORDS = re.compile(r"you|thanks?( you)?( for watching)?|(a+h|u+h|u+m|h+m+|huh|ha)")
_BABBLE = re.compile(r"\b([a-z]{2,})( \1){4}")


@dataclass(frozen=True)
class Heard:
    text: str = ""


class Recogniser:
    """Holds only read-only models, so connections can share one."""

    def __init__(self, folder: Path, threads: int = DEFAULT_THREADS) -> None:
        self._encoder = Encoder(folder / "encoder.onnx", threads)
        self._decoder = Decoder(folder, threads)
        self._padding = dict(np.load(folder / "padding.npz"))
        self._vocabulary = Vocabulary(folder / "tokenizer.json")
        # The first run of a model is slow, so it should not be a person's first command.
        silence = np.zeros(RATE, np.float32)
        self._search(silence, None, most_tokens=2)
        speech_parts(silence, LONGEST_SECONDS)

    def recognise(self, samples: Floats, guide: Walker | None = None) -> Heard:
        texts: list[str] = []
        for part in speech_parts(samples, LONGEST_SECONDS):
            most_tokens = 8 + int(_TOKENS_PER_SECOND * len(part) / RATE)
            result = self._search(part, None if texts else guide, most_tokens)
            if _is_speech(result):
                is_expected = result.guided and result.guided[0].score > result.free[0].score - _MARGIN
                texts.append((result.guided if is_expected else result.free)[0].text)
        return Heard(" ".join(texts))

    def _search(self, samples: Floats, guide: Walker | None, most_tokens: int) -> Result:
        decoding = Decoding(self._decoder, self._encoder.encode(samples, self._padding))
        return search(decoding, self._vocabulary, guide, _PROMPT, _MARGIN + 2, most_tokens)


def _is_speech(result: Result) -> bool:
    if not result.free:
        return False
    best = result.free[0]
    words = " ".join(words_of(best.text))
    doubtful = result.no_speech > 0.55 and best.sound < -1.2
    suspect = _NOISE_WORDS.fullmatch(words) and result.no_speech > 0.2
    return not (doubtful or suspect or (_BABBLE.search(words) and best.sound < -2))
