"""Deciding a spoken command, beside faster-whisper transcribing it: python -m benchmarks.commands DATA"""

from pathlib import Path

import typer

from benchmarks.baseline import FasterWhisper, same_words
from benchmarks.clips import read_clips
from benchmarks.table import print_header, print_row, share
from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.speech.whisper_engine import WhisperRecogniser
from sayward.trial import Case, Trial


def main(data: Path, page: str = "consumerreports.html") -> None:
    engine = Engine(lambda: WhisperRecogniser(prepared_model()))
    trial, baseline = Trial(engine), FasterWhisper()
    clips = read_clips(data)
    cases = {clip.file: Case(page=data / "pages" / "dev" / page, audio=clip.file) for clip in clips}
    groups = {
        "One word": [clip for clip in clips if clip.kind in ("word", "digit")],
        "3 to 5 seconds": [clip for clip in clips if clip.text and 3 <= clip.seconds <= 5],
    }
    print_header("Clips", "Count", "Sayward right", "faster-whisper right", "Sayward", "faster-whisper", "Ratio")
    for name, group in groups.items():
        ours = [trial.run(cases[clip.file]).heard for clip in group]
        theirs = [baseline.text(clip.file) for clip in group]
        right = [sum(map(same_words, texts, (clip.text for clip in group))) for texts in (ours, theirs)]
        times = baseline.race(Trial(engine), [cases[clip.file] for clip in group])
        shares = (share(count, len(group)) for count in right)
        print_row(name, len(group), *shares, *(f"{ms:.0f} ms" for ms in times), f"{times[1] / times[0]:.1f}×")
    noises = [trial.run(cases[clip.file]) for clip in clips if not clip.text]
    print(f"\nOf {len(noises)} noises, {sum(bool(result.heard) for result in noises)} gave words.")


if __name__ == "__main__":
    typer.run(main)
