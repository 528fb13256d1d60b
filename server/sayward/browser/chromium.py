"""A browser on Sayward's own profile."""

import asyncio
import json
import os
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from sayward.browser.extension import EXTENSION_ORIGIN
from sayward.browser.pipe import spawn
from sayward.errors import UserError
from sayward.files import write_whole

_FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--enable-unsafe-extension-debugging",
    # Bars and bubbles outside the page cannot be dismissed by voice.
    "--silent-debugger-extension-api",
    "--hide-crash-restore-bubble",
    "--test-type",
    # The pipe would otherwise mark the person as a robot, and sites refuse to sign robots in.
    "--disable-blink-features=AutomationControlled",
)
_HEADLESS_FLAGS = (
    "--headless=new",
    "--window-size=1280,900",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
)
_ALLOW = 1
_OPEN_SECONDS = 45


class Browser:
    def __init__(self, command: list[str]) -> None:
        self._program = command[0]
        self._loop = asyncio.get_running_loop()
        self._numbers = count(1)
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._tab: str | None = None
        self.closed = asyncio.Event()
        self.process, self._to_browser, self._from_browser = spawn(command)
        threading.Thread(target=self._read, daemon=True).start()

    async def call(self, method: str, session: str | None = None, **params: Any) -> dict[str, Any]:
        """One DevTools command."""
        number = next(self._numbers)
        answer = self._waiting[number] = self._loop.create_future()
        message = {"id": number, "method": method, "params": params} | ({"sessionId": session} if session else {})
        with suppress(OSError):
            self._to_browser.write(json.dumps(message).encode() + b"\0")
            self._to_browser.flush()
        if self.closed.is_set():
            self._on_exit()
        reply = await answer
        if "error" in reply:
            raise UserError(
                f"{self._program} refused {method} ({reply['error']['message']}): "
                "update it, or name another browser with --browser."
            )
        return dict(reply["result"])

    async def load_extension(self, folder: Path) -> None:
        await self.call("Extensions.loadUnpacked", path=str(folder))

    async def version(self) -> str:
        """Such as "Chrome/156.0.8078.159"."""
        return str((await self.call("Browser.getVersion"))["product"])

    async def extension_targets(self) -> dict[str, str]:
        """The ids of the extension's worker and documents, by path."""
        targets = (await self.call("Target.getTargets"))["targetInfos"]
        ours = (target for target in targets if target["url"].startswith(f"{EXTENSION_ORIGIN}/"))
        return {urlsplit(target["url"]).path: target["targetId"] for target in ours if target["type"] != "page"}

    async def call_tab(self, method: str, **params: Any) -> dict[str, Any]:
        """One DevTools command to the tab that the browser started with."""
        if self._tab is None:
            targets = (await self.call("Target.getTargets"))["targetInfos"]
            tab = next(target["targetId"] for target in targets if target["type"] == "page")
            self._tab = (await self.call("Target.attachToTarget", targetId=tab, flatten=True))["sessionId"]
        return await self.call(method, self._tab, **params)

    async def go_to(self, url: str) -> None:
        try:
            failure = (await asyncio.wait_for(self.call_tab("Page.navigate", url=url), _OPEN_SECONDS)).get("errorText")
        except TimeoutError:
            failure = "no answer"
        if failure:
            raise UserError(f"Cannot open {url} ({failure}): check the address.")
        # Otherwise the address bar keeps the focus, and the page gets no focus events.
        await self.call_tab("Page.bringToFront")

    async def forget_history(self) -> None:
        # Refused while a page is still navigating. At worst the blank page merely stays in the history.
        for _ in range(10):
            with suppress(UserError):
                await self.call_tab("Page.resetNavigationHistory")
                return
            await asyncio.sleep(0.05)

    async def close(self) -> None:
        with suppress(UserError, TimeoutError):
            await asyncio.wait_for(self.call("Browser.close"), 5)
        with suppress(OSError):
            self._to_browser.close()
        try:
            await asyncio.to_thread(self.process.wait, 10)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def _read(self) -> None:
        unfinished = b""
        with self._from_browser, suppress(RuntimeError):  # The loop may have closed first.
            while chunk := self._from_browser.read(2**16):
                *messages, unfinished = (unfinished + chunk).split(b"\0")
                for message in messages:
                    self._loop.call_soon_threadsafe(self._on_message, json.loads(message))
            self._loop.call_soon_threadsafe(self._on_exit)

    def _on_message(self, message: dict[str, Any]) -> None:
        if (answer := self._waiting.pop(message.get("id", 0), None)) and not answer.done():
            answer.set_result(message)

    def _on_exit(self) -> None:
        self.closed.set()
        problem = f"{self._program} closed unexpectedly: close any other Sayward window, and try again."
        while self._waiting:
            if not (answer := self._waiting.popitem()[1]).done():
                answer.set_exception(UserError(problem))


def has_screen() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


@asynccontextmanager
async def open_browser(program: Path, profile: Path, headless: bool, flags: Sequence[str]) -> AsyncIterator[Browser]:
    if not (headless or has_screen()):
        raise UserError("There is no screen to open a browser on: use a desktop, or “sayward run URL --headless”.")
    _allow_microphone(profile)
    command = [str(program), f"--user-data-dir={profile.resolve()}", *_FLAGS, *flags]
    command += _HEADLESS_FLAGS if headless else ()
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        # Chromium will not start its sandbox as root.
        command.append("--no-sandbox")
    browser = Browser([*command, "about:blank"])
    try:
        yield browser
    finally:
        await browser.close()


def _allow_microphone(profile: Path) -> None:
    """For the extension alone, and before the first start, since nobody could click "Allow"."""
    path = profile / "Default" / "Preferences"
    if path.exists():
        return
    allowed = {"media_stream_mic": {f"{EXTENSION_ORIGIN}/,*": {"setting": _ALLOW}}}
    try:
        write_whole(path, json.dumps({"profile": {"content_settings": {"exceptions": allowed}}}))
    except UserError as error:
        raise UserError(f"Cannot write to {profile}: choose another folder with --home.") from error
