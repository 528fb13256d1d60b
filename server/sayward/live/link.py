"""The server's end of one extension: its copy of the active page, and requests with their answers."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Literal

from sayward.engine import Engine, Prepared, complete
from sayward.limits import MOST_ELEMENTS
from sayward.live.failures import log_failure
from sayward.page.frames import joined, shown
from sayward.page.size import PageTooLarge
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
_UNREADABLE = "Sayward could not read this page."
_WAYS_OUT = "Say “go back”, “next tab” or “close tab”."


class Link:
    def __init__(self, send: Callable[[Outgoing], Awaitable[None]], engine: Engine) -> None:
        self.send = send
        self._prepare = engine.prepare
        self._frames = self._prepared_frames = {"": EMPTY_TREE}
        # Why the extension sends no page, and why the one that it sent could not be prepared.
        self._closed: Restricted | None = None
        self._unusable = ""
        self.places = Places()
        self.alert: str | None = None
        # Whether the page was still busy when the last wait for it to settle ran out.
        self.unsettled = False
        self._numbers = count()
        # The extension's clock when it last answered, in milliseconds.
        self._their_time = 0.0
        self._waiting: dict[int, asyncio.Future[Failure | None]] = {}
        self.latest = self._blank = engine.prepare(EMPTY_TREE)
        self._preparing = asyncio.Lock()
        self._changed = asyncio.Event()
        # A new document cuts the rest short.
        self._moved_on = asyncio.Event()
        # Clear while the person speaks.
        self.quiet = asyncio.Event()
        self.quiet.set()

    @property
    def document(self) -> str:
        return "" if self._unusable else self._frames[""].document

    @property
    def restricted(self) -> bool:
        return bool(self._closed or self._unusable)

    @property
    def refusal(self) -> str:
        """Why the page is out of reach, unless it is the browser that keeps Sayward out."""
        excess = self._closed and self._closed.excess
        cause = str(PageTooLarge(excess)) if excess else self._unusable
        return cause and f"{cause} {_WAYS_OUT}"

    def receive(self, message: Report) -> None:
        match message:
            case Snapshot():
                tree = Tree(message.document, {node.id: node for node in message.nodes}, message.view)
                self._frames = (shown(self._frames) if message.frame else {}) | {message.frame: tree}
                if not message.frame:
                    self._closed, self._unusable = None, ""
                    self._moved_on.set()
            case Changes() if (held := self._frames.get(message.frame)) and held.document == message.document:
                self._frames = self._frames | {
                    message.frame: held.updated(message.nodes, message.removed, message.view)
                }
            case Restricted():
                self._frames, self._closed, self._unusable = {"": EMPTY_TREE}, message, ""
            case Places():
                self.places = message
            case Dialog():
                self.alert = message.message
            case Done() if (answer := self._waiting.get(message.request)) and not answer.done():
                self._their_time = message.at
                answer.set_result(message.failure)
        # The extension stops at the limit. This leaves room for a change that comes frame by frame.
        if sum(len(tree.nodes) for tree in self._frames.values()) > 2 * MOST_ELEMENTS:
            self.receive(Restricted(excess="elements"))
        if self._frames is not self._prepared_frames:
            self._changed.set()

    async def prepared(self) -> Prepared:
        async with self._preparing:
            if (frames := self._frames) is not self._prepared_frames:
                self.latest, unusable = await asyncio.to_thread(self._prepare_or_refuse, frames)
                self._prepared_frames = frames
                self._unusable = unusable if frames[""].document == self._frames[""].document else ""
            return self.latest

    def _prepare_or_refuse(self, frames: dict[str, Tree]) -> tuple[Prepared, str]:
        try:
            return self._prepare(joined(frames), self.latest), ""
        except PageTooLarge as error:
            return self._blank, str(error)
        except Exception as error:
            log_failure("a page", error)
            return self._blank, _UNREADABLE

    async def survey(self) -> None:
        """Prepares the page in full, and for its next change."""
        scene = (await self.prepared()).scene
        try:
            await asyncio.to_thread(complete, scene)
        except Exception as error:  # Most commands need no survey, and the others will say that they failed.
            log_failure("a page", error)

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
            async with asyncio.timeout(seconds):
                await self._moved_on.wait()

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
            # Python 3.11's wait_for loses a cancellation that comes with the answer, so speech would outlive "stop".
            async with asyncio.timeout(_ANSWER_SECONDS):
                return await answer
        except TimeoutError:
            return "unresponsive"
        finally:
            del self._waiting[request.request]
