"""faster-whisper at its fastest, on the weights and threads that Sayward uses."""

import hashlib
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from faster_whisper import WhisperModel
from whisper_normalizer.english import EnglishTextNormalizer

from sayward.files import write_whole
from sayward.models.session import DEFAULT_THREADS
from sayward.models.store import SPEECH, cache_folder
from sayward.speech.audio import Floats, read_recording
from sayward.trial import Case, Trial

NORMALISE = EnglishTextNormalizer()
_TIMED_CLIPS = 20


def same_words(first: str, second: str) -> bool:
    """After Whisper's own text normaliser, and ignoring spaces and punctuation."""
    one, other = ("".join(filter(str.isalnum, NORMALISE(text))) for text in (first, second))
    return one == other


class FasterWhisper:
    def __init__(self, threads: int = DEFAULT_THREADS) -> None:
        folder = cache_folder() / "faster-whisper"
        if not (folder / "tokenizer.json").exists():
            options = ["--quantization", "int8", "--copy_files", "tokenizer.json", "--force"]
            converter = [sys.executable, "-m", "ctranslate2.converters.transformers"]
            subprocess.run([*converter, "--model", SPEECH.default, "--output_dir", folder, *options], check=True)
        self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads)

    def text(self, recording: Path) -> str:
        """Greedy decoding always gives the same text, so it is kept from one run to the next."""
        kept = cache_folder() / "faster-whisper-texts" / hashlib.sha256(recording.read_bytes()).hexdigest()
        if not kept.exists():
            write_whole(kept, self._transcribe(read_recording(recording)))
        return kept.read_text(encoding="utf-8")

    def race(self, trial: Trial, cases: Sequence[Case]) -> tuple[float, float]:
        """Sayward's median `ms` and faster-whisper's, over an even sample of the cases, timed now."""
        sample = cases[:: max(len(cases) // _TIMED_CLIPS, 1)]
        ours, theirs = [trial.run(case).ms for case in sample], []
        for samples in (read_recording(case.audio) for case in sample if case.audio):
            began = time.perf_counter()
            self._transcribe(samples)
            theirs.append((time.perf_counter() - began) * 1000)
        return median(ours), median(theirs)

    def _transcribe(self, samples: Floats) -> str:
        segments, _ = self._model.transcribe(
            samples, language="en", beam_size=1, temperature=0, without_timestamps=True
        )
        return "".join(segment.text for segment in segments).strip()
