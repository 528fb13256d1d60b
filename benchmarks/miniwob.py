"""MiniWoB++ tasks through `sayward run`, each instruction word for word: python -m benchmarks.miniwob [TASK]..."""

import json
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Annotated, Any

import typer

from benchmarks.table import print_header, print_row, share
from sayward.result import Result

# The package's other tasks are held out.
TASKS = """click-button click-button-sequence click-link click-option click-checkboxes click-collapsible click-dialog
    click-tab click-widget choose-list enter-text enter-date focus-text login-user form-sequence use-autocomplete
    social-media email-inbox-delete email-inbox-important email-inbox-reply read-table""".split()
MOST_CONFIRMATIONS = 5
START_LIMIT_S = 20
# The requests block the page, so a reward has arrived by the time that Sayward replies.
HARNESS = """<script>addEventListener("load", () => {
  const post = (news) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/", false);
    request.send(JSON.stringify(news));
  };
  const end = core.endEpisode;
  core.endEpisode = (reward, ...rest) => {
    if (core.EP_TIMER !== null) post({ reward });
    end(reward, ...rest);
  };
  core.EPISODE_MAX_TIME = 600000;
  Math.seedrandom(core.QueryString.seed);
  core.startEpisodeReal();
  post({ instruction: core.getUtterance() });
});</script>"""


@dataclass
class Episode:
    seed: int
    started: threading.Event = field(default_factory=threading.Event)
    instruction: str = ""
    # None while the episode has not ended.
    reward: float | None = None
    results: list[Result] = field(default_factory=list)

    @property
    def succeeded(self) -> bool:
        return self.reward is not None and self.reward > 0


class TaskServer(ThreadingHTTPServer):
    def __init__(self) -> None:
        # Importing the package would need its own browser driver.
        package = find_spec("miniwob")
        if not package or not package.origin:
            sys.exit("The tasks are not installed: run “pip install --no-deps miniwob”.")
        super().__init__(("127.0.0.1", 0), partial(TaskHandler, directory=str(Path(package.origin).parent / "html")))
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.episode = Episode(0)


class TaskHandler(SimpleHTTPRequestHandler):
    server: TaskServer

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        if file.suffix == ".html" and file.stem in TASKS:
            self._send(file.read_bytes() + HARNESS.encode())
        elif file.suffix in ("", ".html"):
            self._send(b"<title>MiniWoB++</title>")
        else:
            super().do_GET()

    def do_POST(self) -> None:
        news, episode = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server.episode
        if "reward" in news:
            episode.reward = news["reward"]
        else:
            episode.instruction = news["instruction"]
            episode.started.set()
        self._send(b"")

    def _send(self, page: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(page)

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


class Player:
    def __init__(self, server: TaskServer, sayward: "subprocess.Popen[str]") -> None:
        self._server, self._sayward = server, sayward

    def _say(self, words: str) -> Result:
        assert self._sayward.stdout
        print(words, file=self._sayward.stdin, flush=True)
        return Result.model_validate_json(self._sayward.stdout.readline() or sys.exit("Sayward has stopped."))

    def _insist(self, words: str) -> list[Result]:
        results = [self._say(words)]
        while results[-1].confirm and len(results) <= MOST_CONFIRMATIONS:
            results.append(self._say("yes"))
        return results

    def play(self, task: str, seed: int) -> Episode:
        episode = self._server.episode = Episode(seed)
        going = self._insist(f"go to {self._server.address}/miniwob/{task}.html?seed={seed}")
        if not episode.started.wait(START_LIMIT_S):
            sys.exit(f"{task} did not start with seed {seed}. Sayward said: {going[-1].reply}")
        episode.results = self._insist(episode.instruction)
        return episode


@contextmanager
def playing() -> Iterator[Player]:
    with TaskServer() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = [sys.executable, "-m", "sayward", "run", server.address, "--headless"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as sayward:
            yield Player(server, sayward)
        server.shutdown()


def print_failure(task: str, episode: Episode) -> None:
    lines = [f"{task}, seed {episode.seed}, reward {episode.reward}: {episode.instruction}"]
    for result in episode.results:
        lines += [f"    {step.model_dump_json(exclude_none=True)}" for step in result.steps]
        lines.append(f"    → {result.reply}")
    print("\n".join(lines), file=sys.stderr, flush=True)


def print_scores(name: str, episodes: list[Episode]) -> None:
    success = share(sum(episode.succeeded for episode in episodes), len(episodes))
    print_row(name, len(episodes), success, f"{median(episode.results[0].ms for episode in episodes):.0f}")


def main(
    tasks: Annotated[list[str] | None, typer.Argument(help="All 21 if none is named.")] = None,
    episodes: Annotated[int, typer.Option(min=1, help="For each task.")] = 10,
    first_seed: int = 0,
    verbose: Annotated[bool, typer.Option(help="Print each failure's instruction, steps and reply.")] = False,
) -> None:
    if unknown := set(tasks or ()) - set(TASKS):
        raise typer.BadParameter(f"{', '.join(sorted(unknown))}: choose from {', '.join(TASKS)}.")
    everything: list[Episode] = []
    with playing() as player:
        print_header("Task", "Episodes", "Success", "Median ms")
        for task in tasks or TASKS:
            played = [player.play(task, seed) for seed in range(first_seed, first_seed + episodes)]
            for episode in played:
                if verbose and not episode.succeeded:
                    print_failure(task, episode)
            print_scores(task, played)
            everything += played
    print_scores("All", everything)


if __name__ == "__main__":
    typer.run(main)
