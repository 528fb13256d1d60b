"""Runs the application on loopback."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext

import uvicorn

from sayward.engine import Engine
from sayward.errors import UserError
from sayward.live.app import create_app
from sayward.live.session import Session

HOST = "127.0.0.1"
MAX_MESSAGE_BYTES = 64 * 2**20


def claim_port(port: int) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                f"Port {port} is taken, perhaps by another Sayward: stop that, or choose another with --port."
            ) from error
        raise UserError(f"Cannot listen on port {port} ({error.strerror}): choose another with --port.") from error


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Ctrl+C cancels the main task instead, so that the browser is closed too."""
        return nullcontext()


@asynccontextmanager
async def serving(port: socket.socket, engine: Engine) -> AsyncIterator[asyncio.Queue[Session]]:
    """The queue holds the newest session that nobody has taken."""
    sessions: asyncio.Queue[Session] = asyncio.Queue(1)

    def offer(session: Session) -> None:
        if sessions.full():
            sessions.get_nowait()
        sessions.put_nowait(session)

    config = uvicorn.Config(
        create_app(engine, offer),
        log_config=None,
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        # Compressing for loopback only costs time.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    server = _Server(config)
    running = asyncio.create_task(server.serve([port]))
    try:
        yield sessions
    finally:
        server.should_exit = True
        await running
