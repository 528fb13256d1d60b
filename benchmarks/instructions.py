"""One-sentence instructions on practice pages, through `sayward run`: python -m benchmarks.instructions

The pages and instructions are model-written, and the planner has been mended against every split, so only a split's
first run measures generality. That of `third`, written without sight of the planner, passed 18 of 44.

Each page ends with its tasks, one a line: kind | instruction | check. The check is JavaScript (see `ends` in
tasks/shared.js), and the browser is not sent it until the instruction has been answered. Every task is on a host of
its own, so that nothing learnt in one helps in the next. Needs Node.js, to fetch jQuery UI and Bootstrap once.
"""

import json
import mimetypes
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, Queue
from typing import Annotated, Any

import typer
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from benchmarks.table import print_header, print_row, share
from sayward.browser.find import find_browser
from sayward.result import Result

FOLDER = Path(__file__).parent / "tasks"
_HEAD = "<!doctype html><html lang=en><meta charset=utf-8><link rel=stylesheet href=/shared.css>"
_HEAD += "<script src=/shared.js></script>"
_MOST_CONFIRMATIONS = 8
_PATIENCE_S = 90


@dataclass(frozen=True)
class Task:
    name: str
    markup: str
    kind: str
    instruction: str
    check: str


def read_tasks(split: str) -> Iterator[Task]:
    for path in sorted((FOLDER / split).glob("*.html")):
        markup, listed = path.read_text(encoding="utf-8").split("<!-- tasks\n")
        for number, line in enumerate(listed.removesuffix("-->\n").splitlines(), 1):
            yield Task(f"{path.stem}-{number}", markup, *line.split(" | ", 2))


class Site:
    """Serves the tasks' pages, and talks to the one that loaded last."""

    def __init__(self, tasks: list[Task]) -> None:
        self._tasks = tasks
        self._arrivals: Queue[ServerConnection] = Queue()
        self._server = serve(self._hold, "127.0.0.1", 0, process_request=self._respond)
        self._port = self._server.socket.getsockname()[1]
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def address(self, task: Task) -> str:
        return f"http://site{self._tasks.index(task)}.localhost:{self._port}/"

    def await_page(self, task: Task) -> None:
        while True:
            self._page = self._arrivals.get(timeout=_PATIENCE_S)
            if self._page.request and f"//{self._page.request.headers['Host']}/" in self.address(task):
                return

    def evaluate(self, script: str) -> Any:
        """None if the browser has left the page, or loaded it again."""
        with suppress(ConnectionClosed, TimeoutError):
            self._page.send(f"document.hidden ? null : {script}")
            return json.loads(self._page.recv(timeout=5))
        return None

    def close(self) -> None:
        self._server.shutdown()

    def _hold(self, page: ServerConnection) -> None:
        self._arrivals.put(page)
        page.recv_events_thread.join()

    def _respond(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path == "/socket":
            return None
        file = (FOLDER / request.path.lstrip("/")).resolve()
        if request.path == "/":
            task = self._tasks[int(request.headers["Host"].split(".")[0].removeprefix("site"))]
            kind, body = "text/html", (_HEAD + task.markup).encode()
        elif file.is_relative_to(FOLDER.resolve()) and file.suffix in (".js", ".css", ".png") and file.is_file():
            kind, body = mimetypes.types_map[file.suffix], file.read_bytes()
        else:
            return connection.respond(404, "")
        return Response(200, "OK", Headers({"Content-Type": kind, "Content-Length": str(len(body))}), body)


class Run:
    """One `sayward run` process."""

    def __init__(self, address: str, browser: Path) -> None:
        command = [sys.executable, "-m", "sayward", "run", address, "--headless", "--browser", str(browser)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def say(self, words: str) -> Result:
        assert self._process.stdin and self._process.stdout
        watchdog = threading.Timer(_PATIENCE_S, self._process.kill)
        watchdog.start()
        try:
            with suppress(OSError):
                print(words, file=self._process.stdin, flush=True)
            line = self._process.stdout.readline()
        finally:
            watchdog.cancel()
        return Result.model_validate_json(line) if line else Result.of_error(EOFError("Sayward crashed or hung."))

    def instruct(self, instruction: str) -> list[Result]:
        results = [self.say(instruction)]
        while results[-1].confirm and len(results) <= _MOST_CONFIRMATIONS:
            results.append(self.say("yes"))
        return results

    def close(self) -> None:
        try:
            self._process.communicate(timeout=20)
        except (subprocess.TimeoutExpired, OSError):
            self._process.kill()


@contextmanager
def offline_browser() -> Iterator[Path]:
    """An instruction that is mistaken for a web search or an address should not leave this computer."""
    if os.name != "posix":
        yield find_browser()
        return
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "browser"
        script.write_text(f'#!/bin/sh\nexec {shlex.join([str(find_browser()), rules, "--no-proxy-server"])} "$@"\n')
        script.chmod(0o700)
        yield script


def attempt(task: Task, site: Site, run: Run, verbose: bool) -> bool:
    site.await_page(task)
    # Drops any question left from the task before.
    run.say("stop")
    results = run.instruct(task.instruction)
    passed = site.evaluate(task.check) is True and not results[-1].error
    if verbose and not passed:
        print(f"\n{task.name} ({task.kind}): {task.instruction}")
        for result in results:
            for step in result.steps:
                print("  asks:" if result.confirm else "  step:", step.action, step.selector, step.value or "")
            print("  reply:", result.reply)
        print("  wanted:", task.check)
        print("  found:", site.evaluate("record()") or "the browser left the page", flush=True)
    return passed


def attempt_all(tasks: list[Task], verbose: bool) -> dict[Task, bool]:
    """Starts Sayward again only when a task has taken it away from the page."""
    passed: dict[Task, bool] = {}
    with closing(Site(tasks)) as site, offline_browser() as browser:
        while left := tasks[len(passed) :]:
            with closing(Run(site.address(left[0]), browser)) as run:
                for task in left:
                    if task is not left[0] and not site.evaluate(f"(location.replace('{site.address(task)}'), true)"):
                        break
                    passed[task] = attempt(task, site, run, verbose)
    return passed


def main(
    split: Annotated[str, typer.Argument(help="dev, test or third")] = "dev",
    only: Annotated[str, typer.Option(help="Kinds, pages or tasks, joined by commas: rows,inbox,pizza-2")] = "",
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Print each failure.")] = False,
) -> None:
    wanted = set(only.split(","))
    tasks = [t for t in read_tasks(split) if not only or wanted & {t.kind, t.name, t.name.rpartition("-")[0]}]
    if not tasks:
        sys.exit("No task fits: the split is dev, test or third, and --only takes kinds, pages or tasks.")
    if not (FOLDER / "node_modules").exists():
        npm = shutil.which("npm") or sys.exit("Some pages use libraries from npm: install Node.js.")
        subprocess.run([npm, "install", "--silent"], cwd=FOLDER, check=True)
    try:
        passed = attempt_all(tasks, verbose)
    except Empty:
        sys.exit("The browser did not load a task's page: see Sayward's messages above.")
    kinds = {kind: [passed[t] for t in tasks if t.kind == kind] for kind in sorted({t.kind for t in tasks})}
    print_header("Kind", "Tasks", "Passed", "Success")
    for kind, marks in (kinds | {"all": list(passed.values())}).items():
        print_row(kind, len(marks), sum(marks), share(sum(marks), len(marks)))


if __name__ == "__main__":
    typer.run(main)
