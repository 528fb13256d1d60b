"""A long day in a real browser: python -m benchmarks.soak [--pages 500]

Each page takes ten commands, whose effects the page itself counts, and a reading command and a question besides.
No two pages have the same names, so that anything kept for each page or each name shows as growth.
"""

import gc
import random
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Annotated

import psutil
import typer

from benchmarks.driver import Driver, driving
from benchmarks.table import print_header, print_row
from benchmarks.voices import speak
from sayward.browser.extension import EXTENSION_ORIGIN
from sayward.browser.find import find_browser
from sayward.engine import Utterance
from sayward.live.launch import Launch
from sayward.options import Models
from sayward.page.page import Page

# Each with what the page should note.
COMMANDS = (
    ("click add one", "add"),
    ("click add one", "add"),
    ("check gift wrap", "wrap=true"),
    ("set town to Maple Falls", "town=Maple Falls"),
    ("set size to large", "size=Large"),
    ("uncheck gift wrap", "wrap=false"),
    ("click the button for more details", "details"),
    ("set town to Leeds", "town=Leeds"),
    ("press escape", "Escape"),
    ("click continue reading", "load"),
)
# Each with words that its reply should have.
UNCOUNTED = (("next heading", "heading"), ("what is the price", "12"))
_SPOKEN_EVERY_PAGES, _SAMPLES, _LINKS = 5, 10, 20
_PAGE = """<!doctype html><meta charset=utf-8><title>{title}</title><main><h1>{title}</h1><p>Price: $12</p>
<button id=add>Add one</button> <button id=details>More details</button>
<label><input id=wrap type=checkbox> Gift wrap</label> <label>Town <input id=town></label>
<label>Size <select id=size><option>Small<option>Large</select></label>
<a href="/{following}">Continue reading</a><h2>Related</h2><ul>{links}</ul></main>
<script>
const note = (what) => (sessionStorage.noted = (sessionStorage.noted ?? "") + what + "\\n");
note("load");
for (const button of [add, details]) button.onclick = () => note(button.id);
wrap.onchange = () => note(`wrap=${{wrap.checked}}`);
for (const field of [town, size]) field.oninput = () => field.value && note(`${{field.id}}=${{field.value}}`);
onkeydown = (event) => event.key === "Escape" && note(event.key);
</script>"""
_TAKE_NOTES = "[sessionStorage.noted ?? '', sessionStorage.clear()][0]"
_WORDS = """amber anchor autumn basket birch bridge candle canyon cedar copper coral cotton desert ember falcon fern
garden glacier granite harbour hazel island ivory jasmine kettle lantern linen maple marble meadow oak orchard pebble
pepper quartz raven ribbon river saddle silver spruce summit thistle timber valley velvet walnut willow""".split()


class _Site(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        number = int(self.path[1:]) if self.path[1:].isdecimal() else 0
        chance = random.Random(number)
        title, *names = (" ".join(chance.sample(_WORDS, 3)).capitalize() for _ in range(_LINKS + 1))
        links = "".join(f'<li><a href="/{name.replace(" ", "-")}">{name}</a>' for name in names)
        page = _PAGE.format(title=title, following=number + 1, links=links)
        self.wfile.write(f"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{page}".encode())

    def log_message(self, *_: object) -> None:
        pass


def _heap_bytes(driver: Driver, address: str) -> int:
    call = driver.browser.call
    [target] = [t for t in driver.run(call("Target.getTargets"))["targetInfos"] if t["url"].startswith(address)]
    session = driver.run(call("Target.attachToTarget", targetId=target["targetId"], flatten=True))["sessionId"]
    driver.run(call("HeapProfiler.collectGarbage", session))
    used = driver.run(call("Runtime.getHeapUsage", session))["usedSize"]
    driver.run(call("Target.detachFromTarget", sessionId=session))
    return int(used)


def _extension_bytes(driver: Driver) -> int:
    """The memory of its process that no other process shares."""
    total = 0
    for process in psutil.Process(driver.browser.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().uss if "--extension-process" in " ".join(process.cmdline()) else 0
    return total


def _memory(driver: Driver, site: str) -> list[object]:
    gc.collect()
    held = sum(type(thing) is Page for thing in gc.get_objects())
    heaps = [_heap_bytes(driver, at) for at in (f"{EXTENSION_ORIGIN}/worker", f"{EXTENSION_ORIGIN}/offscreen", site)]
    sizes = psutil.Process().memory_info().rss, _extension_bytes(driver), *heaps
    return [held, *(f"{size / 1e6:.1f}" for size in sizes)]


def soak(driver: Driver, site: str, pages: int) -> int:
    """Gives the number of faults."""
    recording = speak(COMMANDS[0][0])
    driver.open(f"{site}/0")
    driver.evaluate(_TAKE_NOTES)
    lost = doubled = unanswered = 0
    memory = ("Pages held", "Server, MB", "Extension, MB", "Worker's heap", "Offscreen heap", "Tab's heap")
    print_header("Page loads", "Commands", "Lost", "Doubled", "Other replies wrong", *memory)
    for loads in range(1, pages + 1):
        for words, wanted in UNCOUNTED:
            unanswered += wanted not in driver.say(words).reply.lower()
        for at, (words, _) in enumerate(COMMANDS):
            utterance: Utterance = recording if at == 0 and loads % _SPOKEN_EVERY_PAGES == 1 else words
            driver.say(utterance)
        expected, noted = Counter(note for _, note in COMMANDS), Counter(driver.evaluate(_TAKE_NOTES).splitlines())
        lost, doubled = lost + (expected - noted).total(), doubled + (noted - expected).total()
        if noted != expected:
            typer.echo(f"Page {loads} lacks {dict(expected - noted)} and has extra {dict(noted - expected)}", err=True)
        if loads in (1, pages) or loads % max(pages // _SAMPLES, 1) == 0:
            print_row(loads, loads * len(COMMANDS), lost, doubled, unanswered, *_memory(driver, site))
    return lost + doubled + unanswered


def main(pages: Annotated[int, typer.Option(min=1, help="Page loads, with ten commands each.")] = 500) -> None:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Site) as site, tempfile.TemporaryDirectory() as home:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        engine = Models().engine(Path(home)).loaded()
        with driving(Launch(find_browser(), headless=True, microphone=False), engine) as driver:
            raise typer.Exit(soak(driver, f"http://127.0.0.1:{site.server_port}", pages) > 0)


if __name__ == "__main__":
    typer.run(main)
