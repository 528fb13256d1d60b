"""Word error rate of dictation into a text area, beside faster-whisper: python -m benchmarks.dictation DATA"""

import tempfile
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile
import typer
from rapidfuzz.distance import Levenshtein

from benchmarks.baseline import NORMALISE, FasterWhisper
from benchmarks.clips import read_clips
from benchmarks.table import print_header, print_row, share
from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.speech.audio import RATE, read_recording
from sayward.speech.vad import speech_parts
from sayward.speech.whisper_engine import LONGEST_SECONDS, WhisperRecogniser
from sayward.trial import Case, Trial

_LONGEST_PAIR_SECONDS = 10


def main(data: Path) -> None:
    """What is scored is the text that reaches the field, so a sentence taken for a command counts as lost."""
    trial, baseline = Trial(Engine(lambda: WhisperRecogniser(prepared_model()))), FasterWhisper()
    sentences = {clip.file: clip.text for clip in read_clips(data) if clip.kind == "sentence"}
    print_header("Speech", "Count", "Sayward's word errors", "faster-whisper's", "Sayward", "faster-whisper")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "note.html")
        page.write_text("<label>Note <textarea id=note></textarea></label><button>Save</button>")
        for name, texts in (("One sentence", sentences), ("Two in a breath", _pairs(sentences, Path(folder)))):
            cases = [Case(page=page, audio=file, focus="#note") for file in texts]
            times = baseline.race(trial, cases)
            ours = ["".join(s.value or "" for s in trial.run(case).steps if s.action == "fill") for case in cases]
            rates = [_error_rate(texts.values(), run) for run in (ours, map(baseline.text, texts))]
            print_row(name, len(cases), *rates, *(f"{ms:.0f} ms" for ms in times))


def _pairs(sentences: dict[Path, str], folder: Path) -> dict[Path, str]:
    """Neighbouring clips, joined without the silence around them."""
    sounds = [np.concatenate([p.samples for p in speech_parts(read_recording(f), LONGEST_SECONDS)]) for f in sentences]
    pairs: dict[Path, str] = {}
    for both, texts in zip(pairwise(sounds), pairwise(sentences.values()), strict=True):
        if sum(map(len, both)) < _LONGEST_PAIR_SECONDS * RATE:
            soundfile.write(file := folder / f"{len(pairs)}.wav", np.concatenate(both), RATE)
            pairs[file] = " ".join(texts)
    return pairs


def _error_rate(said: Iterable[str], written: Iterable[str]) -> str:
    truths, words = ([NORMALISE(text).split() for text in texts] for texts in (said, written))
    return share(sum(map(Levenshtein.distance, truths, words)), sum(map(len, truths)))


if __name__ == "__main__":
    typer.run(main)
