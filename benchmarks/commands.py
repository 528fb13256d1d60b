"""Deciding a spoken command, beside faster-whisper transcribing it: python -m benchmarks.commands DATA"""

from pathlib import Path
from statistics import median

import typer

from benchmarks.baseline import FasterWhisper, same_words
from benchmarks.clips import read_clips
from benchmarks.table import print_header, print_row, share
from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.speech.whisper_engine import WhisperRecogniser
from sayward.trial import Case, Trial

# The engines take turns this many clips at a time: often enough to meet the same machine load.
_TURN = 20


def main(data: Path, page: str = "consumerreports.html", every: int = 1) -> None:
    trial, baseline = Trial(Engine(lambda: WhisperRecogniser(prepared_model()))), FasterWhisper()
    clips = read_clips(data)[::every]
    cases = {clip.file: Case(page=data / "pages" / "dev" / page, audio=clip.file) for clip in clips}
    groups = {
        "One word": [clip for clip in clips if clip.kind in ("word", "digit")],
        "3 to 5 seconds": [clip for clip in clips if clip.text and 3 <= clip.seconds <= 5],
    }
    print_header("Clips", "Count", "Sayward right", "faster-whisper right", "Sayward", "faster-whisper", "Ratio")
    for name, group in groups.items():
        ours: list[tuple[str, float]] = []
        theirs: list[tuple[str, float]] = []
        for start in range(0, len(group), _TURN):
            turn = group[start : start + _TURN]
            ours += [(result.heard, result.ms) for result in (trial.run(cases[clip.file]) for clip in turn)]
            theirs += [baseline.transcribe(clip.samples) for clip in turn]
        right = [sum(map(same_words, (text for text, _ in run), (c.text for c in group))) for run in (ours, theirs)]
        times = [median(ms for _, ms in run) for run in (ours, theirs)]
        shares = (share(count, len(group)) for count in right)
        print_row(name, len(group), *shares, *(f"{ms:.0f} ms" for ms in times), f"{times[1] / times[0]:.1f}×")
    noises = [trial.run(cases[clip.file]) for clip in clips if not clip.text]
    print(f"\nOf {len(noises)} noises, {sum(bool(result.heard) for result in noises)} gave words.")


if __name__ == "__main__":
    typer.run(main)
