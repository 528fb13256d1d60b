"""Takes a known sound out of a recording. Whisper follows the first voice that it hears, even past a louder one."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sayward.speech.audio import Floats

Spectra = NDArray[Any]

_WINDOW, _HOP = 1024, 256
_HANN = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
# The room is modelled by the sound of this many frames ago.
_REFLECTIONS = (0, 1, 2, 4, 6, 8, 10)
_ROUNDS = 5
# Chance puts a peak about six times above what is around it.
_PROMINENCE = 9
_AUDIBLE_SHARE = 0.2
_PIECE = 4096
# The share of an echo's power that the model may miss.
_MISSED = 0.1
_RINGING = 0.7
# Another voice has at least this share of the power, for this many frames.
_LEAST_SHARE, _LEAST_FRAMES = 0.1, 7
_MARGIN_FRAMES = 10
_TINY = 1e-9


def _agreement(heard: Floats, sent: Floats) -> Floats:
    """For each stretch of the longer `sent`, roughly the share of frequencies at which `heard` is in step with it."""
    size = 1 << len(sent).bit_length()
    cross = np.fft.rfft(sent, size) * np.fft.rfft(heard, size).conj()
    # With every frequency counting alike, the peak is sharp even under another voice.
    phases = cross / (abs(cross) + abs(cross).mean() / 10 + _TINY)
    shares: Floats = abs(np.fft.irfft(phases)[: len(sent) - len(heard) + 1]) / (abs(phases).mean() + _TINY)
    return shares


def _best_match(heard: Floats, sent: Floats) -> tuple[int, float]:
    """Where in `sent` it is, and the share that agrees. That is none for a sound that is over or yet to arrive."""
    shares = _agreement(heard, sent)
    start = int(shares.argmax())
    is_there = shares[start] > _PROMINENCE * np.median(shares[max(start - _HOP, 0) : start + _HOP])
    return start, float(shares[start] * is_there)


def is_within(heard: Floats, sent: Floats) -> bool:
    """Whether a stretch of the longer `sent` can be heard, even under a louder voice."""
    return _best_match(heard, sent)[1] >= _AUDIBLE_SHARE


def _in_step(heard: Floats, sent: Floats) -> Floats:
    """What of `sent` is in `heard`, found piece by piece because a busy computer drops sound now and then."""
    (start, share), slack, pieces = _best_match(heard, sent), len(sent) - len(heard), []
    for at in range(0, len(heard), _PIECE):
        piece = heard[at : at + _PIECE]
        found = _best_match(piece, sent[at : at + len(piece) + slack])
        if found[1] >= _AUDIBLE_SHARE / 2:
            start, share = found
        pieces.append(sent[at + start :][: len(piece)] * (share > 0))
    return np.concatenate(pieces)


def other_voice(heard: Floats, sounds: list[Floats]) -> Floats:
    """`heard` without the echo of some longer sounds, and silent wherever little else was there."""
    sent = np.sum([_in_step(heard, sound) for sound in sounds], axis=0)
    whole = _spectra(heard)
    echo = _echo_in(whole, _spectra(sent))
    rest = whole - echo
    power = _blurred(_blurred(abs(echo) ** 2, 5).T, 3).T
    # A room rings on for longer than the model reaches.
    for frame in range(1, power.shape[1]):
        np.maximum(power[:, frame], power[:, frame - 1] * _RINGING, out=power[:, frame])
    doubt = _MISSED * power
    rest *= np.maximum(1 - doubt / (abs(rest) ** 2 + _TINY), 0)
    left, before = (abs(rest) ** 2).sum(axis=0), (abs(whole) ** 2).sum(axis=0)
    stands_out = left > _LEAST_SHARE * (_blurred(before, 9) + np.median(before))
    is_voice = _blurred(stands_out, _LEAST_FRAMES + 2) > (_LEAST_FRAMES - 0.5) / (_LEAST_FRAMES + 2)
    return _sound(rest * (_blurred(is_voice, 2 * _MARGIN_FRAMES + 1) > 0))[: len(heard)]


def _echo_in(heard: Spectra, sent: Spectra) -> Spectra:
    """Fits in turn the room, at each frequency, and the volume, which is turned up and down, at each moment."""
    echo, frames = np.zeros_like(heard), heard.shape[1]
    for _ in range(_ROUNDS):
        # Whatever is not explained, such as the other voice, counts for less.
        unexplained = _blurred(abs(heard - echo) ** 2, 3)
        weights = 1 / (unexplained + unexplained.mean() / 1000 + _TINY)
        paths = np.stack([np.pad(sent, ((0, 0), (ago, 0)))[:, :frames] for ago in _REFLECTIONS], axis=1)
        weighted = paths.conj() * weights[:, None]
        products = weighted @ paths.mT
        steadying = np.eye(len(_REFLECTIONS), dtype=np.float32) * (products[:, :1, :1].real / 1000 + _TINY)
        echo = (np.linalg.solve(products + steadying, weighted @ heard[..., None]).mT @ paths)[:, 0]
        fit, size = (_blurred((weights * (each * echo.conj()).real).sum(axis=0), 3) for each in (heard, echo))
        volume = np.clip((fit + 1) / (size + 1), 0.1, 10)
        sent, echo = sent * volume, echo * volume
    return echo


def _blurred(values: Spectra, width: int) -> Floats:
    """A moving mean along the last axis."""
    padded = np.pad(values.astype(np.float32), [(0, 0)] * (values.ndim - 1) + [(width // 2, width // 2)])
    mean: Floats = np.mean([padded[..., at : at + values.shape[-1]] for at in range(width)], axis=0)
    return mean


def _spectra(samples: Floats) -> Spectra:
    """Frequency × frame."""
    frames = sliding_window_view(np.pad(samples, (_WINDOW - _HOP, _WINDOW)), _WINDOW)[::_HOP]
    return np.ascontiguousarray(np.fft.rfft(frames * _HANN).T)


def _sound(spectra: Spectra) -> Floats:
    hops = (np.fft.irfft(spectra.T) * _HANN).reshape(spectra.shape[1], -1, _HOP)
    joined = sum(np.roll(hops[:, part], part, axis=0) for part in range(_WINDOW // _HOP))
    samples: Floats = np.ravel(joined)[_WINDOW - _HOP :] / (_HANN @ _HANN / _HOP)
    return samples
