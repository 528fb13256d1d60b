"""The server and a browser, started and stopped together."""

import asyncio
import socket
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from sayward.browser.chromium import Browser, open_browser
from sayward.browser.extension import install_extension
from sayward.engine import Engine
from sayward.errors import UserError
from sayward.live.server import HOST, serving
from sayward.live.session import Session

_CONNECT_SECONDS = 30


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


@asynccontextmanager
async def launched(launch: Launch, port: socket.socket, engine: Engine) -> AsyncIterator[tuple[Session, Browser]]:
    number = port.getsockname()[1]
    async with AsyncExitStack() as stack:
        home = launch.home or Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="sayward-", ignore_cleanup_errors=True))
        )
        sessions = await stack.enter_async_context(serving(port, engine))
        browser = await stack.enter_async_context(
            open_browser(launch.program, home / "browser", launch.headless, launch.browser_flags)
        )
        await browser.load_extension(install_extension(home / "browser" / "Sayward", number, launch.microphone))
        try:
            session = await asyncio.wait_for(sessions.get(), _CONNECT_SECONDS)
        except TimeoutError as error:
            raise UserError(
                f"The extension did not start in {launch.program}: update that browser, or name another with --browser."
            ) from error
        await browser.go_to(launch.url or f"http://{HOST}:{number}/")
        await session.link.look("settled")
        await browser.forget_history()
        yield session, browser
