"""Asks a port on this computer whether a Sayward is there, without the weight of an HTTP library."""

import asyncio
import socket
from contextlib import closing

_HOST = "127.0.0.1"


def is_taken(port: int) -> bool:
    with socket.socket() as probe:
        # Windows takes two seconds to refuse.
        probe.settimeout(0.05)
        return bool(port) and probe.connect_ex((_HOST, port)) == 0


async def is_healthy(port: int, seconds: float = 5) -> bool:
    try:
        async with asyncio.timeout(seconds):
            reader, writer = await asyncio.open_connection(_HOST, port)
            with closing(writer):
                writer.write(f"GET /health HTTP/1.1\r\nHost: {_HOST}:{port}\r\nConnection: close\r\n\r\n".encode())
                return (await reader.readuntil(b'"sayward"')).startswith(b"HTTP/1.1 200")
    except (OSError, EOFError, asyncio.LimitOverrunError):
        return False
