"""Sound as Sayward holds it: mono floats at 16 kHz."""

from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from sayward.errors import UserError
from sayward.limits import MOST_RECORDING_SECONDS

Floats = NDArray[np.float32]

RATE = 16_000
MAX_RECORDING_SECONDS = MOST_RECORDING_SECONDS


def from_pcm(data: bytes) -> Floats:
    return np.frombuffer(data, "<i2").astype(np.float32) / np.float32(32768)


def read_recording(path: Path) -> Floats:
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            rate = sound.samplerate
            channels = sound.read(MAX_RECORDING_SECONDS * rate + 1, "float32", always_2d=True)
    except OSError as error:
        raise UserError(f"Cannot open the recording {path} ({error.strerror}): check the path.") from error
    except soundfile.LibsndfileError as error:
        raise UserError(f"{path} is not a readable recording: save it as WAV, FLAC or Ogg.") from error
    if len(channels) > MAX_RECORDING_SECONDS * rate:
        raise UserError(f"{path} is over {MAX_RECORDING_SECONDS} seconds long: cut it to one utterance.")
    samples: Floats = soxr.resample(np.nan_to_num(channels).mean(axis=1), rate, RATE)
    return samples
