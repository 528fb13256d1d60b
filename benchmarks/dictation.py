"""Word error rate of dictation into a text area, beside faster-whisper: python -m benchmarks.dictation DATA"""

import tempfile
from pathlib import Path

import typer
from rapidfuzz.distance import Levenshtein

from benchmarks.baseline import NORMALISE, FasterWhisper
from benchmarks.clips import read_clips
from benchmarks.table import print_header, print_row, share
from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.speech.whisper_engine import WhisperRecogniser
from sayward.trial import Case, Trial


def main(data: Path) -> None:
    """What is scored is the text that reaches the field, so a sentence taken for a command counts as lost."""
    trial, baseline = Trial(Engine(lambda: WhisperRecogniser(prepared_model()))), FasterWhisper()
    clips = [clip for clip in read_clips(data) if clip.kind == "sentence"]
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "note.html")
        page.write_text("<label>Note <textarea id=note></textarea></label><button>Save</button>")
        cases = [Case(page=page, audio=clip.file, focus="#note") for clip in clips]
        times = baseline.race(trial, cases)
        ours = ["".join(s.value or "" for s in trial.run(case).steps if s.action == "fill") for case in cases]
    truths = [NORMALISE(clip.text).split() for clip in clips]
    print_header("Recogniser", "Sentences", "Word error rate", "Median time")
    runs = {"Sayward": ours, "faster-whisper": [baseline.text(clip.file) for clip in clips]}
    for (name, texts), ms in zip(runs.items(), times, strict=True):
        errors = sum(map(Levenshtein.distance, truths, (NORMALISE(text).split() for text in texts)))
        print_row(name, len(clips), share(errors, sum(map(len, truths))), f"{ms:.0f} ms")


if __name__ == "__main__":
    typer.run(main)
