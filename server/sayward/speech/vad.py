"""Tells speech from other sound, with Silero's voice-activity model (release 6.3, MIT licence).

The model ships here because its makers' package would bring in torch.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from sayward.models.session import open_session
from sayward.speech.audio import RATE, Floats

FRAME = 512
FRAME_SECONDS = FRAME / RATE
# Speech begins above the first probability and goes on until it falls below the second.
BEGINS, CONTINUES = 0.5, 0.35

_CONTEXT = 64
# The model is late to notice soft sounds such as "f" and "s", and also late to notice the end.
_FRAMES_BEFORE, _FRAMES_AFTER = 8, 4
# Over frames written as "v" for surely a voice, "." for none and "?" between.
_PAUSE, _LEAST_WORD_FRAMES = re.compile(r"\.{3,}"), 7


@cache
def _model() -> onnxruntime.InferenceSession:
    return open_session(Path(__file__).parent / "silero" / "silero_vad_16k_sequence.onnx", threads=1)


class VoiceDetector:
    """Follows one stream of sound."""

    def __init__(self) -> None:
        self._session = _model()
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._context = np.zeros(_CONTEXT, np.float32)

    def probabilities(self, samples: Floats) -> Floats:
        """The probability of speech in each frame. `samples` holds whole frames."""
        joined = np.concatenate([self._context, samples])
        self._context = joined[-_CONTEXT:]
        frames = np.lib.stride_tricks.sliding_window_view(joined, _CONTEXT + FRAME)[::FRAME]
        inputs = {"input": np.ascontiguousarray(frames), "h": self._hidden, "c": self._cell}
        speech, self._hidden, self._cell = self._session.run(["speech_probs", "hn", "cn"], inputs)
        result: Floats = speech.reshape(-1)
        return result


class Part(NamedTuple):
    samples: Floats
    # The highest probability of speech within it.
    peak: float
    # How many times the voice starts and goes on for a word's length.
    bursts: int = 1


def speech_parts(samples: Floats, longest_seconds: float) -> list[Part]:
    """A recording without the silence around it, cut at pauses into parts that are short enough."""
    samples = np.pad(samples, (0, FRAME - len(samples) % FRAME))
    # Levelled, so that a quiet microphone is judged like a loud one.
    speech = VoiceDetector().probabilities(samples * np.float32(0.5 / max(np.abs(samples).max(), 0.01)))
    if speech.max() < BEGINS:
        return []
    voiced = np.flatnonzero(speech >= CONTINUES)
    start, end = max(voiced[0] - _FRAMES_BEFORE, 0), voiced[-1] + 1 + _FRAMES_AFTER
    longest = int(longest_seconds / FRAME_SECONDS)
    parts = []
    while start < end:
        cut = end
        if end - start > longest:
            quietness = np.convolve(speech[start + longest // 2 : start + longest], np.ones(5), "valid")
            cut = start + longest // 2 + int(quietness.argmin()) + 2
        if (peak := speech[start:cut].max(initial=0)) >= BEGINS:
            parts.append(Part(samples[start * FRAME : cut * FRAME], float(peak), _bursts(speech[start:cut])))
        start = cut
    return parts


def _bursts(speech: Floats) -> int:
    frames = "".join("v" if chance > 0.9 else "?" if chance > CONTINUES else "." for chance in speech.tolist())
    return sum(burst.count("v") >= _LEAST_WORD_FRAMES for burst in _PAUSE.split(frames))
