"""One person's conversation: takes utterances in turn, acts on them, and says what happened."""

import asyncio
import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from traceback import format_tb
from typing import Any

from sayward.commands import replies
from sayward.commands.announcing import announcement, left_unsaid, spoken_reply
from sayward.commands.conversing import ASLEEP
from sayward.commands.decision import Decision, Dialogue, Situation, problem
from sayward.commands.dictating import mode_note
from sayward.commands.reading_state import ReadingState
from sayward.commands.review import as_one, follow_up, late_news, review, with_changes
from sayward.engine import Engine, Outcome, Prepared, Utterance
from sayward.errors import UserError
from sayward.live.announcer import Announcer
from sayward.live.link import Link
from sayward.page.page import Page
from sayward.protocol import Failure, Show, Step, Tone
from sayward.reading.spot import Spot
from sayward.scene import Scene
from sayward.settings import Settings
from sayward.speech.audio import Floats

MICROPHONE_PROBLEMS = {
    "missing": "No microphone was found: plug one in, and Sayward will start listening.",
    "denied": "The browser blocks the microphone: allow it on the page that has opened. "
    "Alt+Shift+A, or Command+Option+Shift+A on a Mac, moves to the browser's question.",
    "busy": "The microphone cannot be opened: close other programs that use it, or allow the browser "
    "to use it in the system's privacy settings.",
}
READY = "Sayward is listening. Say “what can I say”, or “read page”."
# Enough for a long instruction or a calendar's pages, and still an end if a page keeps complaining.
_MOST_FOLLOW_UPS = 60
# A page's answer to an action may come this long after it, and is looked for this often.
_LATE_SECONDS, _LOOK_AGAIN_SECONDS = 5, 0.2
# Someone who dictates will often go on after a breath.
_BETWEEN_PHRASES_SECONDS = 1.0
# Talk in the room must not draw a spoken complaint for every sentence.
_COMPLAINT_SECONDS = 60

log = logging.getLogger(__name__)


class Session:
    def __init__(self, link: Link, engine: Engine) -> None:
        self.link = link
        self._engine = engine
        self.announcer = Announcer(link, engine.settings)
        self.dialogue = Dialogue(asleep=self.settings.listening != "always")
        self.microphones: tuple[str, ...] = ()
        # How loud the microphone is, from 0 to 1.
        self.level = 0.0
        self.shown = Show()
        self._microphone_on = self._hearing = False
        self._turn = asyncio.Lock()
        # Counts "stop"s, so that a command can tell whether one came while it waited.
        self._halts = 0
        self._said = asyncio.Event()
        self._complained_at = float("-inf")
        # The page as the last action left it, while more may come of that action.
        self._acted: asyncio.Queue[Scene] = asyncio.Queue()
        self._turns_taken = 0

    @property
    def settings(self) -> Settings:
        return self._engine.settings.value

    async def preview(self, samples: Floats) -> None:
        """Shows the words so far while someone dictates, which is when utterances are long."""
        focused = self.link.latest.scene.page.focused
        if focused and focused.is_multiline and not self.dialogue.asleep:
            outcome = await self.consider(samples, look=False)
            if self._hearing and (words := _shown_words(outcome)):
                await self._show(heard=f"{words.rstrip('.')}…", reply="", tips=())

    async def toggle(self) -> None:
        self.dialogue = replace(self.dialogue, asleep=not self.dialogue.asleep)
        await self._show(heard="", reply=ASLEEP if self.dialogue.asleep else "", tone="plain", tips=())
        await self.announcer.hush()
        await self.announcer.cue("asleep" if self.dialogue.asleep else "listening")

    async def consider(self, utterance: Utterance, look: bool) -> Outcome:
        """Decides, and changes nothing. Only a command whose turn it is looks at the page again."""
        link = self.link
        prepared = await (link.look("noticed") if look else link.prepared())
        situation = self._situation(prepared, busy=self._turn.locked() and not look)
        try:
            return await asyncio.to_thread(self._engine.understand, utterance, situation, prepared.expectation)
        except Exception as error:  # One odd page or phrase must not cut off someone who has only their voice.
            log.error("Sayward failed on an utterance:\n%s%s", "".join(format_tb(error.__traceback__)), type(error))
            return Outcome(problem("Sayward could not work that out. Try other words."), situation, 0.0)

    async def respond(self, utterance: Utterance) -> Outcome:
        """Carries out an utterance once those before it are done. "Stop" does not wait."""
        if self._turn.locked():
            outcome = await self.consider(utterance, look=False)
            utterance = outcome.heard
            if outcome.decision.halts:
                self._halts += 1
                return await self._conclude(outcome)
        halts = self._halts
        async with self._turn:
            outcome = await self.consider(utterance, look=True)
            if halts != self._halts:
                return replace(outcome, decision=Decision("Stopped", "plain"))
            if not outcome.decision.ignored:
                self._turns_taken += 1
                await self.announcer.hush()
            if outcome.decision.steps or outcome.decision.advances or outcome.decision.then:
                self.dialogue = outcome.decision.dialogue or self.dialogue
                await self._show(heard=_shown_words(outcome), reply="", tips=())
                outcome = await self._see_through(outcome)
            return await self._conclude(outcome) if halts == self._halts else outcome

    async def _see_through(self, outcome: Outcome) -> Outcome:
        """Carries out a decision and those that follow from it, and gives them back as one."""
        halts = self._halts
        turns: list[Decision] = []
        pages: list[Page] = []
        situation = outcome.situation
        following: Decision | None = outcome.decision
        while following and len(turns) < _MOST_FOLLOW_UPS and halts == self._halts:
            before, scene = situation.page, situation.scene
            self.dialogue = following.dialogue or self.dialogue
            done, failure = await self._perform(following.steps, before.tree.document)
            situation = self._situation(await self.link.look("settled" if following.steps else "noticed"))
            situation = await self._answered(situation, before, following.patience)
            if done and not failure and following.steps[-1].action in ("click", "hover"):
                await asyncio.to_thread(scene.sites.observe, before, following.steps[-1], situation.page)
            reviewed = review(following, done, failure, before, situation)
            turns.append(await asyncio.to_thread(with_changes, reviewed, scene, situation))
            pages += [before] * len(turns[-1].steps)
            following = await asyncio.to_thread(follow_up, turns[-1], before, situation)
            if following and following.steps and turns[-1].reply:
                await self._show(reply=turns[-1].reply, tone="plain")
        if following and halts == self._halts:
            turns.append(problem(f"Sayward stopped after {_MOST_FOLLOW_UPS} steps, and the rest was not done."))
        whole = as_one(turns)
        if whole.steps and self.link.unsettled:
            whole = replace(whole, reply=replies.sentences(whole.reply, replies.STILL_LOADING))
        return replace(outcome, decision=whole, pages=(*pages, situation.page))

    async def _answered(self, situation: Situation, before: Page, patience: float) -> Situation:
        deadline = time.monotonic() + patience
        while len(situation.page.tree.nodes) == len(before.tree.nodes) and time.monotonic() < deadline:
            situation = self._situation(await self.link.look("settled"))
        return situation

    async def _perform(self, steps: Sequence[Step], document: str) -> tuple[int, Failure | None]:
        halts = self._halts
        for done, step in enumerate(steps):
            if halts != self._halts:
                return done, None
            if (failure := await self.link.act(step, document)) and not step.optional:
                return done, failure
        return len(steps), None

    def _situation(self, prepared: Prepared, busy: bool = False) -> Situation:
        dialogue = self.dialogue.on(prepared.scene.page.tree.document)
        link, announcer = self.link, self.announcer
        situation = Situation(prepared.scene, dialogue, link.alert, link.restricted, busy, link.places)
        return replace(situation, screen_reader=announcer.has_screen_reader, speaking=announcer.is_speaking)

    async def _conclude(self, outcome: Outcome) -> Outcome:
        decision = outcome.decision
        self.dialogue = decision.dialogue or self.dialogue
        # Pushing to talk buys one command, and the answers to any questions about it.
        has_just_woken = outcome.situation.dialogue.asleep
        if (
            self.settings.listening == "push"
            and decision.tone == "done"
            and not (has_just_woken or self.dialogue.is_waiting)
        ):
            self.dialogue = replace(self.dialogue, asleep=True)
        if decision.lesson and not outcome.situation.page.view.incognito:
            self._engine.memory.learn(decision.lesson)
        if decision.forgets_site:
            outcome.situation.scene.sites.forget(outcome.situation.page)
            self._engine.memory.forget(outcome.situation.page)
        if decision.settings:
            self._change_settings(decision)
        if not (decision.ignored and self.announcer.is_speaking):
            reply = decision.reply or replies.brief(announcement(decision), 300)
            heard, follow = _shown_words(outcome), bool(decision.passages or decision.reading)
            await self._show(heard=heard, reply=reply, tone=decision.tone, tips=decision.tips, follow=follow)
            self._said.set()
            await self._announce(outcome)
        return outcome

    def _change_settings(self, decision: Decision) -> None:
        try:
            self._engine.settings.replace(self.settings.model_copy(update=decision.settings))
        except UserError as error:
            log.warning("%s", error)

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
        if decision.steps:
            self._acted.put_nowait(scene)
        if decision.steps and self.announcer.has_screen_reader:
            self.announcer.expect_from_screen_reader(words)
            words = left_unsaid(decision, outcome.situation.scene, scene)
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
            await self._show(reply=passage.text, follow=True)

    async def tell_of_late_changes(self) -> None:
        """Such as the dialog or message that comes once a server has answered."""
        while scene := await self._acted.get():
            turn, deadline = self._turns_taken, time.monotonic() + _LATE_SECONDS
            while time.monotonic() < deadline and self._acted.empty():
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
                if turn != self._turns_taken or self.dialogue.asleep:
                    break
                earlier, scene = scene, (await self.link.prepared()).scene
                news = await asyncio.to_thread(late_news, earlier, scene) if scene is not earlier else ""
                if news and turn == self._turns_taken and not self.announcer.has_screen_reader:
                    await self.tell(news, "plain", interrupt=False)

    async def tell(self, words: str, tone: Tone, interrupt: bool = True) -> None:
        """News that answers no command."""
        self.dialogue = self.dialogue.having_said(words)
        await self._show(heard="", reply=words, tone=tone, tips=())
        await self.announcer.say([words], interrupt=interrupt)
        self._said.set()

    async def set_hearing(self, hearing: bool) -> None:
        self._hearing = hearing
        (self.link.quiet.clear if hearing else self.link.quiet.set)()
        await self._show()

    async def set_microphone(self, state: str, devices: tuple[str, ...]) -> None:
        self.microphones = devices
        self._microphone_on, self.announcer.audible = state == "on", True
        self.announcer.played.is_audible = False
        if trouble := MICROPHONE_PROBLEMS.get(state):
            log.warning(trouble)
            await self.tell(trouble, "problem")
        else:
            await self.announcer.cue("listening")
            await self.tell(ASLEEP if self.dialogue.asleep else READY, "plain")

    async def redraw(self) -> None:
        """A new page starts with no overlay."""
        await self._show()

    async def keep_highlight(self) -> None:
        """The page may have redrawn what is being read."""
        if self.shown.reading is not None and self.shown.reading not in self.link.latest.scene.page.tree.nodes:
            await self._show()

    async def clear_old_replies(self) -> None:
        while await self._said.wait():
            self._said.clear()
            try:
                await asyncio.wait_for(self._said.wait(), self.settings.reply_seconds)
            except TimeoutError:
                still_needed = self.shown.tone == "question" or self.dialogue.is_waiting or self.dialogue.asleep
                still_needed = still_needed or bool(self.shown.tips or self.dialogue.form.asking)
                if self._microphone_on and not (still_needed or self.announcer.is_speaking):
                    await self._show(heard="", reply="")

    async def _show(self, **changes: Any) -> None:
        dialogue = self.dialogue.on(self.link.document)
        listening = "hearing" if self._hearing else "listening"
        spot = dialogue.reading.is_latest and dialogue.reading.spot
        spot = spot and spot.on(self.link.latest.scene.document)
        changes.setdefault("follow", False)
        changes |= {
            "reading": spot.node.id if spot and spot.node else None,
            "state": "asleep" if self.dialogue.asleep else listening if self._microphone_on else "off",
            "numbers": tuple(mention.node for mention in dialogue.numbered),
            "note": "" if self.dialogue.asleep else mode_note(self._situation(self.link.latest)),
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


def _shown_words(outcome: Outcome) -> str:
    return "" if outcome.decision.secret else replies.brief(outcome.heard.text, 160)
