"""Sayward's own voice. The browser plays it, so that its echo canceller can keep it out of the microphone."""

import json
import os
import shutil
import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import soxr

from sayward.errors import UserError
from sayward.models.session import open_session
from sayward.models.store import VOICE, prepared_model, run_converter
from sayward.speech.audio import RATE, Floats

if TYPE_CHECKING:
    from piper import PiperVoice

_LOUDNESS = 0.7
_speaking = threading.Lock()


def voice_folder() -> Path:
    return prepared_model(os.environ.get("SAYWARD_VOICE"), VOICE)


@cache
def _voice() -> "PiperVoice":
    # Slow to import, and someone with a screen reader may never need it.
    from piper import PiperConfig, PiperVoice

    folder = voice_folder()
    try:
        config = PiperConfig.from_dict(json.loads((folder / "voice.json").read_bytes()))
        # One thread leaves the rest for hearing "stop".
        return PiperVoice(open_session(folder / "voice.onnx", threads=1), config)
    except Exception as error:  # ONNX Runtime's errors have no narrower base.
        raise UserError(
            f"Cannot open the voice in {folder} ({type(error).__name__}): "
            "delete that folder, and check the files that SAYWARD_VOICE names."
        ) from error


@lru_cache(maxsize=24)
def synthesise(sentence: str, rate: float) -> Floats:
    from piper import SynthesisConfig

    with _speaking:
        chunks = list(_voice().synthesize(sentence, SynthesisConfig(length_scale=1 / rate, volume=_LOUDNESS)))
    if not chunks:
        return np.zeros(0, np.float32)
    samples: Floats = soxr.resample(np.concatenate([c.audio_float_array for c in chunks]), chunks[0].sample_rate, RATE)
    return samples


def _convert(source: Path, target: Path) -> None:
    for name, kept_as in zip(VOICE.files, ("voice.json", "voice.onnx"), strict=True):
        shutil.copyfile(source / Path(name).name, target / kept_as)


if __name__ == "__main__":
    run_converter(_convert)
