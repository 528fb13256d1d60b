"""Each command of the command line, from a cold process, on small and large inputs: python -m benchmarks.interfaces"""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import soundfile

from benchmarks.preparing import form, listing, milliseconds, phrases
from benchmarks.table import print_header, print_row
from benchmarks.voices import speak
from sayward.speech.audio import RATE

_SAYWARD = (sys.executable, "-m", "sayward")
# Anything that runs a model on what it is given must load this much.
_BARE = (sys.executable, "-c", "import numpy, onnxruntime, pydantic")
_WARMED = ", ".join(
    f"sayward.{name}"
    for name in ("cli", "trial", "field_listing", "wizard.command", "live.launch", "speech.whisper_engine")
)
_SAID = ("scroll down", "click desk 3", "the third result", "show numbers", "hide numbers", "any jobs")
_CASES, _PAGES = 300, 30

Times = Iterator[tuple[str, float]]


def _ms(*command: object, given: str = "") -> float:
    arguments = list(map(str, command))
    return milliseconds(lambda: subprocess.run(arguments, input=given.encode(), stdout=subprocess.DEVNULL, check=True))


def _written(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def _saved(path: Path, markup: str) -> Path:
    return _written(path, ["<!doctype html><meta charset=utf-8>", markup])


def _trying(folder: Path, listings: dict[int, Path], forms: list[Path]) -> Times:
    for size, page in listings.items():
        yield f"`try`, words, {size:,} controls", _ms(*_SAYWARD, "try", page, "--say", "click desk 3")
    page, recording = listings[min(listings)], folder / "said.wav"
    soundfile.write(recording, speak("Scroll down"), RATE)
    yield f"`try`, a recording, {min(listings)} controls", _ms(*_SAYWARD, "try", page, "--audio", recording)
    cases = [{"page": str(page), "say": said} for said in islice(cycle(_SAID), _CASES)]
    batch = _written(folder / "one page.jsonl", map(json.dumps, cases))
    yield f"`try --batch`, {_CASES} cases on one page", _ms(*_SAYWARD, "try", "--batch", batch)
    cases = [{"page": str(page), "say": "maple", "focus": f"#f{n}"} for page in forms for n in range(4)]
    batch = _written(folder / "forms.jsonl", map(json.dumps, cases))
    yield f"`try --batch`, 4 fields of each of {len(forms)} forms", _ms(*_SAYWARD, "try", "--batch", batch)


def _listing_fields(forms: list[Path], huge: Path) -> Times:
    for name, pages in (("one form", forms[:1]), (f"{len(forms)} forms", forms), ("a form of 2,000 fields", [huge])):
        yield f"`fields`, {name}", _ms(*_SAYWARD, "fields", "--json", *pages)


def _running(listings: dict[int, Path]) -> Times:
    for size, page in listings.items():
        began, times = time.perf_counter(), []
        command = [*_SAYWARD, "run", "--headless", str(page)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
            assert process.stdin and process.stdout
            for said in (*_SAID, *_SAID):
                process.stdin.write(f"{said}\n".encode())
                assert json.loads(process.stdout.readline())["heard"] == said
                times.append((time.perf_counter() - began) * 1000)
                began = time.perf_counter()
        yield f"`run`, {size:,} controls: start to the first answer", times[0]
        yield f"`run`, {size:,} controls: a later line, median", median(times[1:])


def _making_packs(folder: Path, forms: list[Path], chance: random.Random) -> Times:
    for size, pages in ((20, forms[:1]), (20_000, forms[:1]), (20, forms)):
        values, home = _written(folder / "values.txt", phrases(size, chance)), folder / f"home {size} {len(pages)}"
        script = f'list 1 "{values}"\nshow 1\ntype 2 date\nshow\nundo\n'
        ms = _ms(*_SAYWARD, "wizard", *pages, "--site", "example.com", "--home", home, given=script)
        yield f"`wizard`, {size:,} values, {len(pages)} form{'s' * (len(pages) > 1)}", ms


def main() -> None:
    with TemporaryDirectory() as name:
        folder, chance = Path(name), random.Random(0)
        # After a user's first run, Python does not compile the libraries again.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(folder / "bytecode"))
        _ms(sys.executable, "-c", f"import {_WARMED}")
        unit = median(_ms(*_BARE) for _ in range(3))
        print_header("Use", "Time", "In bare starts")
        print_row("A bare start: Python with numpy, onnxruntime and pydantic", f"{unit:.0f} ms", "1.0")
        listings = {size: _saved(folder / f"{size}.html", listing(size, chance)) for size in (40, 4000)}
        forms = [_saved(folder / f"form {n}.html", form(20, chance)) for n in range(_PAGES)]
        huge = _saved(folder / "huge.html", form(2000, chance))
        for times in (
            _trying(folder, listings, forms),
            _listing_fields(forms, huge),
            _running(listings),
            _making_packs(folder, forms, chance),
        ):
            for use, ms in times:
                print_row(use, f"{ms:.0f} ms", f"{ms / unit:.1f}")


if __name__ == "__main__":
    main()
