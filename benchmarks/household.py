"""A real shared server, and stand-ins for its people's browsers, for benchmarks and tests."""

import asyncio
import base64
import io
import json
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from pydantic import BaseModel
from websockets import ClientConnection

from benchmarks.client import paired
from sayward.page.tree import Tree
from sayward.pairing import Pairing
from sayward.protocol import Done, Failure, Snapshot, Step, Tick
from sayward.speech.audio import RATE, Floats
from sayward.speech.vad import FRAME, FRAME_SECONDS


@contextmanager
def sharing(home: Path, *options: object) -> Iterator[subprocess.Popen[bytes]]:
    """Runs `sayward share` on a free port."""
    log = home / "log.txt"
    command = [sys.executable, "-m", "sayward", "share", "--port", "0", "--home", str(home), *map(str, options)]
    with log.open("wb") as file, subprocess.Popen(command, stderr=file) as server:
        try:
            while b"Sharing at" not in log.read_bytes():
                if server.poll() is not None:
                    raise RuntimeError(log.read_text(errors="replace"))
                time.sleep(0.1)
            yield server
        finally:
            server.terminate()


class StandIn:
    """Holds a page that never changes, and a microphone that streams in real time."""

    def __init__(self, socket: ClientConnection, ticket: str) -> None:
        self._socket, self.ticket = socket, ticket
        # Each with the time that it came.
        self.steps: list[tuple[float, Step]] = []
        self.replies: list[str] = []
        # What each step comes to.
        self.failure: Failure | None = None
        self._unsent = np.zeros(0, np.float32)
        self._sent_until = time.monotonic()

    async def send(self, message: BaseModel) -> None:
        await self._socket.send(message.model_dump_json())

    def say(self, samples: Floats) -> float:
        """Gives the time when the sound will end."""
        self._unsent = np.concatenate([self._unsent, samples])
        return self._sent_until + len(self._unsent) / RATE

    async def stream(self) -> None:
        for frames in count():
            frame, self._unsent = self._unsent[:FRAME], self._unsent[FRAME:]
            self._sent_until += FRAME_SECONDS
            await asyncio.sleep(self._sent_until - time.monotonic())
            if frames % round(1 / FRAME_SECONDS) == 0:
                await self.send(Tick(at=time.time() * 1000))
            await self._socket.send((np.pad(frame, (0, FRAME - len(frame))) * 32767).astype("<i2").tobytes())

    async def answer(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            async for text in self._socket:
                match json.loads(text):
                    case {"type": "show", "reply": reply} if reply:
                        self.replies.append(reply)
                    case {"type": "act", "request": request, "step": step}:
                        self.steps.append((time.monotonic(), Step(**step)))
                        await self._finish(request, failure=self.failure)
                    case {"type": "look", "request": request}:
                        await self._finish(request)
                    case {"type": "play", "request": request, "sound": sound} if sound:
                        tasks.create_task(
                            self._finish(request, soundfile.info(io.BytesIO(base64.b64decode(sound))).duration)
                        )

    async def _finish(self, request: int, seconds: float = 0, failure: Failure | None = None) -> None:
        await asyncio.sleep(seconds)
        await self.send(Done(request=request, failure=failure, at=time.time() * 1000))


@asynccontextmanager
async def standing_in(pairing: Pairing, tree: Tree, **options: Any) -> AsyncIterator[StandIn]:
    async with paired(pairing.server, pairing, **options) as connection, asyncio.TaskGroup() as tasks:
        person = StandIn(*connection)
        await person.send(Snapshot(document="page", nodes=list(tree.nodes.values()), view=tree.view))
        running = [tasks.create_task(person.answer()), tasks.create_task(person.stream())]
        yield person
        for task in running:
            task.cancel()
