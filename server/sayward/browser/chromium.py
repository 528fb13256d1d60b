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
_OPEN_SECONDS, _LOOK_SECONDS = 45, 2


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

    async def _targets(self) -> list[dict[str, str]]:
        return list((await self.call("Target.getTargets"))["targetInfos"])

    async def _tabs(self) -> list[str]:
        return [target["targetId"] for target in await self._targets() if target["type"] == "page"]

    async def abandoned(self) -> None:
        """Waits until no tab is left. On macOS the browser outlives its windows, and would go on listening."""
        with suppress(UserError):
            while await self._tabs():
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_SECONDS):
                        await self.closed.wait()

    async def extension_targets(self) -> dict[str, str]:
        """The ids of the extension's worker and documents, by path."""
        ours = (target for target in await self._targets() if target["url"].startswith(f"{EXTENSION_ORIGIN}/"))
        return {urlsplit(target["url"]).path: target["targetId"] for target in ours if target["type"] != "page"}

    async def call_tab(self, method: str, **params: Any) -> dict[str, Any]:
        """One DevTools command to the tab that the browser started with."""
        if self._tab is None:
            # The pipe may answer before the first window has opened.
            while not (tabs := await self._tabs()):
                await asyncio.sleep(0.05)
            self._tab = await self.attach(tabs[0])
        return await self.call(method, self._tab, **params)

    async def attach(self, target: str) -> str:
        """Gives a session for `call`."""
        return str((await self.call("Target.attachToTarget", targetId=target, flatten=True))["sessionId"])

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
    is_new = _prepare_new(profile)
    command = [str(program), f"--user-data-dir={profile.resolve()}", *_FLAGS, *flags]
    # No command resizes the window. The browser remembers any size that it is given later.
    command += _HEADLESS_FLAGS if headless else ["--start-maximized"] * is_new
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        # Chromium will not start its sandbox as root.
        command.append("--no-sandbox")
    browser = Browser([*command, "about:blank"])
    try:
        yield browser
    finally:
        await browser.close()


def _prepare_new(profile: Path) -> bool:
    """Does what nobody could click: allows the extension the microphone, and pins its button. False if not new."""
    path = profile / "Default" / "Preferences"
    if path.exists():
        return False
    allowed = {"media_stream_mic": {f"{EXTENSION_ORIGIN}/,*": {"setting": _ALLOW}}}
    preferences = {
        "profile": {"content_settings": {"exceptions": allowed}},
        "extensions": {"pinned_extensions": [urlsplit(EXTENSION_ORIGIN).netloc]},
    }
    try:
        write_whole(path, json.dumps(preferences))
    except UserError as error:
        raise UserError(f"Cannot write to {profile}: choose another folder with --home.") from error
    return True
