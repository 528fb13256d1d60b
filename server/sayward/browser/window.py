"""Sayward's own browser, with the extension in it."""

import asyncio
import logging
import tempfile
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from sayward.browser.chromium import Browser, open_browser
from sayward.browser.extension import install_extension
from sayward.errors import UserError
from sayward.pairing import Pairing
from sayward.resources import PACKAGE

_CONNECT_SECONDS = 90
_LOOK_SECONDS, _LONGEST_REST_SECONDS = 2, 120

Connected = TypeVar("Connected")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Launch:
    program: Path
    # None opens the practice page.
    url: str | None = None
    # None keeps nothing.
    home: Path | None = None
    headless: bool = False
    microphone: bool = True
    browser_flags: Sequence[str] = ()


class Window:
    def __init__(self, launch: Launch, browser: Browser, profile: Path) -> None:
        self.browser, self._launch, self._folder = browser, launch, profile / "Sayward"

    async def show_starting(self) -> None:
        """A first start takes minutes, with the terminal's progress hidden behind this window."""
        markup = (PACKAGE / "pages" / "starting.html").read_text(encoding="utf-8")
        frame = (await self.browser.call_tab("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        await self.browser.call_tab("Page.setDocumentContent", frameId=frame, html=markup)
        await self.browser.call_tab("Page.bringToFront")

    async def pair(self, pairing: Pairing, connected: Awaitable[Connected]) -> Connected:
        """Loads the extension, and waits for the server to hear from it."""
        waiting = asyncio.ensure_future(connected)
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                # A browser whose profile is in use leaves at once, and the key of the one that uses it must stay.
                await self.browser.version()
                self._folder = install_extension(self._folder, pairing, self._launch.microphone)
                await self.browser.load_extension(self._folder)
                return await waiting
        except TimeoutError as error:
            raise UserError(
                f"The extension did not start in {self._launch.program}: "
                "update that browser, or name another with --browser."
            ) from error
        finally:
            waiting.cancel()

    async def open_first_page(self, pairing: Pairing) -> None:
        await self.browser.go_to(self._launch.url or f"{pairing.server}/")

    async def keep_extension(self, pairing: Pairing) -> None:
        """Chrome does not bring back an extension whose process has crashed."""
        misses, rest = 0, _LOOK_SECONDS
        while not self.browser.closed.is_set():
            await asyncio.sleep(rest if misses > 1 else _LOOK_SECONDS)
            with suppress(UserError):
                misses = 0 if await self.browser.extension_targets() else misses + 1
                rest = min(rest * 2, _LONGEST_REST_SECONDS) if misses else _LOOK_SECONDS
                # After one miss it may be starting again by itself.
                if misses > 1:
                    log.warning("The extension has stopped, so Sayward is loading it again.")
                    install_extension(self._folder, pairing, self._launch.microphone, returning=True)
                    await self.browser.load_extension(self._folder)

    async def show(self, words: str) -> None:
        """In a tab of its own, for when there is no caption and perhaps no terminal."""
        with suppress(UserError):
            await self.browser.call("Target.createTarget", url=f"data:text/plain;charset=utf-8,{quote(words)}")


@asynccontextmanager
async def open_window(launch: Launch) -> AsyncIterator[Window]:
    async with AsyncExitStack() as stack:
        home = launch.home or Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="sayward-", ignore_cleanup_errors=True))
        )
        opening = open_browser(launch.program, home / "browser", launch.headless, launch.browser_flags)
        yield Window(launch, await stack.enter_async_context(opening), home / "browser")
