"""Runs the application."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

import uvicorn

from sayward.limits import MOST_MESSAGE_BYTES
from sayward.live.app import create_app
from sayward.live.people import People
from sayward.live.session import Session


class Tls(NamedTuple):
    certificate: Path
    key: Path


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Ctrl+C cancels the main task instead, so that the browser is closed too."""
        return nullcontext()


@asynccontextmanager
async def serving(port: socket.socket, people: People, tls: Tls | None = None) -> AsyncIterator[asyncio.Queue[Session]]:
    """The queue holds the newest session that nobody has taken."""
    sessions: asyncio.Queue[Session] = asyncio.Queue(1)

    def offer(session: Session) -> None:
        if sessions.full():
            sessions.get_nowait()
        sessions.put_nowait(session)

    config = uvicorn.Config(
        create_app(people, offer),
        log_config=None,
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=MOST_MESSAGE_BYTES,
        # Compressing for loopback only costs time.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
        ssl_certfile=tls.certificate if tls else None,
        ssl_keyfile=tls.key if tls else None,
    )
    server = _Server(config)
    running = asyncio.create_task(server.serve([port]))
    try:
        yield sessions
    finally:
        server.should_exit = True
        await running
