"""Synthetic speech from Piper's voices, for benchmarks and tests."""

from functools import cache

import numpy as np
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from sayward.speech.audio import RATE, Floats

VOICES = ("en_US-john-medium", "en_US-ljspeech-medium", "en_US-kristin-medium", "en_US-bryce-medium")
# Piper draws noise that cannot be seeded, so without it the same words always give the same sound.
_REPEATABLE = SynthesisConfig(noise_scale=0, noise_w_scale=0)


@cache
def _voice(name: str) -> PiperVoice:
    locale, speaker, quality = name.split("-")
    stem = f"en/{locale}/{speaker}/{quality}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json"))
    return PiperVoice.load(model, config)


def speak(text: str, voice: str = VOICES[0]) -> Floats:
    chunks = list(_voice(voice).synthesize(text if text[-1] in ".?!" else f"{text}.", _REPEATABLE))
    joined = np.concatenate([chunk.audio_float_array for chunk in chunks])
    samples: Floats = soxr.resample(joined * 0.7, chunks[0].sample_rate, RATE)
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    return samples[max(loud[0] - RATE // 20, 0) : loud[-1] + 1]


def silence(seconds: float) -> Floats:
    return np.zeros(int(seconds * RATE), np.float32)


def with_noise(samples: Floats, decibels: float, random: np.random.Generator) -> Floats:
    """Adds a margin of quiet, and pink noise that many decibels below the speech."""
    padded = np.pad(samples, RATE // 4)
    spectrum = np.fft.rfft(random.standard_normal(len(padded)))
    noise = np.fft.irfft(spectrum / np.sqrt(np.maximum(np.fft.rfftfreq(len(padded), 1 / RATE), 50)), len(padded))
    noisy: Floats = (padded + noise / noise.std() * samples.std() / 10 ** (decibels / 20)).astype(np.float32)
    return noisy
