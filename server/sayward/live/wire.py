"""One websocket, as checked messages: the handshake, and the limits on what may be sent."""

import asyncio
import json
import time
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from sayward.limits import (
    HANDSHAKE_SECONDS,
    MOST_BYTES_A_SECOND,
    MOST_HANDSHAKE_BYTES,
    MOST_MESSAGES_A_SECOND,
    MOST_SOUND_SECONDS_A_SECOND,
    RATE_WINDOW_SECONDS,
)
from sayward.live.people import People
from sayward.pairing import Pairing, new_secret
from sayward.protocol import INCOMING, VERSION, Challenge, Hello, Incoming, Outgoing, Proof
from sayward.speech.audio import RATE

NOT_PAIRED = "The extension is not paired with this server: load it afresh from the folder that the server names."


class ProtocolError(Exception):
    """Its text goes to the extension as the reason for closing, so it must be under 124 bytes."""


def read_message(text: str) -> Incoming:
    try:
        return INCOMING.validate_json(text)
    except ValidationError as error:
        # A page can put half of a surrogate pair in a tag, a title or an alert, which pydantic refuses.
        if error.errors(include_input=False)[0]["type"] == "json_invalid":
            with suppress(ValueError, RecursionError):
                return INCOMING.validate_json(json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace"))
        raise ProtocolError("The extension sent a message that is not in the protocol: reload it.") from error


class _Allowance:
    def __init__(self, a_second: float, what: str) -> None:
        self._a_second, self._what = a_second, what
        self._left = self._most = a_second * RATE_WINDOW_SECONDS
        self._at = time.monotonic()

    def spend(self, amount: float) -> None:
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._a_second, self._most) - amount, now
        if self._left < 0:
            raise ProtocolError(f"The extension sent {self._what} faster than the limit, so it was cut off.")


class Wire:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._messages = _Allowance(MOST_MESSAGES_A_SECOND, "messages")
        self._text = _Allowance(MOST_BYTES_A_SECOND, "pages")
        self._sound = _Allowance(MOST_SOUND_SECONDS_A_SECOND * RATE * 2, "sound")

    async def send(self, message: Outgoing) -> None:
        try:
            await self._socket.send_text(message.model_dump_json())
        except RuntimeError as error:
            # Starlette's way of saying that the socket closed a moment ago.
            raise WebSocketDisconnect from error

    async def receive(self, most_bytes: int | None = None) -> bytes | Incoming:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._messages.spend(1)
        if (pcm := frame.get("bytes")) is not None:
            self._sound.spend(len(pcm))
            if len(pcm) % 2:
                raise ProtocolError("Sound must come as whole 16-bit samples: reload the extension.")
            return bytes(pcm)
        self._text.spend(len(text := frame["text"]))
        return read_message(text[:most_bytes])

    async def admit(self, people: People) -> tuple[Pairing, Proof]:
        """Each side proves that it holds the key. Nothing else is accepted until then."""
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                hello = await self.receive(MOST_HANDSHAKE_BYTES)
                if not isinstance(hello, Hello) or hello.version != VERSION:
                    raise ProtocolError("The extension and the server are different versions: reload the extension.")
                # A name that nobody has gets the same answer as a wrong key.
                stranger = Pairing(server=people.address, key=new_secret())
                pairing, nonce = people.pairing_of(hello.person) or stranger, new_secret()
                await self.send(Challenge(nonce=nonce, proof=pairing.proof("server", hello.nonce, nonce)))
                proof = await self.receive(MOST_HANDSHAKE_BYTES)
        except TimeoutError as error:
            raise ProtocolError(NOT_PAIRED) from error
        if not (isinstance(proof, Proof) and pairing.is_proof(proof.proof, "extension", hello.nonce, nonce)):
            raise ProtocolError(NOT_PAIRED)
        return pairing, proof
