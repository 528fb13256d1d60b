"""Turns the microphone's stream into utterances for a session."""

import asyncio
import time
from dataclasses import replace

from sayward.engine import Outcome
from sayward.live.session import Session
from sayward.live.timekeeping import Timekeeper
from sayward.speech.audio import RATE, Floats, from_pcm
from sayward.speech.endpoint import Endpointer
from sayward.speech.expectation import Heard

# While Sayward hears itself, this much of the latest sound is searched for a "stop".
_STOP_SECONDS = 2


class Listener:
    def __init__(self, session: Session, tasks: asyncio.TaskGroup) -> None:
        self._session, self._tasks = session, tasks
        self._endpointer = Endpointer()
        # Recognition of the utterance up to its latest pause.
        self._attempt: asyncio.Task[Outcome] | None = None
        self._preview: asyncio.Task[None] | None = None
        # Each with the time that it ended.
        self._finished: asyncio.Queue[tuple[asyncio.Task[Outcome], float]] = asyncio.Queue()
        self._timekeeper, self._is_late = Timekeeper(), False
        tasks.create_task(self._pass_on())

    def start_afresh(self) -> None:
        """Half an utterance from before a break must not be joined to what follows it."""
        self._timekeeper = Timekeeper()
        self._forget()

    def _forget(self) -> None:
        self._endpointer, self._attempt = Endpointer(), None
        while not self._finished.empty():
            self._finished.get_nowait()
        self._tasks.create_task(self._session.presenter.set_hearing(False))

    def keep_time(self, sent_ms: float) -> None:
        timing = self._timekeeper.note(sent_ms / 1000, time.time())
        if timing != "fresh" and not self._is_late:
            self._forget()
            self._tasks.create_task(self._session.recover("sleep"))
        self._is_late = timing == "late"

    def hear(self, pcm: bytes) -> None:
        if self._is_late:
            return
        samples = from_pcm(pcm)
        self._session.level = max(float(abs(samples).max(initial=0)) ** 0.5, self._session.level * 0.9)
        self._endpointer.usual_seconds = self._session.settings.pause_seconds
        for event in self._endpointer.feed(samples):
            if event.kind == "began":
                self._tasks.create_task(self._session.presenter.set_hearing(True))
                # The page is read and prepared while the person is still speaking.
                self._tasks.create_task(self._session.link.catch_up())
            elif event.kind == "speaking":
                if event.samples is not None and (self._preview is None or self._preview.done()):
                    self._preview = self._tasks.create_task(self._listen_in(event.samples, time.monotonic()))
            elif event.samples is not None:
                self._attempt = self._tasks.create_task(self._recognise(event.samples, time.monotonic()))
            elif self._attempt:
                if event.kind == "ended":
                    self._finished.put_nowait((self._attempt, time.time()))
                    self._tasks.create_task(self._session.presenter.set_hearing(False))
                else:
                    self._attempt.cancel()
                self._attempt = None

    async def _recognise(self, samples: Floats, ended: float) -> Outcome:
        played = self._session.announcer.played
        overlap = played.overlap(samples, ended)
        if overlap and overlap.is_audible and 0 < overlap.length < len(samples):
            # The person began as soon as Sayward had finished.
            samples, overlap = samples[overlap.length :], None
        outcome = await self._session.consider(samples, look=False)
        wait = outcome.decision.wait
        if overlap and overlap.length == len(samples) and overlap.explains(outcome.heard.text):
            played.is_audible = True
            outcome, wait = _as_if("stop" if overlap.adds_stop(outcome.heard.text) else "", outcome), "short"
        elif overlap and overlap.likeness is not None and played.is_audible and not outcome.heard.text:
            # The echo canceller leaves little of a short word, so any voice that gets past it ends the reading.
            outcome, wait = _as_if("stop" * self._session.dialogue.reading.is_under_way, outcome), "short"
        if self._attempt is asyncio.current_task():
            self._endpointer.wait = wait
        return outcome

    async def _listen_in(self, samples: Floats, ended: float) -> None:
        """An echo makes one long utterance, whose end a "stop" cannot wait for."""
        latest = samples[-_STOP_SECONDS * RATE :]
        overlap = self._session.announcer.played.overlap(latest, ended)
        if overlap is None:
            await self._session.preview(samples)
        elif self._session.announcer.is_speaking:
            heard = (await self._session.consider(latest, look=False)).heard
            if overlap.adds_stop(heard.text):
                await self._session.announcer.hush()

    async def _pass_on(self) -> None:
        """In the order spoken, however long each took to recognise."""
        while finished := await self._finished.get():
            attempt, spoken_at = finished
            heard = (await attempt).heard
            if heard.text:
                self._tasks.create_task(self._session.respond(heard, spoken_at))


def _as_if(words: str, outcome: Outcome) -> Outcome:
    return replace(outcome, situation=replace(outcome.situation, heard=Heard(words)))
