"""What a person is shown and told, and the state of the conversation that it follows."""

import asyncio
import logging
import time
from dataclasses import replace
from functools import partial
from typing import Any

from sayward.commands.announcing import announcement, left_unsaid, spoken_reply
from sayward.commands.conversing import ASLEEP
from sayward.commands.decision import Dialogue, Situation
from sayward.commands.dictating import mode_note
from sayward.commands.reading_state import ReadingState
from sayward.commands.review import late_news
from sayward.engine import Engine, Outcome, Prepared
from sayward.live.announcer import Announcer
from sayward.live.failures import log_failure
from sayward.live.link import Link
from sayward.phrasing import brief, sentences
from sayward.protocol import Show, Tone
from sayward.reading.spot import Spot
from sayward.scene import Scene
from sayward.settings import Settings

MICROPHONE_PROBLEMS = {
    "missing": "No microphone was found: plug one in, and Sayward will start listening.",
    "denied": "The browser blocks the microphone: allow it on the page that has opened. "
    "Alt+Shift+A, or Command+Option+Shift+A on a Mac, moves to the browser's question.",
    "busy": "The microphone cannot be opened: close other programs that use it, or allow the browser "
    "to use it in the system's privacy settings.",
}
READY = "Sayward is listening. Say “what can I say”, or “read page”."
BACK = "Sayward lost its connection, and is back."
# A page's answer to an action may come this long after it, and is looked for this often.
_LATE_SECONDS, _LOOK_AGAIN_SECONDS = 5, 0.2
# Someone who dictates will often go on after a breath.
_BETWEEN_PHRASES_SECONDS = 1.0
# Talk in the room must not draw a spoken complaint for every sentence.
_COMPLAINT_SECONDS = 60
# After this long without a page to pass the greeting on, Sayward's own voice says it.
_FIRST_PAGE_SECONDS = 3

log = logging.getLogger(__name__)


class Presenter:
    def __init__(self, link: Link, engine: Engine, asleep: bool, returning: bool) -> None:
        self.link, self._engine = link, engine
        self.announcer = Announcer(link, engine.settings, engine.is_shared)
        self.dialogue = Dialogue(asleep=asleep or self.settings.listening != "always")
        self.shown = Show()
        self.microphones: tuple[str, ...] = ()
        self._microphone_on = False
        self._news = BACK * returning
        self._greetings: asyncio.Queue[tuple[str, Tone]] = asyncio.Queue()
        self._said = asyncio.Event()
        self._complained_at = float("-inf")
        # The page as the last action left it, while more may come of that action.
        self._acted: Scene | None = None
        self._has_acted = asyncio.Event()

    @property
    def settings(self) -> Settings:
        return self._engine.settings.value

    @property
    def hearing(self) -> bool:
        return not self.link.quiet.is_set()

    def situation(self, prepared: Prepared, busy: bool = False) -> Situation:
        return Situation(
            prepared.scene,
            self.dialogue.on(prepared.scene.page.tree.document),
            alert=self.link.alert,
            restricted=self.link.restricted,
            refusal=self.link.refusal,
            busy=busy,
            browser=self.link.places,
            settings=self.settings,
            screen_reader=self.announcer.has_screen_reader,
            speaking=self.announcer.is_speaking,
            on_shared_server=self._engine.is_shared,
        )

    async def make_way(self) -> None:
        """A new command makes old news stale."""
        self._acted = None
        await self.announcer.hush()

    async def present(self, outcome: Outcome) -> None:
        decision = outcome.decision
        if not (decision.ignored and self.announcer.is_speaking):
            reply = decision.reply or brief(announcement(decision), 300)
            heard, follow = shown_words(outcome), bool(decision.passages or decision.reading)
            await self.show(heard=heard, reply=reply, tone=decision.tone, tips=decision.tips, follow=follow)
            self._said.set()
            await self._announce(outcome)

    async def toggle(self) -> None:
        self.dialogue = replace(self.dialogue.without_proposal(), asleep=not self.dialogue.asleep)
        await self.show(heard="", reply=ASLEEP if self.dialogue.asleep else "", tone="plain", tips=())
        await self.announcer.hush()
        await self.announcer.cue("asleep" if self.dialogue.asleep else "listening")

    async def _announce(self, outcome: Outcome) -> None:
        decision, was_asleep = outcome.decision, outcome.situation.dialogue.asleep
        if was_asleep != self.dialogue.asleep:
            await self.announcer.cue("listening" if was_asleep else "asleep")
        elif decision.tone == "done" or decision.tone == "problem":
            await self.announcer.cue(decision.tone)
        if decision.ignored:
            if was_asleep or time.monotonic() < self._complained_at + _COMPLAINT_SECONDS:
                return
            self._complained_at = time.monotonic()
        else:
            self.dialogue = self.dialogue.having_said(spoken_reply(decision))
        words, scene = spoken_reply(decision), self.link.latest.scene
        if decision.steps and self.announcer.has_screen_reader:
            self.announcer.expect_from_screen_reader(words)
            words = left_unsaid(decision, outcome.situation.scene, scene)
        elif decision.steps:
            self._acted = scene
            self._has_acted.set()
        await self.announcer.say(
            [words, *(passage.text for passage in decision.passages)],
            partial(self._on_reading, outcome) if decision.passages else None,
            interrupt=not decision.steps,
            asked_for=bool(decision.passages or decision.reading or decision.settings),
            lull=_BETWEEN_PHRASES_SECONDS * any(step.insert for step in decision.steps),
        )

    async def _on_reading(self, outcome: Outcome, line: int) -> None:
        """Line 0 is the reply, and the passages follow it."""
        passages, scene = outcome.decision.passages, outcome.situation.scene
        if self.link.document != scene.page.tree.document:
            await self.announcer.hush()
        elif line > len(passages):
            self.dialogue = replace(self.dialogue, reading=replace(self.dialogue.reading, unread=()))
            self._said.set()
        elif line:
            passage = passages[line - 1]
            state = ReadingState(Spot.of(passage, scene.document), scene.page.view.focus, passages[line - 1 :], True)
            self.dialogue = replace(self.dialogue, reading=state, last_reply=passage.text)
            await self.show(reply=passage.text, follow=True)

    async def tell_of_late_changes(self) -> None:
        """Such as the dialog or message that comes once a server has answered. A screen reader needs no help."""
        while await self._has_acted.wait():
            self._has_acted.clear()
            deadline = time.monotonic() + _LATE_SECONDS
            while (earlier := self._acted) and time.monotonic() < deadline and not self._has_acted.is_set():
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
                if self._acted is not earlier or self.dialogue.asleep:
                    continue
                scene = (await self.link.prepared()).scene
                news = await asyncio.to_thread(_late_news, earlier, scene) if scene is not earlier else ""
                if self._acted is earlier and not self.dialogue.asleep:
                    self._acted = scene
                    if news:
                        await self.tell(news, "plain", interrupt=False)

    async def tell(self, words: str, tone: Tone, interrupt: bool = True) -> None:
        """News that answers no command."""
        self.dialogue = self.dialogue.having_said(words)
        await self.show(heard="", reply=words, tone=tone, tips=())
        await self.announcer.say([words], interrupt=interrupt)
        self._said.set()

    async def set_hearing(self, hearing: bool) -> None:
        (self.link.quiet.clear if hearing else self.link.quiet.set)()
        await self.show()

    async def set_microphone(self, state: str, devices: tuple[str, ...]) -> None:
        self.microphones = devices
        self._microphone_on, self.announcer.audible = state == "on", True
        self.announcer.played.is_audible = False
        if trouble := MICROPHONE_PROBLEMS.get(state):
            log.warning(trouble)
            await self._greet(trouble, "problem")
        else:
            await self.announcer.cue("listening")
            news, self._news = self._news, ""
            state = ASLEEP if self.dialogue.asleep else "" if news else READY
            await self._greet(sentences(news, *self._engine.take_notices(), state), "plain")

    async def _greet(self, words: str, tone: Tone) -> None:
        if self.announcer.has_screen_reader:
            self._greetings.put_nowait((words, tone))
        else:
            await self.tell(words, tone)

    async def greet_once_loaded(self) -> None:
        """A screen reader is spoken to through the page, and the first one is opened as the microphone starts."""
        while greeting := await self._greetings.get():
            deadline = time.monotonic() + _FIRST_PAGE_SECONDS
            while not self.link.document and time.monotonic() < deadline:
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
            await self.link.look("settled")
            await self.tell(*greeting, interrupt=False)

    async def keep_highlight(self) -> None:
        """The page may have redrawn what is being read."""
        if self.shown.reading is not None and self.shown.reading not in self.link.latest.scene.page.tree.nodes:
            await self.show()

    async def clear_old_replies(self) -> None:
        while await self._said.wait():
            self._said.clear()
            try:
                async with asyncio.timeout(self.settings.reply_seconds):
                    await self._said.wait()
            except TimeoutError:
                still_needed = self.shown.tone == "question" or self.dialogue.is_waiting or self.dialogue.asleep
                still_needed = still_needed or bool(self.shown.tips or self.dialogue.form.asking)
                if self._microphone_on and not (still_needed or self.announcer.is_speaking):
                    await self.show(heard="", reply="")

    async def show(self, **changes: Any) -> None:
        dialogue = self.dialogue.on(self.link.document)
        listening = "hearing" if self.hearing else "listening"
        spot = dialogue.reading.is_latest and dialogue.reading.spot
        spot = spot and spot.on(self.link.latest.scene.document)
        changes.setdefault("follow", False)
        changes |= {
            "reading": spot.node.id if spot and spot.node else None,
            "state": "asleep" if self.dialogue.asleep else listening if self._microphone_on else "off",
            "numbers": tuple(mention.node for mention in dialogue.numbered),
            "note": "" if self.dialogue.asleep else mode_note(self.situation(self.link.latest)),
            "size": self.settings.caption_size,
            "corner": self.settings.caption_corner,
            "microphone": self.settings.microphone,
            "grid": dialogue.grid.cells[-1] if dialogue.grid else None,
            "scrolling": dialogue.scrolling,
            "marked": dialogue.about.node if dialogue.about else None,
        }
        changes |= {} if self.settings.show_words else {"heard": ""}
        self.shown = self.shown.model_copy(update=changes)
        await self.link.send(self.shown)


def _late_news(earlier: Scene, later: Scene) -> str:
    try:
        return late_news(earlier, later)
    except Exception as error:
        log_failure("a change to the page", error)
        return ""


def shown_words(outcome: Outcome) -> str:
    return "" if outcome.decision.secret else brief(outcome.heard.text, 160)
