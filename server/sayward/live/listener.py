"""Turns the microphone's stream into utterances for a session."""

import asyncio

from sayward.engine import Outcome
from sayward.live.session import Session
from sayward.speech.audio import Floats, from_pcm
from sayward.speech.endpoint import Endpointer


class Listener:
    def __init__(self, session: Session, tasks: asyncio.TaskGroup) -> None:
        self._session, self._tasks = session, tasks
        self._endpointer = Endpointer()
        # Recognition of the utterance up to its latest pause.
        self._attempt: asyncio.Task[Outcome] | None = None
        self._preview: asyncio.Task[None] | None = None
        self._finished: asyncio.Queue[asyncio.Task[Outcome]] = asyncio.Queue()
        tasks.create_task(self._pass_on())

    def hear(self, pcm: bytes) -> None:
        samples = from_pcm(pcm)
        self._session.level = max(float(abs(samples).max(initial=0)) ** 0.5, self._session.level * 0.9)
        self._endpointer.usual_seconds = self._session.settings.pause_seconds
        for event in self._endpointer.feed(samples):
            if event.kind == "began":
                self._tasks.create_task(self._session.set_hearing(True))
                # The page is read and prepared while the person is still speaking.
                self._tasks.create_task(self._session.link.catch_up())
            elif event.kind == "speaking":
                if event.samples is not None and (self._preview is None or self._preview.done()):
                    self._preview = self._tasks.create_task(self._session.preview(event.samples))
            elif event.samples is not None:
                self._attempt = self._tasks.create_task(self._recognise(event.samples))
            elif self._attempt:
                if event.kind == "ended":
                    self._finished.put_nowait(self._attempt)
                    self._tasks.create_task(self._session.set_hearing(False))
                else:
                    self._attempt.cancel()
                self._attempt = None

    async def _recognise(self, samples: Floats) -> Outcome:
        outcome = await self._session.consider(samples, look=False)
        if self._attempt is asyncio.current_task():
            self._endpointer.wait = outcome.decision.wait
        return outcome

    async def _pass_on(self) -> None:
        """In the order spoken, however long each took to recognise."""
        while attempt := await self._finished.get():
            heard = (await attempt).heard
            if heard.text:
                self._tasks.create_task(self._session.respond(heard))
