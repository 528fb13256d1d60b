"""The short sounds that mark listening, done and not understood."""

from typing import Literal

import numpy as np

from sayward.speech.audio import RATE, Floats

Cue = Literal["listening", "asleep", "done", "problem"]

# Pitches in hertz, played in turn.
_NOTES: dict[Cue, tuple[int, ...]] = {
    "listening": (523, 659, 784),
    "asleep": (784, 659, 523),
    "done": (1047,),
    "problem": (262, 220),
}
_NOTE_SECONDS, _LOUDNESS = 0.07, 0.15


def cue_sound(cue: Cue) -> Floats:
    times = np.arange(int(_NOTE_SECONDS * RATE)) / RATE
    notes = [np.sin(2 * np.pi * pitch * times) * np.hanning(len(times)) for pitch in _NOTES[cue]]
    return (np.concatenate(notes) * _LOUDNESS).astype(np.float32)
