"""What large and restless pages cost, in real Chromium: python -m benchmarks.page_cost"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median
from urllib.parse import quote

from benchmarks.driver import Driver, driving
from benchmarks.table import print_header, print_row
from sayward.browser.find import find_browser
from sayward.engine import Engine
from sayward.live.launch import Launch
from sayward.models.store import prepared_model
from sayward.speech.whisper_engine import WhisperRecogniser

LINKS_IN_VIEW = 40
# How long the restless page is watched at each size. Larger pages are read less often.
_SECONDS = {1_000: 3, 10_000: 12, 50_000: 12}
_BASELINE_SECONDS = 2
_TICK = "ticker.textContent = performance.now()"
_RESTLESS = f"setInterval(() => {_TICK}, 100)"
_EDITS = {
    "value changed": "document.querySelector('input').value += 'a'",
    "link added": "rows.insertAdjacentHTML('beforeend', `<p><a href=#new>Story ${rows.children.length}</a>`)",
    # Every box after the removed row changes.
    "all rows moved": "rows.firstChild.remove()",
}
# No task can have been longer than the longest gap between this timer's turns.
_HEARTBEAT = """
    var longest = 0, last = performance.now();
    var heart = setInterval(() => {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
    }, 4)"""


def _rows(elements: int) -> str:
    """A script that gives the markup."""
    row = (
        "<article><h3>Story ${n}</h3><p>By <b>Ann</b> on <i>Monday</i></p>"
        "<ul><li>One<li>Two</ul><p><a href='#story${n}'>Read story ${n}</a></p></article>"
    )
    return f"Array.from({{length: {elements // 10}}}, (_, n) => `{row}`).join('')"


def large_page(elements: int) -> str:
    """Links in view, above a search field and rows of ten elements with a link in each."""
    links = "".join(f"<a href='#top{n}'>Topic {n}</a> " for n in range(LINKS_IN_VIEW))
    return f"""<nav style='height: 150vh; padding-top: 40px'>{links}</nav>
        <label>Search <input type=search></label><main id=rows></main>
        <div id=ticker style='position: fixed; top: 0; width: 300px; height: 20px; contain: strict'>0</div>
        <script>rows.innerHTML = {_rows(elements)}</script>"""


class _Pages(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f"<!doctype html>{large_page(0)}".encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _site() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Pages) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def _ms(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def _cpu_seconds(driver: Driver) -> dict[int, float]:
    processes = driver.run(driver.browser.call("SystemInfo.getProcessInfo"))["processInfo"]
    return {0: time.process_time()} | {process["id"]: process["cpuTime"] for process in processes}


def _load(driver: Driver, seconds: float) -> float:
    """The share of a core that the server and the whole browser take."""
    before = _cpu_seconds(driver)
    driver.wait(seconds)
    return sum(used - before.get(process, 0) for process, used in _cpu_seconds(driver).items()) / seconds


def _overlay(driver: Driver) -> str:
    """It is in a closed shadow root, which only the debugger sees into."""
    host = driver.devtools("Runtime.evaluate", expression="document.querySelector('html > div') ?? document.head")
    return str(driver.devtools("DOM.describeNode", objectId=host["result"]["objectId"], depth=-1, pierce=True))


def _show_numbers(driver: Driver) -> None:
    reply = driver.run(driver.session.respond("show numbers")).decision.reply
    assert reply.startswith(f"Say a number from 1 to {LINKS_IN_VIEW},"), reply
    deadline = time.monotonic() + 10
    while f"'nodeValue': '{LINKS_IN_VIEW}'" not in _overlay(driver):
        if time.monotonic() > deadline:
            raise TimeoutError("The numbers were not drawn.")


def _numbers_ms(driver: Driver, before: str) -> float:
    times = []
    for _ in range(3):
        driver.evaluate(f"{before}; new Promise(requestAnimationFrame)")
        times.append(_ms(lambda: _show_numbers(driver)))
        driver.say("hide numbers")
    return median(times)


def _measure(driver: Driver, site: str, size: int) -> None:
    link = driver.session.link
    # Extensions cannot run at a data address, so this is what the page costs by itself.
    driver.run(driver.browser.go_to(f"data:text/html,<!doctype html>{quote(large_page(size))}"))
    driver.evaluate(_RESTLESS)
    driver.wait(1)
    alone = _load(driver, _BASELINE_SECONDS)

    # Filled in once loaded, so that the browser's own parsing and layout are not counted.
    driver.open(site)
    driver.evaluate(
        f"rows.innerHTML = {_rows(size)}; new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
    )
    driver.evaluate(_HEARTBEAT)
    first = _ms(driver.page)
    driver.run(link.survey())
    driver.evaluate(_TICK)
    change = _ms(lambda: driver.run(link.look("noticed")))
    longest = driver.evaluate("clearInterval(heart); longest")
    still, scrolled = _numbers_ms(driver, ""), _numbers_ms(driver, "scrollBy(0, 5)")
    driver.evaluate(_RESTLESS)
    restless = _numbers_ms(driver, _TICK)
    load = max(_load(driver, _SECONDS[size]) - alone, 0)
    edited = [_numbers_ms(driver, edit) for edit in _EDITS.values()]
    times = (f"{ms:.0f} ms" for ms in (first, change, still, scrolled, restless, *edited, longest))
    print_row(f"{size:,}", *times, f"{load:.1%}")


def main() -> None:
    engine = Engine(lambda: WhisperRecogniser(prepared_model()))
    print_header(
        "Elements",
        "First snapshot",
        "One change",
        "Numbers, still",
        "Numbers, scrolled",
        "Numbers, restless",
        *(f"Numbers, {edit}" for edit in _EDITS),
        "Longest task",
        "Core, restless",
    )
    with _site() as site, driving(Launch(find_browser(), headless=True, microphone=False), engine) as driver:
        for size in _SECONDS:
            _measure(driver, site, size)


if __name__ == "__main__":
    main()
