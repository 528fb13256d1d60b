"""Runs the application."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

import uvicorn

from sayward.errors import UserError
from sayward.limits import MOST_MESSAGE_BYTES
from sayward.live.app import create_app
from sayward.live.people import People
from sayward.live.session import Session

HOST = "127.0.0.1"


class Tls(NamedTuple):
    certificate: Path
    key: Path


def local_address(port: socket.socket) -> str:
    return f"http://{HOST}:{port.getsockname()[1]}"


def claim_port(port: int, host: str = HOST) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        listening = socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                f"Port {port} is taken, perhaps by another Sayward: stop that, or choose another with --port."
            ) from error
        if host != HOST:
            raise UserError(f"Cannot listen on {host}:{port} ({error.strerror}): check --host and --port.") from error
        raise UserError(f"Cannot listen on port {port} ({error.strerror}): choose another with --port.") from error
    # asyncio leaves this off for such a socket, and a step would wait until the message before it was acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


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
