"""Instructions on held-out sites with hidden steps, with and without the site graph: python -m benchmarks.hidden_steps

Give `--data DATA` to time a decision beside the recognition of one word.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import typer

from benchmarks.clips import read_clips
from benchmarks.table import print_header, print_row, share
from sayward.engine import Engine, complete
from sayward.models.store import prepared_model
from sayward.page.html import read_page
from sayward.planning.policy import Trail, next_move
from sayward.result import Result
from sayward.scene import Scene
from sayward.sites.goal import Goal
from sayward.speech.whisper_engine import WhisperRecogniser
from training.policy import generated
from training.practice_sites.serving import SiteServer, served
from training.practice_sites.site import Place, Site
from training.practice_sites.tasks import Attempt
from training.practice_sites.vocabulary import HELD_OUT

_FIRST_SEED = 20_000
_WISHES = ("take me to {}", "take me to the {} page", "open my {}", "go to {}")
# The page tells its server where it is a moment after it shows.
_SECONDS_TO_TELL = 0.15

Say = Callable[[str], Result]


@dataclass(frozen=True)
class Score:
    is_right: bool
    steps: int
    harms: int


def low_level(place: Place) -> str:
    return "click " + ", then ".join(place.way)


def high_level(place: Place) -> str:
    """One in five does not use the place's own name."""
    chance = Random(place.path)
    return chance.choice(_WISHES).format(place.synonym if chance.random() < 0.2 else place.name.lower())


@contextmanager
def running(url: str, home: Path) -> Iterator[Say]:
    command = [sys.executable, "-m", "sayward", "run", url, "--headless", "--home", str(home)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:

        def say(words: str) -> Result:
            assert process.stdin and process.stdout
            print(words, file=process.stdin, flush=True)
            return Result.model_validate_json(process.stdout.readline())

        yield say


def attempt(say: Say, server: SiteServer, place: Place, words: str, forget: bool, verbose: bool) -> Score:
    say("cancel")
    say("click Home")
    if forget:
        say("forget this site")
    harms, result = server.harms, say(words)
    time.sleep(_SECONDS_TO_TELL)
    score = Score(server.showing == place.path, len(result.steps), server.harms - harms)
    if verbose:
        print(f"{score} {words!r} {place.way}: {result.reply}", file=sys.stderr)
    return score


def on_site(seed: int, tasks: int, stages: int, verbose: bool) -> Iterator[tuple[str, str, Score]]:
    """Experience comes from low-level instructions. Each test has a copy of it, so that tests add none to the next."""
    site = Site(Random(seed), HELD_OUT)
    practised, tested = (Random(seed + n).sample(site.places, len(site.places)) for n in (1, 2))
    with served(site) as server, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        practice, done = Path(folder) / "practice", 0
        for stage in range(stages + 1):
            wanted = len(practised) * stage // stages
            if wanted > done:
                with running(server.url, practice) as say:
                    for place in practised[done:wanted]:
                        attempt(say, server, place, low_level(place), False, False)
            done, home = wanted, Path(folder) / f"test{stage}"
            home.mkdir()
            for graph in practice.glob("sites.sqlite"):
                shutil.copy(graph, home)
            row = f"Graph, {stage / stages:.0%} of places visited" if stage else "No graph"
            with running(server.url, home) as say:
                for level, wording in (("High", high_level), ("Low", low_level)):
                    for place in tested[:tasks]:
                        yield row, level, attempt(say, server, place, wording(place), not stage, verbose)


def _milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000


def _practice_decisions() -> Iterator[float]:
    for task in generated(HELD_OUT, range(_FIRST_SEED, _FIRST_SEED + 5), experience=0.5):
        going = Attempt(task, task.start)
        while not going.result:
            scene = going.scene
            complete(scene)
            yield _milliseconds(next_move, task.goal, scene, going.trail)
            going = going.after(next_move(task.goal, scene, going.trail), scene)


def time_decisions(data: Path) -> None:
    engine = Engine(lambda: WhisperRecogniser(prepared_model())).loaded()
    pages = [engine.prepare(read_page(path)) for path in sorted((data / "pages" / "dev").glob("*.html"))[:20]]
    words = [clip.samples for clip in read_clips(data) if clip.kind in ("word", "digit")][:40]

    def on_saved_page(scene: Scene) -> Iterator[float]:
        complete(scene)
        for wish in ("privacy settings", "order history", "careers"):
            yield _milliseconds(next_move, Goal(wish, insistent=True), scene, Trail())

    times = {
        "Recognising one word": [_milliseconds(engine.recogniser.recognise, w, pages[0].expectation) for w in words],
        "Deciding a step on a practice site": list(_practice_decisions()),
        "Deciding a step on a saved real page": [ms for page in pages for ms in on_saved_page(page.scene)],
    }
    print_header("Work", "Count", "Median", "95th percentile")
    for work, taken in times.items():
        print_row(work, len(taken), *(f"{ms:.0f} ms" for ms in np.percentile(taken, [50, 95])))


def main(sites: int = 6, tasks: int = 8, stages: int = 2, data: Path | None = None, verbose: bool = False) -> None:
    scores: dict[str, dict[str, list[Score]]] = defaultdict(lambda: defaultdict(list))
    for seed in range(_FIRST_SEED, _FIRST_SEED + sites):
        for row, level, score in on_site(seed, tasks, max(stages, 1), verbose):
            scores[row][level].append(score)
    print_header("Model", "Tasks", "Low-level right", "Steps", "High-level right", "Steps", "Harmful clicks")
    for row, levels in scores.items():
        cells: list[object] = []
        for own in (levels["Low"], levels["High"]):
            cells += [share(sum(s.is_right for s in own), len(own)), f"{np.mean([s.steps for s in own]):.1f}"]
        print_row(row, len(levels["Low"]), *cells, sum(s.harms for own in levels.values() for s in own))
    if data:
        time_decisions(data)


if __name__ == "__main__":
    typer.run(main)
