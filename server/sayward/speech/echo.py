"""Recognises what Sayward said itself, should it come back through the microphone."""

import re
from collections import deque
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz

from sayward.speech.audio import RATE, Floats
from sayward.speech.endpoint import LEAD_IN_SECONDS
from sayward.speech.spectrum import HOP, mel_filters, power_spectrum
from sayward.speech.subtraction import is_within
from sayward_lm.words import match_key

# From being played to being received, at the most: buffers, wireless loudspeakers and the room.
_DELAY_SECONDS = 0.6
# A screen reader's timing can only be guessed.
_READER_DELAY_SECONDS = 1.5
# Likenesses: from the first, a sound is an echo whatever its words. From the second, if they were just spoken.
_SURELY, _PERHAPS = 0.45, 0.2
_LEAST_SECONDS = 0.3
_MOST_COMPARED_SECONDS = 6
_BANDS = mel_filters(40)


@dataclass(frozen=True)
class Clip:
    text: str
    start: float
    end: float
    # None where a screen reader made the sound.
    samples: Floats | None = None


class Played:
    """What has lately come out of the loudspeakers. Times are seconds on one clock."""

    def __init__(self) -> None:
        self._clips: deque[Clip] = deque(maxlen=16)
        # The microphone has been found to pick it up.
        self.is_audible = False

    def add(self, clip: Clip) -> None:
        self._clips.append(clip)

    def cut_off(self, now: float) -> None:
        self._clips = deque((Clip(c.text, c.start, min(c.end, now), c.samples) for c in self._clips), maxlen=16)

    def _during(self, start: float, end: float) -> list[Clip]:
        return [clip for clip in self._clips if clip.start < end and start < clip.end + _delay(clip)]

    def overlap(self, samples: Floats, end: float) -> "Overlap | None":
        """For an utterance whose last sample arrived at `end`. An echo is noted."""
        start = end - len(samples) / RATE
        if not (clips := self._during(start, end)):
            return None
        over_at = max(clip.end + _delay(clip) for clip in clips)
        text = " ".join(clip.text for clip in clips)
        if all(clip.samples is None for clip in clips):
            is_prompt = any(abs(start + LEAD_IN_SECONDS - clip.start) < _DELAY_SECONDS for clip in clips)
            return Overlap(text, None, len(samples) if end <= over_at else 0, is_prompt and self.is_audible)
        shared = min(len(samples), int((over_at - _DELAY_SECONDS / 2 - start) * RATE))
        heard = samples[: max(shared, 0)][-_MOST_COMPARED_SECONDS * RATE :]
        sent = np.sum(self.sounds(len(heard), start + shared / RATE, clips), axis=0)
        closeness = max(likeness(heard, sent), _SURELY * is_within(heard, sent))
        overlap = Overlap(text, closeness, len(samples) if end <= over_at else shared)
        self.is_audible |= overlap.is_audible
        return overlap

    def sounds(self, length: int, end: float, clips: list[Clip] | None = None) -> list[Floats]:
        """Each clip, over all the time in which it could have been played to be among the samples before `end`."""
        start, sounds = end - length / RATE, []
        for clip in clips or self._during(start, end):
            if clip.samples is not None:
                sent = np.zeros(length + int((_DELAY_SECONDS + 0.1) * RATE), np.float32)
                offset = round((clip.start - start + _DELAY_SECONDS) * RATE)
                part = clip.samples[: int((clip.end - clip.start) * RATE)][max(-offset, 0) : max(len(sent) - offset, 0)]
                sent[max(offset, 0) : max(offset, 0) + len(part)] = part
                sounds.append(sent)
        return sounds


def _delay(clip: Clip) -> float:
    return _READER_DELAY_SECONDS if clip.samples is None else _DELAY_SECONDS


@dataclass(frozen=True)
class Overlap:
    """An utterance that began while something was being said."""

    spoken: str
    likeness: float | None
    # How many of its samples may be echo.
    length: int
    # It began just as a screen reader did, which is known to be within earshot.
    began_with_reader: bool = False

    @property
    def is_audible(self) -> bool:
        return self.began_with_reader or (self.likeness is not None and self.likeness >= _SURELY)

    def explains(self, heard: str) -> bool:
        is_possible = self.likeness is None or self.likeness >= _PERHAPS
        return self.is_audible or (is_possible and is_quoted(heard, self.spoken))

    def adds_stop(self, heard: str) -> bool:
        # The echo of "Stopped" is easily heard as "stop".
        said, spoken = len(re.findall(r"\bstop\b", heard, re.I)), self.spoken.lower().count("stop")
        is_another_voice = self.likeness is not None and self.likeness < _PERHAPS
        return said > (0 if is_another_voice else spoken)


def is_quoted(heard: str, spoken: str) -> bool:
    """A few words count only as a whole phrase, so that "yes" is no echo of "say yes or no"."""
    key, phrases = match_key(heard), [match_key(phrase) for phrase in re.split(r"[,;:.?!“”]", spoken)]
    if len(heard.split()) > 3:
        return fuzz.partial_ratio(key, "".join(phrases).ljust(len(key))) >= 75
    runs = ("".join(phrases[at : at + count]) for at in range(len(phrases)) for count in (1, 2, 3))
    return any(fuzz.ratio(key, run) >= 80 for run in runs if run)


def likeness(heard: Floats, sent: Floats) -> float:
    """How closely `heard` follows some stretch of the longer `sent`, from about 0 to 1."""
    if len(heard) < _LEAST_SECONDS * RATE:
        return 0.0
    ours, theirs = _detail(heard), _detail(sent)
    windows = np.lib.stride_tricks.sliding_window_view(theirs, ours.shape)[:, 0]
    products = np.einsum("wtb,tb->w", windows, ours)
    sizes = np.sqrt(np.einsum("wtb,wtb->w", windows, windows)) * np.linalg.norm(ours)
    # Short sounds agree more by chance.
    return float((products / (sizes + 1e-6)).max() - 1.2 / np.sqrt(len(heard) / HOP))


def _detail(samples: Floats) -> Floats:
    """How the spectrum's shape moves. Loudness and the room's colouring fall out of it."""
    power = power_spectrum(samples) @ _BANDS
    levels = np.log(power + power.mean() / 30 + 1e-12)
    rises = levels[4:] - levels[:-4]
    detail: Floats = rises - rises.mean(axis=1, keepdims=True) * 0.8
    return detail
