"""`sayward run`: a real browser, driven by lines of text."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterable
from pathlib import Path

from sayward.errors import UserError
from sayward.live.launch import Launched
from sayward.result import Result
from sayward.speech.audio import read_recording


async def run_lines(lines: Iterable[str], launched: Launched) -> AsyncIterator[Result]:
    session, browser, later_sessions = launched
    async for line in _in_background(lines):
        if browser.closed.is_set():
            raise UserError("The browser has closed: run the command again.")
        try:
            utterance = read_recording(Path(line[1:].strip()).expanduser()) if line.startswith("@") else line
        except UserError as error:
            yield Result.of_error(error)
            continue
        session = session if later_sessions.empty() else later_sessions.get_nowait()
        await session.link.catch_up()
        yield Result.of(await session.respond(utterance))


async def _in_background(lines: Iterable[str]) -> AsyncIterator[str]:
    """A daemon thread reads, since one that waits on a terminal would hold up Ctrl+C."""
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        try:
            for line in lines:
                loop.call_soon_threadsafe(queue.put_nowait, line.strip())
        finally:
            loop.call_soon_threadsafe(queue.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (line := await queue.get()) is not None:
        if line:
            yield line
