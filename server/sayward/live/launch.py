"""The server and a browser, started and stopped together."""

import asyncio
import signal
import socket
import tempfile
import threading
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sayward.browser.chromium import Browser, open_browser
from sayward.browser.extension import install_extension
from sayward.engine import Engine
from sayward.errors import UserError
from sayward.live.people import OnePerson
from sayward.live.server import local_address, serving
from sayward.live.session import Session
from sayward.pairing import Pairing, new_secret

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


class Launched(NamedTuple):
    session: Session
    browser: Browser
    # Those that follow, should the extension have to connect again.
    later_sessions: asyncio.Queue[Session]


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Being terminated, or losing the terminal, counts as Ctrl+C, so that no temporary profile is left."""
    is_main = threading.current_thread() is threading.main_thread()
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if is_main and hasattr(signal, name)]
    taken = [stop for stop in stops if signal.getsignal(stop) == signal.SIG_DFL]
    # A background job may ignore Ctrl+C, and must still stop when told to.
    interrupt = handler if callable(handler := signal.getsignal(signal.SIGINT)) else signal.default_int_handler
    for stop in taken:
        signal.signal(stop, interrupt)
    try:
        yield
    finally:
        for stop in taken:
            signal.signal(stop, signal.SIG_DFL)


@asynccontextmanager
async def launched(launch: Launch, port: socket.socket, engine: Engine) -> AsyncIterator[Launched]:
    pairing = Pairing(server=local_address(port), key=new_secret())
    async with AsyncExitStack() as stack:
        stack.enter_context(_stopping_cleanly())
        home = launch.home or Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="sayward-", ignore_cleanup_errors=True))
        )
        sessions = await stack.enter_async_context(serving(port, OnePerson(pairing, engine)))
        browser = await stack.enter_async_context(
            open_browser(launch.program, home / "browser", launch.headless, launch.browser_flags)
        )
        await browser.load_extension(install_extension(home / "browser" / "Sayward", pairing, launch.microphone))
        try:
            session = await asyncio.wait_for(sessions.get(), _CONNECT_SECONDS)
        except TimeoutError as error:
            raise UserError(
                f"The extension did not start in {launch.program}: update that browser, or name another with --browser."
            ) from error
        # This has the extension listening for dialogs before the first page can open one.
        await session.link.look("now")
        await browser.go_to(launch.url or f"{pairing.server}/")
        await session.link.look("settled")
        await browser.forget_history()
        yield Launched(session, browser, sessions)
