"""How often "stop" is heard over Sayward's reading when nothing cancels the echo. All speech is synthetic.

The real session and listener run in a simulated room on a simulated clock, so a busy machine changes nothing.
"""

import asyncio
import base64
import io
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import median
from typing import Any
from unittest.mock import patch

import numpy as np
import soundfile
import typer

from benchmarks.table import print_header, print_row
from benchmarks.voices import VOICES, speak
from sayward.engine import Engine, Outcome, Utterance
from sayward.live import screen_reader
from sayward.live.link import Link
from sayward.live.listener import Listener
from sayward.live.session import Session
from sayward.models.store import prepared_model
from sayward.page.html import parse_html
from sayward.protocol import Act, Done, Look, Outgoing, Play, Show, Snapshot
from sayward.speech.audio import RATE, Floats
from sayward.speech.vad import FRAME, FRAME_SECONDS
from sayward.speech.whisper_engine import WhisperRecogniser

LINES = (
    "Close tab.",
    "Go back.",
    "Click submit.",
    "Type hello there.",
    "Scroll down.",
    "The shop is at the top of the hill, and keeps a large stock of maps.",
    "Trains run every hour, except on Sundays, when a bus takes their place.",
    "Step out of the station and turn left.",
    "Nobody knows who built the first bridge over the river.",
    "The bus will stop outside the museum.",
)
# As in the extension.
_DUCKED = 0.2
_RECOGNITION_SECONDS = 0.3
_PATIENCE_SECONDS = 3


@dataclass
class Room:
    """Stands in for the extension, the loudspeakers and the microphone."""

    walls: Floats
    random: np.random.Generator
    now: float = 0.0
    volume: float = 1.0
    playing: Play | None = None
    unplayed: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    # What has yet to reach the microphone.
    air: Floats = field(default_factory=lambda: np.zeros(4 * RATE, np.float32))

    def connect(self, engine: Engine) -> Link:
        self._link = Link(self._obey, engine)
        return self._link

    async def _obey(self, message: Outgoing) -> None:
        match message:
            case Look() | Act():
                self._link.receive(Done(request=message.request))
            case Show():
                self.volume = _DUCKED if message.state == "hearing" else 1.0
            case Play(kind="speech", sound=""):
                self.unplayed = self.unplayed[:0]
            case Play(kind="speech"):
                samples, _ = soundfile.read(io.BytesIO(base64.b64decode(message.sound)), dtype="float32")
                self.playing, self.unplayed = message, np.pad(samples, (int(self.random.integers(RATE // 10)), 0))

    def say(self, samples: Floats) -> None:
        self.air[: len(samples)] += samples

    def next_frame(self) -> bytes:
        self.now += FRAME_SECONDS
        sound, self.unplayed = self.unplayed[:FRAME], self.unplayed[FRAME:]
        if len(sound):
            # Small loudspeakers distort.
            self.say(np.convolve(np.tanh(2 * self.volume * sound) / 2, self.walls))
        elif self.playing:
            self._link.receive(Done(request=self.playing.request))
            self.playing = None
        frame, self.air = self.air[:FRAME], np.pad(self.air[FRAME:], (0, FRAME))
        noisy = np.clip(frame + self.random.standard_normal(FRAME) / 2000, -1, 1)
        return bytes((noisy * 32767).astype("<i2").tobytes())


def furnished(random: np.random.Generator, loudness: float) -> Room:
    length = int(RATE * random.uniform(0.2, 0.5))
    tail = random.standard_normal(length) * np.exp(-7 * np.arange(length) / length)
    walls = np.r_[np.zeros(int(RATE * random.uniform(0.05, 0.3))), 1, tail / np.linalg.norm(tail) * random.random()]
    return Room((walls / np.linalg.norm(walls) * loudness).astype(np.float32), random)


@dataclass
class Trial:
    # From the end of "stop", or from the start if nobody spoke. None if the reading went on.
    stopped_after: float | None = None
    # What was passed on to be obeyed.
    obeyed: list[str] = field(default_factory=list)
    recognised_seconds: float = 0.0

    @property
    def own_words(self) -> list[str]:
        return [words for words in self.obeyed if words.lower().strip(".!") != "stop"]


def _at_once(_: object, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
    done: Future[Any] = Future()
    done.set_result(work(*arguments))
    return done


def read_aloud(engine: Engine, room: Room, lines: list[str], stop: Floats | None, seconds: float) -> Trial:
    """Has the lines read, and says `stop` after that many seconds."""
    with (
        patch("time.monotonic", lambda: room.now),
        patch.object(ThreadPoolExecutor, "submit", _at_once),
        patch.object(screen_reader, "is_running", lambda: False),
    ):
        return asyncio.run(_read_aloud(engine, room, lines, stop, seconds))


async def _read_aloud(engine: Engine, room: Room, lines: list[str], stop: Floats | None, seconds: float) -> Trial:
    trial = Trial()

    class Watched(Session):
        async def consider(self, utterance: Utterance, look: bool) -> Outcome:
            outcome = await super().consider(utterance, look)
            if isinstance(utterance, np.ndarray):
                trial.recognised_seconds += len(utterance) / RATE
                await asyncio.sleep(_RECOGNITION_SECONDS)
            return outcome

        async def respond(self, utterance: Utterance, spoken_at: float | None = None) -> Outcome:
            outcome = await super().respond(utterance, spoken_at)
            trial.obeyed += [outcome.heard.text] * (spoken_at is not None)
            return outcome

    session = Watched(room.connect(engine), engine)
    await session.presenter.set_microphone("on", ())
    await session.announcer.hush()
    tree = parse_html("".join(f"<p>{line}" for line in lines))
    session.link.receive(Snapshot(document=tree.document, nodes=list(tree.nodes.values()), view=tree.view))
    await session.respond("read page")
    async with asyncio.TaskGroup() as tasks:
        others = asyncio.all_tasks()
        listener = Listener(session, tasks)

        async def listen(seconds: float, since: float) -> None:
            for _ in range(round(seconds / FRAME_SECONDS)):
                listener.hear(room.next_frame())
                for _ in range(30):
                    await asyncio.sleep(0)
                if trial.stopped_after is None and (trial.obeyed or not session.announcer.is_speaking):
                    trial.stopped_after = room.now - since

        await listen(seconds, 0)
        if stop is not None:
            room.say(stop)
            await listen(len(stop) / RATE + _PATIENCE_SECONDS, room.now + len(stop) / RATE)
        session.close()
        for task in asyncio.all_tasks() - others:
            task.cancel()
    return trial


def main(tries: int = 24, seed: int = 0, mistakes: bool = False) -> None:
    """The echo's level is against the person's, before Sayward turns its voice down."""
    engine = Engine(lambda: WhisperRecogniser(prepared_model(), threads=1))
    stops = [speak("Stop", voice) * 0.25 for voice in VOICES]
    print_header("Echo", "Stops heard", "Median wait", "Own words obeyed", "Stopped unasked", "Sound recognised")
    for decibels in (0, 10, 20):
        random, trials = np.random.default_rng([seed, decibels]), []
        for number in range(tries):
            lines, seconds = random.permutation(LINES).tolist(), random.uniform(0.5, 6)
            room = furnished(np.random.default_rng([seed, decibels, number]), 0.25 * 10 ** (decibels / 20))
            trials.append(read_aloud(engine, room, lines, stops[number % len(stops)], seconds))
            if mistakes and (trials[-1].stopped_after is None or trials[-1].own_words):
                print(number, f"{seconds:.1f}", trials[-1], lines[:3])
        waits = [trial.stopped_after for trial in trials if trial.stopped_after is not None]
        heard = [wait for wait in waits if wait > -0.5]
        print_row(
            f"{decibels:+} dB",
            f"{len(heard)} of {tries}",
            f"{median(heard):.1f} s" if heard else "",
            sum(len(trial.own_words) for trial in trials),
            len(waits) - len(heard),
            f"{sum(trial.recognised_seconds for trial in trials):.0f} s",
        )


if __name__ == "__main__":
    typer.run(main)
