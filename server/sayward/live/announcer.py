"""Says things, through a screen reader or with Sayward's own voice."""

import asyncio
import base64
import io
import logging
import textwrap
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import soundfile
from fastapi import WebSocketDisconnect

from sayward.errors import UserError
from sayward.live import screen_reader
from sayward.live.failures import log_failure
from sayward.live.link import Link
from sayward.protocol import Announce
from sayward.reading.passages import sentences_in
from sayward.settings import Settings
from sayward.speech.audio import RATE, Floats
from sayward.speech.cues import Cue, cue_sound
from sayward.speech.echo import Clip, Played
from sayward.speech.voice import synthesise
from sayward.stored import Stored

# A screen reader does not tell when it has finished, so it is fed at about its usual pace.
_READER_CHARACTERS_A_SECOND, _READER_GAP_SECONDS = 17, 0.3
_LONGEST_BREATH = 200
_LONGEST_COURTESY_SECONDS = 30
# A voice that could not be had is tried again this much later, in case the network is back.
_VOICELESS_SECONDS = 600

OnLine = Callable[[int], Awaitable[None]]

log = logging.getLogger(__name__)


class Announcer:
    def __init__(self, link: Link, settings: Stored[Settings], is_remote: bool = False) -> None:
        self._link, self._settings, self._is_remote = link, settings, is_remote
        # False while the browser is driven by text, and so has no use for sound.
        self.audible = False
        self.played = Played()
        self._saying: asyncio.Task[None] | None = None
        # A thread of its own, so that a stalled download cannot use up those that decide commands.
        self._voice_thread = ThreadPoolExecutor(1)
        self._voiceless_until = float("-inf")

    @property
    def has_screen_reader(self) -> bool:
        output = self._settings.value.output
        return output == "screen_reader" or (output != "voice" and not self._is_remote and screen_reader.is_running())

    @property
    def _has_voice(self) -> bool:
        return time.monotonic() >= self._voiceless_until

    @property
    def is_speaking(self) -> bool:
        return self._saying is not None and not self._saying.done()

    async def cue(self, cue: Cue) -> None:
        if self.audible and self._settings.value.sounds:
            await self._link.play("cue", _as_wav(cue_sound(cue)), self.played.is_audible)

    def expect_from_screen_reader(self, words: str) -> None:
        now = time.monotonic()
        self.played.add(Clip(words, now, now + self._reader_seconds(words)))

    async def say(
        self,
        lines: Sequence[str],
        on_line: OnLine | None = None,
        interrupt: bool = True,
        asked_for: bool = False,
        lull: float = 0.0,
    ) -> None:
        """Returns at once. `on_line` hears of each line as it begins, and then of the end."""
        earlier = self._saying
        if interrupt:
            await self.hush()
        has_reader, link = self.has_screen_reader, self._link
        is_wanted = asked_for or self._settings.value.output != "caption"
        # A page that is closed to extensions, or frozen by its alert, cannot pass words on.
        aloud = self.audible and is_wanted and (not has_reader or link.restricted or link.alert is not None)
        if aloud and self._has_voice:
            self._saying = _while_connected(self._speak(lines, on_line, earlier, lull))
        # With no voice, a page is read in the caption.
        elif has_reader or (aloud and on_line):
            self._saying = _while_connected(self._pass_on(lines, on_line, earlier, interrupt))
        elif lines and lines[0]:
            # A screen reader may be running unseen.
            await link.send(Announce(text=lines[0], interrupt=interrupt))

    async def hush(self) -> None:
        if self._saying and not self._saying.done():
            self._saying.cancel()
            self.played.cut_off(time.monotonic())
            if self.audible:
                await self._link.play("speech", "", self.played.is_audible)
        self._saying = None

    def close(self) -> None:
        if self._saying:
            self._saying.cancel()

    def _sound_of(self, words: str, rate: float) -> Floats | None:
        if self._has_voice:
            try:
                return synthesise(words, rate)
            except UserError as error:
                self._voiceless_until = time.monotonic() + _VOICELESS_SECONDS
                log.warning("%s Until then, replies are only shown.", error)
        return None

    async def _speak(
        self, lines: Sequence[str], on_line: OnLine | None, earlier: asyncio.Task[None] | None, lull: float
    ) -> None:
        await _finished(earlier)
        breaths = [(number, breath) for number, line in enumerate(lines) for breath in _breaths(line)]
        rate = self._settings.value.speech_rate

        def made(at: int) -> asyncio.Future[Floats | None]:
            return asyncio.get_running_loop().run_in_executor(self._voice_thread, self._sound_of, breaths[at][1], rate)

        ahead = [made(0)] if breaths else []
        for at, (number, breath) in enumerate(breaths):
            samples = await ahead.pop()
            if samples is None:
                await self._pass_on(lines, on_line, None, interrupt=True)
                return
            ahead += [made(at + 1)] if breaths[at + 1 : at + 2] else []
            if not at:
                await self._wait_for_a_turn(lull)
            if on_line and (not at or breaths[at - 1][0] != number):
                await on_line(number)
            now = time.monotonic()
            self.played.add(Clip(breath, now, now + len(samples) / RATE, samples))
            await self._link.play("speech", _as_wav(samples), self.played.is_audible)
        if on_line:
            await on_line(len(lines))

    async def _wait_for_a_turn(self, lull: float) -> None:
        """Words spoken over Sayward are easily lost, so it does not begin while the person goes on."""
        await asyncio.sleep(lull)
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_COURTESY_SECONDS if lull else 1):
                await self._link.quiet.wait()

    async def _pass_on(
        self, lines: Sequence[str], on_line: OnLine | None, earlier: asyncio.Task[None] | None, interrupt: bool
    ) -> None:
        await _finished(earlier)
        for number, line in enumerate(lines):
            if on_line:
                await on_line(number)
            if line:
                self.expect_from_screen_reader(line)
                await self._link.send(Announce(text=line, interrupt=interrupt))
                interrupt = False
                await asyncio.sleep(self._reader_seconds(line) * (len(lines) > 1))
        if on_line:
            await on_line(len(lines))

    def _reader_seconds(self, words: str) -> float:
        return (len(words) / _READER_CHARACTERS_A_SECOND + _READER_GAP_SECONDS) / self._settings.value.speech_rate


def _while_connected(saying: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    def note_failure(task: asyncio.Task[None]) -> None:
        if not task.cancelled() and not isinstance(error := task.exception(), WebSocketDisconnect | None):
            log_failure("its own speech", error)

    task = asyncio.create_task(saying)
    task.add_done_callback(note_failure)
    return task


async def _finished(task: asyncio.Task[None] | None) -> None:
    """Being cancelled while waiting cancels the earlier speech too."""
    if task and not task.done() and not task.cancelling():
        await task


def _breaths(line: str) -> list[str]:
    """Short enough that the first sound comes soon."""
    breaths: list[str] = []
    for sentence in sentences_in(line):
        for clause in sentence.replace("; ", ";\n").splitlines():
            breaths += textwrap.wrap(clause, _LONGEST_BREATH)
    return breaths


def _as_wav(samples: Floats) -> str:
    file = io.BytesIO()
    soundfile.write(file, samples, RATE, format="WAV")
    return base64.b64encode(file.getvalue()).decode()
