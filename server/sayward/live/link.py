"""The server's end of one extension: its copy of the active page, and requests with their answers."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Literal

from sayward.engine import Engine, Prepared
from sayward.page.frames import joined
from sayward.page.tree import EMPTY_TREE, Tree
from sayward.protocol import (
    Act,
    Changes,
    Dialog,
    Done,
    Failure,
    Look,
    Outgoing,
    Places,
    Play,
    Report,
    Restricted,
    Snapshot,
    Step,
)

# Longer than the extension waits for a page to load and then to answer.
_ANSWER_SECONDS = 25
# A step is for the page as it was last seen, so it lapses this long after that.
_ACT_SECONDS = 20
# Resting this many times as long as preparing takes keeps a restless page cheap.
_REST_PER_PREPARATION = 100
# A change is often the first of several, or was asked for by a command that should have the processor first.
_LULL_SECONDS = 0.5
_MOST_SURVEYED_IN_HASTE = 1500


class Link:
    def __init__(self, send: Callable[[Outgoing], Awaitable[None]], engine: Engine) -> None:
        self.send = send
        self._prepare = engine.prepare
        self._frames = self._prepared_frames = {"": EMPTY_TREE}
        self.restricted = False
        self.places = Places()
        self.alert: str | None = None
        # Whether the page was still busy when the last wait for it to settle ran out.
        self.unsettled = False
        self._numbers = count()
        # The extension's clock when it last answered, in milliseconds.
        self._their_time = 0.0
        self._waiting: dict[int, asyncio.Future[Failure | None]] = {}
        self.latest = engine.prepare(EMPTY_TREE)
        self._preparing = asyncio.Lock()
        self._changed = asyncio.Event()
        # A new document cuts the rest short.
        self._moved_on = asyncio.Event()
        # Clear while the person speaks.
        self.quiet = asyncio.Event()
        self.quiet.set()

    @property
    def document(self) -> str:
        return self._frames[""].document

    def receive(self, message: Report) -> None:
        match message:
            case Snapshot():
                tree = Tree(message.document, {node.id: node for node in message.nodes}, message.view)
                self._frames = (self._frames if message.frame else {}) | {message.frame: tree}
                if not message.frame:
                    self.restricted = False
                    self._moved_on.set()
            case Changes() if (held := self._frames.get(message.frame)) and held.document == message.document:
                self._frames = self._frames | {
                    message.frame: held.updated(message.nodes, message.removed, message.view)
                }
            case Restricted():
                self._frames, self.restricted = {"": EMPTY_TREE}, True
            case Places():
                self.places = message
            case Dialog():
                self.alert = message.message
            case Done() if (answer := self._waiting.get(message.request)) and not answer.done():
                self._their_time = message.at
                answer.set_result(message.failure)
        if self._frames is not self._prepared_frames:
            self._changed.set()

    async def prepared(self) -> Prepared:
        async with self._preparing:
            if (frames := self._frames) is not self._prepared_frames:
                self.latest = await asyncio.to_thread(lambda: self._prepare(joined(frames), self.latest))
                self._prepared_frames = frames
            return self.latest

    async def survey(self) -> None:
        """Prepares the page in full, and for its next change."""
        scene = (await self.prepared()).scene
        await asyncio.to_thread(scene.complete)

    async def keep_prepared(self, on_prepared: Callable[[], Awaitable[None]]) -> None:
        while await self._changed.wait():
            await self._rest(_LULL_SECONDS)
            await self.quiet.wait()
            self._changed.clear()
            self._moved_on.clear()
            began = time.perf_counter()
            await self.survey()
            await on_prepared()
            await self._rest((time.perf_counter() - began) * _REST_PER_PREPARATION)

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._moved_on.wait(), seconds)

    async def catch_up(self) -> None:
        prepared = await self.look("now")
        # On a huge page the survey would hold up the command that is being spoken.
        if len(prepared.scene.page.controls) <= _MOST_SURVEYED_IN_HASTE:
            await self.survey()

    async def look(self, when: Literal["noticed", "now", "settled"]) -> Prepared:
        failure = await self._ask(Look(request=next(self._numbers), when=when))
        if when == "settled":
            self.unsettled = failure == "unresponsive"
        return await self.prepared()

    async def act(self, step: Step, document: str) -> Failure | None:
        expires = self._their_time + _ACT_SECONDS * 1000
        return await self._ask(Act(request=next(self._numbers), document=document, step=step, expires=expires))

    def abandon(self) -> None:
        """No answer will come to what has been asked."""
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_result("unresponsive")

    async def play(self, kind: Literal["speech", "cue"], wav: str, echoes: bool) -> None:
        """Waits for speech to end."""
        play = Play(request=next(self._numbers), kind=kind, sound=wav, echoes=echoes)
        await (self._ask(play) if wav and kind == "speech" else self.send(play))

    async def _ask(self, request: Look | Act | Play) -> Failure | None:
        answer = self._waiting[request.request] = asyncio.Future[Failure | None]()
        try:
            await self.send(request)
            return await asyncio.wait_for(answer, _ANSWER_SECONDS)
        except TimeoutError:
            return "unresponsive"
        finally:
            del self._waiting[request.request]
