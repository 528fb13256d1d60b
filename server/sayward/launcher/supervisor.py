"""Starts the server, and starts it again when it dies or stops answering."""

import asyncio
import json
import logging
import pickle
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from subprocess import PIPE
from urllib.parse import urlsplit

from sayward.errors import UserError
from sayward.live.port import is_healthy
from sayward.options import Models

# Before each try in a row. A server that has run steadily starts the count afresh.
_DELAYS = (0, 1, 2, 4, 8, 16)
_STEADY_SECONDS = 60
# Several misses, since one may only mean that the computer slept or a huge page is being read.
_CHECK_SECONDS, _ANSWER_SECONDS, _MOST_MISSES = 2, 5, 3
# Long enough to download a model that was chosen since the last start.
_RESTART_SECONDS = 600

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Orders:
    """Sent down a pipe, since other programs can read a command line."""

    models: Models
    home: Path
    port: int
    key: str = field(repr=False)


class _Child:
    """One life of the server."""

    def __init__(self, process: asyncio.subprocess.Process, connections: asyncio.Queue[None]) -> None:
        self._process, self._connections = process, connections
        self._address = self._failure = ""
        self._has_answered = asyncio.Event()
        self._ended = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        assert self._process.stdout
        async for line in self._process.stdout:
            # A library may print something else.
            with suppress(ValueError):
                match json.loads(line):
                    case {"address": str(address)}:
                        self._address = address
                        self._has_answered.set()
                    case {"failure": str(failure)}:
                        self._failure = failure
                    case {"connected": True} if self._connections.empty():
                        self._connections.put_nowait(None)
        await self._process.wait()
        self._has_answered.set()

    async def address(self) -> str:
        """Once it is serving."""
        await self._has_answered.wait()
        if not self._address:
            raise UserError(self._failure or f"The server ended as it started ({self._status}): run “sayward doctor”.")
        return self._address

    @property
    def _status(self) -> str:
        return f"exit status {self._process.returncode}"

    async def downfall(self, port: int) -> str:
        """Waits for it, and says what it was."""
        misses = 0
        while misses < _MOST_MISSES:
            if (await asyncio.wait([self._ended], timeout=_CHECK_SECONDS))[0]:
                return f"The server ended ({self._status})."
            misses = 0 if await is_healthy(port, _ANSWER_SECONDS) else misses + 1
        return "The server stopped answering."

    async def end(self) -> None:
        """With no warning, which a stuck one would not hear. Whatever it stores is written whole."""
        with suppress(ProcessLookupError):
            self._process.kill()
        await asyncio.wait([self._ended])


class Supervisor:
    _child: _Child

    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        # Gains an item when the extension connects.
        self.connections: asyncio.Queue[None] = asyncio.Queue(1)

    async def start(self) -> None:
        # -P keeps a file in the working folder from standing in for a module.
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", "sayward.launcher.child", stdin=PIPE, stdout=PIPE, start_new_session=True
        )
        self._child = _Child(process, self.connections)
        assert process.stdin
        process.stdin.write(pickle.dumps(self._orders))
        process.stdin.close()

    async def address(self) -> str:
        """Waits until the server is serving. Any that follows it takes the same port."""
        address = await self._child.address()
        self._orders = replace(self._orders, port=urlsplit(address).port or 0)
        return address

    async def keep_running(self) -> None:
        """Ends only by giving up."""
        delays = iter(_DELAYS)
        while True:
            try:
                # Not `wait_for`, which in Python 3.11 can swallow the cancellation that ends this loop.
                async with asyncio.timeout(_RESTART_SECONDS):
                    await self.address()
            except (UserError, TimeoutError) as error:
                trouble = str(error) or "The server did not finish starting."
            else:
                began = time.monotonic()
                trouble = await self._child.downfall(self._orders.port)
                delays = iter(_DELAYS) if time.monotonic() - began > _STEADY_SECONDS else delays
            await self.stop()
            if (delay := next(delays, None)) is None:
                raise UserError(f"Sayward has stopped listening, after {len(_DELAYS)} tries at restarting. {trouble}")
            log.warning("%s Sayward is starting it again.", trouble)
            await asyncio.sleep(delay)
            await self.start()

    async def stop(self) -> None:
        await self._child.end()


@asynccontextmanager
async def supervised(orders: Orders) -> AsyncIterator[Supervisor]:
    supervisor = Supervisor(orders)
    await supervisor.start()
    try:
        yield supervisor
    finally:
        await supervisor.stop()
