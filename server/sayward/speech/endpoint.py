"""Cuts a live stream into utterances, and says when each pauses and ends."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sayward.limits import MOST_UTTERANCE_SECONDS
from sayward.speech.audio import Floats
from sayward.speech.vad import BEGINS, CONTINUES, FRAME, FRAME_SECONDS, VoiceDetector

# Recognition starts at this pause, while the wait goes on.
FIRST_PAUSE_SECONDS = 0.096
# After words that need nothing more, after most others, and in the middle of a number or address.
Wait = Literal["short", "usual", "long"]
_SHORTEST_WAIT_SECONDS = 0.192
_BEYOND_THE_USUAL_SECONDS: dict[Wait, float] = {"short": -0.71, "usual": 0.0, "long": 1.6}
# While speech goes on, what there is so far is offered this often.
_PROGRESS_FRAMES, _MOST_OFFERED_FRAMES = 15, 225
LEAD_IN_SECONDS = 0.4
# Each pause has the whole utterance recognised again, so in a long one a gap between words is not a pause.
_LONG_SECONDS, _LONG_PAUSE_SECONDS = 15, 0.4
# This near the limit, an utterance ends at the next gap between words. Failing one, it is cut where it was quietest.
_CLOSING_SECONDS, _CUT_WITHIN_FRAMES = 15, 60


@dataclass(frozen=True)
class Event:
    kind: Literal["began", "speaking", "paused", "resumed", "ended"]
    # For "speaking" and "paused": all of the utterance so far.
    samples: Floats | None = None
    # For "paused": how much of it was speech.
    voiced_seconds: float = 0.0


class Endpointer:
    """Time here is counted in sound received, so a late or bunched stream is cut in the same places."""

    def __init__(self) -> None:
        self._detector = VoiceDetector()
        self._unframed = np.zeros(0, np.float32)
        self._lead_in: deque[Floats] = deque(maxlen=round(LEAD_IN_SECONDS / FRAME_SECONDS))
        self._utterance: list[Floats] = []
        self._quiet_frames = self._voiced_frames = 0
        self._paused = False
        # Whoever recognises the words at a pause may change this. Each pause resets it.
        self.wait: Wait = "usual"
        self.usual_seconds = 0.9

    def feed(self, samples: Floats) -> Iterator[Event]:
        samples = np.concatenate([self._unframed, samples])
        whole = len(samples) // FRAME * FRAME
        self._unframed = samples[whole:]
        if whole:
            frames = samples[:whole].reshape(-1, FRAME)
            for frame, speech in zip(frames, self._detector.probabilities(samples[:whole]), strict=True):
                yield from self._step(frame, speech)

    def _step(self, frame: Floats, speech: float) -> Iterator[Event]:
        if not self._utterance:
            self._lead_in.append(frame)
            if speech >= BEGINS:
                self._utterance, self._quiet_frames, self._paused = list(self._lead_in), 0, False
                self._voiced_frames = 1
                self._lead_in.clear()
                yield Event("began")
            return
        self._utterance.append(frame)
        if speech >= (BEGINS if self._paused else CONTINUES):
            self._quiet_frames, self._voiced_frames = 0, self._voiced_frames + 1
            if self._paused:
                self._paused = False
                yield Event("resumed")
        else:
            self._quiet_frames += 1
        seconds = len(self._utterance) * FRAME_SECONDS
        is_closing = seconds >= MOST_UTTERANCE_SECONDS - _CLOSING_SECONDS
        pause_seconds = FIRST_PAUSE_SECONDS if is_closing or seconds < _LONG_SECONDS else _LONG_PAUSE_SECONDS
        if not self._paused and self._has_been_quiet(pause_seconds):
            self._paused, self.wait = True, "usual"
            yield self._pause_after(self._utterance)
        if not self._paused and len(self._utterance) % _PROGRESS_FRAMES == 0:
            yield Event("speaking", np.concatenate(self._utterance[-_MOST_OFFERED_FRAMES:]))
        wait_seconds = max(self.usual_seconds + _BEYOND_THE_USUAL_SECONDS[self.wait], _SHORTEST_WAIT_SECONDS)
        if self._paused and (is_closing or self._has_been_quiet(wait_seconds)):
            self._lead_in.extend(self._utterance[len(self._utterance) - self._quiet_frames :])
            self._utterance = []
            yield Event("ended")
        elif seconds >= MOST_UTTERANCE_SECONDS:
            yield from self._cut()

    def _cut(self) -> Iterator[Event]:
        """What follows the cut begins the next utterance, so no sound is lost."""
        loudness = np.square(self._utterance[-_CUT_WITHIN_FRAMES:]).mean(axis=1)
        cut = int(np.convolve(loudness, np.ones(4), "valid").argmin()) + 2 - _CUT_WITHIN_FRAMES
        finished, self._utterance, self._quiet_frames = self._utterance[:cut], self._utterance[cut:], 0
        yield from (self._pause_after(finished), Event("ended"), Event("began"))

    def _pause_after(self, frames: list[Floats]) -> Event:
        return Event("paused", np.concatenate(frames), self._voiced_frames * FRAME_SECONDS)

    def _has_been_quiet(self, seconds: float) -> bool:
        return self._quiet_frames >= round(seconds / FRAME_SECONDS)
