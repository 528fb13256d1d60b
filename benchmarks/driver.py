"""The real server, extension and browser behind plain calls, for benchmarks and tests."""

import asyncio
import base64
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Any

from sayward.engine import Engine, Utterance
from sayward.live.launch import Launch, launched
from sayward.live.port import claim_port
from sayward.page.page import Page
from sayward.result import Result


class Driver:
    """The server runs only during these calls."""

    def __init__(self, runner: asyncio.Runner, stack: AsyncExitStack, launch: Launch, engine: Engine) -> None:
        self.run = runner.run
        starting = stack.enter_async_context(launched(launch, claim_port(0), engine))
        self.session, self.browser, self.sessions = self.run(starting)

    def open(self, url: str) -> None:
        self.run(self.browser.call_tab("Page.bringToFront"))
        self.run(self.browser.go_to(url))
        self.run(self.session.link.look("settled"))
        self.run(self.browser.forget_history())

    def say(self, utterance: Utterance) -> Result:
        return Result.of(self.run(self.session.respond(utterance)))

    def page(self) -> Page:
        return self.run(self.session.link.look("now")).scene.page

    def devtools(self, method: str, **params: Any) -> dict[str, Any]:
        return self.run(self.browser.call_tab(method, **params))

    def evaluate(self, script: str) -> Any:
        """Runs in the page, without the user activation that would hide a click's lack of it."""
        answer = self.devtools("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer["result"].get("value")

    def wait(self, seconds: float) -> None:
        self.run(asyncio.sleep(seconds))

    def wait_until(self, holds: Callable[[], object], seconds: float = 30) -> None:
        deadline = time.monotonic() + seconds
        while not holds():
            if time.monotonic() > deadline:
                raise TimeoutError
            self.wait(0.05)

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.devtools("Page.captureScreenshot")["data"]))


@contextmanager
def driving(launch: Launch, engine: Engine) -> Iterator[Driver]:
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            yield Driver(runner, stack, launch, engine)
        finally:
            runner.run(stack.aclose())
