"""The server's port. The launcher uses this too, so it imports nothing heavy."""

import asyncio
import errno
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from sayward.errors import UserError

HOST = "127.0.0.1"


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


async def is_healthy(port: int, seconds: float = 5) -> bool:
    """Whether a Sayward answers there."""

    def answer() -> bytes:
        with closing(HTTPConnection(HOST, port, timeout=seconds)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().read(100)

    try:
        return await asyncio.to_thread(answer) == b'"sayward"'
    except (OSError, HTTPException):
        return False
