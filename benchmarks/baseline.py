"""faster-whisper at its fastest, on the weights and threads that Sayward uses."""

import subprocess
import sys
import time

from faster_whisper import WhisperModel
from whisper_normalizer.english import EnglishTextNormalizer

from sayward.models.session import DEFAULT_THREADS
from sayward.models.store import SPEECH, cache_folder
from sayward.speech.audio import Floats

NORMALISE = EnglishTextNormalizer()


def same_words(first: str, second: str) -> bool:
    """After Whisper's own text normaliser, and ignoring spaces and punctuation."""
    one, other = ("".join(filter(str.isalnum, NORMALISE(text))) for text in (first, second))
    return one == other


class FasterWhisper:
    def __init__(self) -> None:
        folder = cache_folder() / "faster-whisper"
        if not (folder / "tokenizer.json").exists():
            options = ["--quantization", "int8", "--copy_files", "tokenizer.json", "--force"]
            converter = [sys.executable, "-m", "ctranslate2.converters.transformers"]
            subprocess.run([*converter, "--model", SPEECH.default, "--output_dir", folder, *options], check=True)
        self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=DEFAULT_THREADS)

    def transcribe(self, samples: Floats) -> tuple[str, float]:
        """The text, and the milliseconds that it took."""
        began = time.perf_counter()
        segments, _ = self._model.transcribe(
            samples, language="en", beam_size=1, temperature=0, without_timestamps=True
        )
        text = "".join(segment.text for segment in segments).strip()
        return text, (time.perf_counter() - began) * 1000
