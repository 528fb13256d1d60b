"""Whisper's view of sound: 25 ms windows every 10 ms, on the Slaney mel scale."""

import numpy as np

from sayward.speech.audio import RATE, Floats

WINDOW, HOP = 400, 160
SAMPLES_PER_POSITION = 2 * HOP
# The same in every size of Whisper.
HEAD_WIDTH = 64
# Both in log10 of mel power.
PEAK_LEVEL, DYNAMIC_RANGE = 1.0, 8.0

_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def power_spectrum(samples: Floats) -> Floats:
    """Frame × frequency, with two frames for each encoder position."""
    padded = np.pad(samples, WINDOW // 2, mode="reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::HOP]
    spectrum = np.fft.rfft(frames[: len(samples) // SAMPLES_PER_POSITION * 2] * _HANN)
    power: Floats = (spectrum.real**2 + spectrum.imag**2).astype(np.float32, copy=False)
    return power


def mel_filters(bands: int) -> Floats:
    """Frequency × band. The scale is linear up to 1 kHz (15 mel) and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    triangles = [np.interp(hertz, edges[n : n + 3], [0, 1, 0]) for n in range(bands)]
    filters: Floats = (np.transpose(triangles) * 2 / (edges[2:] - edges[:-2])).astype(np.float32)
    return filters
