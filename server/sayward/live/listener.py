"""Turns the microphone's stream into utterances for a session."""

import asyncio
import time
from dataclasses import dataclass

import numpy as np

from sayward.live.session import Session
from sayward.live.timekeeping import SoundClock, Timekeeper
from sayward.speech.audio import RATE, Floats, from_pcm
from sayward.speech.endpoint import Endpointer, Wait
from sayward.speech.expectation import Heard
from sayward.speech.subtraction import other_voice

# While Sayward hears itself, this much of the latest sound is searched for a "stop".
_STOP_SECONDS = 3
# Less of an utterance is mostly its lead-in, and one voice's first sound is much like another's.
_TELLING_SECONDS = 0.9
# An echo canceller lets through scraps as long as this.
_SCRAP_SECONDS = 0.25
# Unless it does, an utterance that goes on is listened to at only one in this many chances.
_CHANCES_A_PREVIEW = 3


@dataclass
class _Utterance:
    """What is known of one so far."""

    chances: int = 0
    voiced_seconds: float = 0.0
    has_echo: bool = False
    # A "stop" in it has been obeyed, and the rest is echo.
    is_spent: bool = False


class Listener:
    def __init__(self, session: Session, tasks: asyncio.TaskGroup) -> None:
        self._session, self._tasks = session, tasks
        self._endpointer, self._utterance = Endpointer(), _Utterance()
        # Recognition of the utterance up to its latest pause.
        self._attempt: asyncio.Task[Heard] | None = None
        self._preview: asyncio.Task[None] | None = None
        # Searches for a "stop" take turns, and each takes up where the last one ended.
        self._searching, self._searched_until = asyncio.Lock(), 0.0
        self._offered_until = 0.0
        # Each with the time that it ended.
        self._finished: asyncio.Queue[tuple[asyncio.Task[Heard], float]] = asyncio.Queue()
        self._timekeeper, self._clock, self._is_late = Timekeeper(), SoundClock(), False
        tasks.create_task(self._pass_on())

    def start_afresh(self) -> None:
        """Half an utterance from before a break must not be joined to what follows it."""
        self._timekeeper = Timekeeper()
        self._forget()

    def _forget(self) -> None:
        self._endpointer, self._attempt, self._clock = Endpointer(), None, SoundClock()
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
        now = self._clock.note(len(samples) / RATE, time.monotonic())
        self._session.level = max(float(abs(samples).max(initial=0)) ** 0.5, self._session.level * 0.9)
        self._endpointer.usual_seconds = self._session.settings.pause_seconds
        for event in self._endpointer.feed(samples):
            if event.kind == "began":
                self._utterance = _Utterance()
                self._tasks.create_task(self._session.presenter.set_hearing(True))
                # The page is read and prepared while the person is still speaking.
                self._tasks.create_task(self._session.link.catch_up())
            elif event.samples is not None:
                self._offered_until = now
                if event.kind == "paused":
                    self._utterance.voiced_seconds = event.voiced_seconds
                    self._attempt = self._tasks.create_task(self._recognise(self._utterance, event.samples, now))
                else:
                    self._tasks.create_task(self._listen_in(self._utterance, event.samples, now))
            elif self._attempt:
                if event.kind == "ended":
                    self._finished.put_nowait((self._attempt, time.time()))
                    self._tasks.create_task(self._session.presenter.set_hearing(False))
                else:
                    self._attempt.cancel()
                self._attempt = None

    async def _recognise(self, utterance: _Utterance, samples: Floats, ended: float) -> Heard:
        heard, wait = await self._words_in(utterance, samples, ended)
        if self._attempt is asyncio.current_task():
            self._endpointer.wait = wait
        return heard

    async def _words_in(self, utterance: _Utterance, samples: Floats, ended: float) -> tuple[Heard, Wait]:
        played = self._session.announcer.played
        overlap = played.overlap(samples, ended)
        if overlap and overlap.likeness is not None:
            utterance.has_echo |= overlap.is_audible
            if is_all_echo := utterance.has_echo and overlap.length == len(samples):
                # The echo will often go on and cancel this attempt.
                await asyncio.shield(self._tasks.create_task(self._search_for_stop(utterance, samples, ended)))
            if utterance.is_spent or is_all_echo:
                return Heard(""), "short"
        if overlap and (overlap.is_audible or utterance.has_echo) and 0 < overlap.length < len(samples):
            # The person began as soon as Sayward had finished.
            samples, overlap = samples[overlap.length :], None
        outcome = await self._session.consider(samples, look=False)
        is_scrap = played.is_audible and utterance.voiced_seconds < _SCRAP_SECONDS
        if overlap and overlap.length == len(samples) and (is_scrap or overlap.explains(outcome.heard.text)):
            played.is_audible = True
            return Heard("stop" * overlap.adds_stop(outcome.heard.text)), "short"
        if overlap and overlap.likeness is not None and played.is_audible and not outcome.heard.text:
            # The echo canceller leaves little of a short word, so any voice that gets past it ends the reading.
            return Heard("stop" * self._session.dialogue.reading.is_under_way), "short"
        return outcome.heard, outcome.decision.wait

    async def _listen_in(self, utterance: _Utterance, samples: Floats, ended: float) -> None:
        """An echo makes one long utterance, whose end a "stop" cannot wait for."""
        if len(samples) < _TELLING_SECONDS * RATE:
            return
        overlap = self._session.announcer.played.overlap(samples[-_STOP_SECONDS * RATE :], ended)
        utterance.has_echo |= bool(overlap and overlap.is_audible and overlap.likeness is not None)
        utterance.chances += 1
        is_due = utterance.chances % _CHANCES_A_PREVIEW == 0
        if overlap is None:
            if is_due and (self._preview is None or self._preview.done()):
                self._preview = self._tasks.create_task(self._session.preview(samples))
        elif self._session.announcer.is_speaking and (is_due or utterance.has_echo):
            await self._search_for_stop(utterance, samples, ended)

    async def _search_for_stop(self, utterance: _Utterance, samples: Floats, ended: float) -> None:
        announcer = self._session.announcer
        async with self._searching:
            is_overtaken = utterance is self._utterance and utterance.has_echo and ended < self._offered_until
            if utterance.is_spent or is_overtaken:
                return
            seconds, self._searched_until = max(_STOP_SECONDS, ended - self._searched_until + 1), ended
            voice = samples[-int(seconds * RATE) :]
            if sounds := announcer.played.sounds(len(voice), ended):
                whole = await asyncio.to_thread(other_voice, voice, sounds)
                voice = np.trim_zeros(whole, "b")
                voice, ended = np.trim_zeros(voice), ended - (len(whole) - len(voice)) / RATE
            if not len(voice) or not (overlap := announcer.played.overlap(voice, ended)):
                return
            if overlap.adds_stop((await self._session.consider(voice, look=False)).heard.text):
                if utterance.has_echo:
                    utterance.is_spent = True
                    self._tasks.create_task(self._session.respond(Heard("stop"), time.time()))
                else:
                    # The word may be part of another command, which is carried out when it ends.
                    await announcer.hush()

    async def _pass_on(self) -> None:
        """In the order spoken, however long each took to recognise."""
        while finished := await self._finished.get():
            attempt, spoken_at = finished
            if (heard := await attempt).text:
                self._tasks.create_task(self._session.respond(heard, spoken_at))
