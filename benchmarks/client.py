"""Speaks the protocol as the extension does."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from websockets import ClientConnection, Origin, connect

from sayward.browser.extension import EXTENSION_ORIGIN
from sayward.pairing import Pairing
from sayward.protocol import VERSION, Hello, Proof


async def next_of(kind: str, socket: ClientConnection) -> Any:
    while (message := json.loads(await socket.recv()))["type"] != kind:
        pass
    return message


@asynccontextmanager
async def greeted(
    server: str, origin: str | None = EXTENSION_ORIGIN, version: int = VERSION, person: str = "", **options: Any
) -> AsyncIterator[ClientConnection]:
    address = f"{server.replace('http', 'ws', 1)}/socket"
    async with connect(address, origin=Origin(origin) if origin else None, max_size=None, **options) as socket:
        await socket.send(Hello(version=version, person=person, nonce="ours").model_dump_json())
        yield socket


@asynccontextmanager
async def paired(
    server: str, pairing: Pairing, origin: str | None = EXTENSION_ORIGIN, **options: Any
) -> AsyncIterator[tuple[ClientConnection, str]]:
    """Gives the socket and its ticket."""
    async with greeted(server, origin, person=pairing.person, **options) as socket:
        challenge = await next_of("challenge", socket)
        await socket.send(Proof(proof=pairing.proof("extension", "ours", challenge["nonce"])).model_dump_json())
        yield socket, (await next_of("welcome", socket))["ticket"]
