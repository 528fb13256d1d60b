"""Whole values from speech, with each field's model and without: python -m benchmarks.values DATA"""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import typer

from benchmarks.baseline import FasterWhisper
from benchmarks.clips import Clip, read_clips
from benchmarks.spoken_forms import Task, airport_tasks, recording, sentence_tasks
from benchmarks.table import print_header, print_row, share
from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.result import Result
from sayward.speech.audio import RATE, Floats, read_recording
from sayward.speech.expectation import Expectation, Heard, Recogniser
from sayward.speech.whisper_engine import WhisperRecogniser
from sayward.trial import Case, Trial
from sayward_lm.words import match_key

PAGES = Path(__file__).parents[1] / "tests" / "pages"
ENGLISH_SPEAKING = ("US", "GB", "CA", "AU", "IE", "NZ")
_FIELDS = {
    "ZIP codes and house numbers": {"zip": "#zip", "house_number": "#house"},
    "Phone numbers": {"phone": "#phone"},
    "Birth dates": {"birth_date": "#born"},
    "Spelled names": {"first_name": "#first", "last_name": "#last"},
    "Spelled cities and streets": {"city": "#city", "street": "#street"},
}


@dataclass(frozen=True)
class Item:
    case: Case
    wanted: dict[str, tuple[str, ...]]

    def is_met_by(self, result: Result) -> bool:
        """A question counts as wrong, even about the right value."""
        done = {step.selector: match_key(step.value or step.action) for step in result.steps}
        is_right = all(done.get(selector, "") in map(match_key, values) for selector, values in self.wanted.items())
        return is_right and len(done) == len(self.wanted) and not result.confirm


@dataclass(frozen=True)
class Unguided:
    """The same recogniser, told nothing about the page or the field."""

    recogniser: Recogniser

    def recognise(self, samples: Floats, expectation: Expectation) -> Heard:
        return Heard(self.recogniser.recognise(samples, Expectation()).text)


def recorded_groups(clips: list[Clip], folder: Path) -> dict[str, list[Item]]:
    groups = {
        name: [
            Item(Case(page=PAGES / "details.html", audio=c.file, focus=fields[c.field]), {fields[c.field]: (c.value,)})
            for c in clips
            if c.field in fields and c.value
        ]
        for name, fields in _FIELDS.items()
    }
    words = [clip for clip in clips if clip.kind == "word"]
    buttons = folder / "buttons.html"
    buttons.write_text("".join(f"<button id={word}>{word}</button>" for word in sorted({c.text for c in words})))
    groups["Words on a page of such buttons"] = [
        Item(Case(page=buttons, audio=clip.file), {f"#{clip.text}": ("click",)}) for clip in words
    ]
    return groups


def synthetic(tasks: Iterable[Task]) -> list[Item]:
    return [
        Item(Case(page=PAGES / task.page, audio=recording(task, number), focus=task.focus), task.wanted)
        for number, task in enumerate(tasks)
    ]


def main(data: Path, seed: int = 1, count: int = 100) -> None:
    engine, baseline = Engine(lambda: WhisperRecogniser(prepared_model())), FasterWhisper()
    trial = Trial(engine)
    print_header(
        *("Values", "Count", "Right", "Filled wrongly", "Right without models", "Right from faster-whisper"),
        *("Real-time factor", "Without models", "Ratio to faster-whisper"),
    )
    with tempfile.TemporaryDirectory() as folder:
        groups = recorded_groups(read_clips(data), Path(folder))
        groups["Airports, English-speaking countries (synthetic)"] = synthetic(
            airport_tasks(count, seed, ENGLISH_SPEAKING)
        )
        groups["Airports, worldwide (synthetic)"] = synthetic(airport_tasks(count, seed))
        groups["Several fields (synthetic)"] = synthetic(sentence_tasks(count, seed))
        for name, items in groups.items():
            _measure(name, items, trial, engine, baseline)


def _measure(name: str, items: list[Item], trial: Trial, engine: Engine, baseline: FasterWhisper) -> None:
    def from_text(item: Item, text: str) -> Result:
        return trial.run(item.case.model_copy(update={"audio": None, "say": text}))

    sounds = [read_recording(item.case.audio) for item in items if item.case.audio]
    guided = [trial.run(item.case) for item in items]
    unguided = Trial(Engine(lambda: Unguided(engine.recogniser)))
    free = [unguided.run(item.case) for item in items]
    theirs = [from_text(item, baseline.text(item.case.audio)) for item in items if item.case.audio]
    right = [share(sum(map(Item.is_met_by, items, run)), len(items)) for run in (guided, free, theirs)]
    wrong = sum(bool(r.steps) and not r.confirm and not i.is_met_by(r) for i, r in zip(items, guided, strict=True))
    sound_ms = sum(map(len, sounds)) / RATE * 1000
    factors = [f"{sum(result.ms for result in run) / sound_ms:.3f}" for run in (guided, free)]
    our_ms, their_ms = baseline.race(Trial(engine), [item.case for item in items])
    print_row(name, len(items), right[0], share(wrong, len(items)), *right[1:], *factors, f"{their_ms / our_ms:.1f}×")


if __name__ == "__main__":
    typer.run(main)
