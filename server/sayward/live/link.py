"""The server's end of one extension: its copy of the active page, and requests with their answers."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Literal

from sayward.engine import Engine, Prepared
from sayward.page.tree import EMPTY_TREE, Tree
from sayward.protocol import Act, Changes, Dialog, Done, Failure, Look, Outgoing, Restricted, Snapshot, Step

# Longer than the extension waits for a page to load and then to answer.
_ANSWER_SECONDS = 25
# Resting this many times as long as preparing takes keeps a restless page cheap.
_REST_PER_PREPARATION = 50


class Link:
    def __init__(self, send: Callable[[Outgoing], Awaitable[None]], engine: Engine) -> None:
        self.send = send
        self._prepare = engine.prepare
        self.tree = EMPTY_TREE
        self.restricted = False
        self.alert: str | None = None
        # Whether the page was still busy when the last wait for it to settle ran out.
        self.unsettled = False
        self._numbers = count()
        self._waiting: dict[int, asyncio.Future[Failure | None]] = {}
        self._prepared = engine.prepare(EMPTY_TREE)
        self._preparing = asyncio.Lock()
        self._changed = asyncio.Event()
        # A new document cuts the rest short.
        self._moved_on = asyncio.Event()

    def receive(self, message: Snapshot | Changes | Restricted | Dialog | Done) -> None:
        match message:
            case Snapshot():
                self.tree = Tree(message.document, {node.id: node for node in message.nodes}, message.view)
                self.restricted = False
                self._moved_on.set()
            case Changes() if message.document == self.tree.document:
                self.tree = self.tree.updated(message.nodes, message.removed, message.view)
            case Restricted():
                self.tree, self.restricted = EMPTY_TREE, True
            case Dialog():
                self.alert = message.message
            case Done() if (answer := self._waiting.get(message.request)) and not answer.done():
                answer.set_result(message.failure)
        if self.tree is not self._prepared.scene.page.tree:
            self._changed.set()

    async def prepared(self) -> Prepared:
        async with self._preparing:
            if self._prepared.scene.page.tree is not self.tree:
                self._prepared = await asyncio.to_thread(self._prepare, self.tree)
            return self._prepared

    async def survey(self) -> None:
        """Prepares the page in full: its names first, and then what its controls mean."""
        await asyncio.to_thread((await self.prepared()).scene.grounder.survey)

    async def keep_prepared(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            self._moved_on.clear()
            began = time.perf_counter()
            await self.survey()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._moved_on.wait(), (time.perf_counter() - began) * _REST_PER_PREPARATION)

    async def catch_up(self) -> None:
        await self.look("now")
        await self.survey()

    async def look(self, when: Literal["noticed", "now", "settled"]) -> Prepared:
        failure = await self._ask(Look(request=next(self._numbers), when=when))
        if when == "settled":
            self.unsettled = failure == "unresponsive"
        return await self.prepared()

    async def act(self, step: Step, document: str) -> Failure | None:
        return await self._ask(Act(request=next(self._numbers), document=document, step=step))

    async def _ask(self, request: Look | Act) -> Failure | None:
        answer = self._waiting[request.request] = asyncio.Future[Failure | None]()
        try:
            await self.send(request)
            return await asyncio.wait_for(answer, _ANSWER_SECONDS)
        except TimeoutError:
            return "unresponsive"
        finally:
            del self._waiting[request.request]
