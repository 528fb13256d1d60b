"""Speaks the protocol as the extension does."""

import json
from contextlib import asynccontextmanager

import websockets

from sayward.browser.extension import EXTENSION_ORIGIN
from sayward.protocol import VERSION


async def next_of(kind, socket):
    while (message := json.loads(await socket.recv()))["type"] != kind:
        pass
    return message


@asynccontextmanager
async def greeted(server, origin=EXTENSION_ORIGIN, version=VERSION, person="", **options):
    address = f"{server.replace('http', 'ws', 1)}/socket"
    async with websockets.connect(address, origin=origin, max_size=None, **options) as socket:
        await socket.send(json.dumps({"type": "hello", "version": version, "person": person, "nonce": "ours"}))
        yield socket


@asynccontextmanager
async def paired(server, pairing, origin=EXTENSION_ORIGIN, **options):
    """Gives the socket and its ticket."""
    async with greeted(server, origin, person=pairing.person, **options) as socket:
        challenge = await next_of("challenge", socket)
        await socket.send(
            json.dumps({"type": "proof", "proof": pairing.proof("extension", "ours", challenge["nonce"])})
        )
        yield socket, (await next_of("welcome", socket))["ticket"]
