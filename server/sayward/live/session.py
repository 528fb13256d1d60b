"""One person's conversation: takes utterances in turn, acts on them, and says what happened."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from traceback import format_tb
from typing import Any

from sayward.commands import replies
from sayward.commands.conversing import ASLEEP
from sayward.commands.decision import Decision, Dialogue, Situation, problem
from sayward.commands.dictating import mode_note
from sayward.commands.review import as_one, follow_up, review
from sayward.engine import Engine, Outcome, Prepared, Utterance
from sayward.live.link import Link
from sayward.page.page import Page
from sayward.protocol import Failure, Show, Step
from sayward.settings import Settings
from sayward.speech.audio import Floats

MICROPHONE_PROBLEMS = {
    "missing": "No microphone was found: plug one in, and Sayward will start listening.",
    "denied": "The browser blocks the microphone: allow it on the extension's options page.",
    "busy": "The microphone cannot be opened: close other programs that use it, or allow the browser "
    "to use it in the system's privacy settings.",
}
# Enough to turn a calendar's pages, and still an end if a page keeps complaining.
_MOST_FOLLOW_UPS = 30

log = logging.getLogger(__name__)


class Session:
    def __init__(self, link: Link, engine: Engine) -> None:
        self.link = link
        self._engine = engine
        self._dialogue = Dialogue(asleep=self.settings.listening != "always")
        self.microphones: tuple[str, ...] = ()
        # How loud the microphone is, from 0 to 1.
        self.level = 0.0
        self._shown = Show()
        self._microphone_on = self._hearing = False
        self._turn = asyncio.Lock()
        # Counts "stop"s, so that a command can tell whether one came while it waited.
        self._halts = 0
        self._said = asyncio.Event()

    @property
    def settings(self) -> Settings:
        return self._engine.settings.value

    async def preview(self, samples: Floats) -> None:
        """Shows the words so far while someone dictates, which is when utterances are long."""
        focused = self.link.latest.scene.page.focused
        if focused and focused.takes_text and focused.node.tag != "input" and not self._dialogue.asleep:
            outcome = await self.consider(samples, look=False)
            if self._hearing and (words := _shown_words(outcome)):
                await self._show(heard=f"{words.rstrip('.')}…", reply="", tips=())

    async def toggle(self) -> None:
        self._dialogue = replace(self._dialogue, asleep=not self._dialogue.asleep)
        await self._show(heard="", reply=ASLEEP if self._dialogue.asleep else "", tone="plain", tips=())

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
            if outcome.decision.steps or outcome.decision.advances:
                self._dialogue = outcome.decision.dialogue or self._dialogue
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
            before = situation.page
            self._dialogue = following.dialogue or self._dialogue
            done, failure = await self._perform(following.steps, before.tree.document)
            situation = self._situation(await self.link.look("settled" if following.steps else "noticed"))
            turns.append(review(following, done, failure, before, situation))
            pages += [before] * len(turns[-1].steps)
            following = follow_up(turns[-1], before, situation)
        whole = as_one(turns)
        if whole.steps and self.link.unsettled:
            whole = replace(whole, reply=replies.sentences(whole.reply, replies.STILL_LOADING))
        return replace(outcome, decision=whole, pages=(*pages, situation.page))

    async def _perform(self, steps: Sequence[Step], document: str) -> tuple[int, Failure | None]:
        halts = self._halts
        for done, step in enumerate(steps):
            if halts != self._halts:
                return done, None
            if failure := await self.link.act(step, document):
                return done, failure
        return len(steps), None

    def _situation(self, prepared: Prepared, busy: bool = False) -> Situation:
        dialogue = self._dialogue.on(prepared.scene.page.tree.document)
        return Situation(prepared.scene, dialogue, self.link.alert, self.link.restricted, busy, self.link.places)

    async def _conclude(self, outcome: Outcome) -> Outcome:
        decision = outcome.decision
        self._dialogue = decision.dialogue or self._dialogue
        # Pushing to talk buys one command, and the answers to any questions about it.
        has_just_woken = outcome.situation.dialogue.asleep
        if (
            self.settings.listening == "push"
            and decision.tone == "done"
            and not (has_just_woken or self._dialogue.is_waiting)
        ):
            self._dialogue = replace(self._dialogue, asleep=True)
        if decision.lesson:
            self._engine.memory.learn(decision.lesson)
        await self._show(heard=_shown_words(outcome), reply=decision.reply, tone=decision.tone, tips=decision.tips)
        self._said.set()
        return outcome

    async def set_hearing(self, hearing: bool) -> None:
        self._hearing = hearing
        await self._show()

    async def set_microphone(self, state: str, devices: tuple[str, ...]) -> None:
        self.microphones = devices
        self._microphone_on = state == "on"
        if trouble := MICROPHONE_PROBLEMS.get(state):
            log.warning(trouble)
            await self._show(reply=trouble, tone="problem")
        else:
            await self._show(reply=ASLEEP if self._dialogue.asleep else "Ready. Say “what can I say”.", tone="plain")
            self._said.set()

    async def redraw(self) -> None:
        """A new page starts with no overlay."""
        await self._show()

    async def clear_old_replies(self) -> None:
        while await self._said.wait():
            self._said.clear()
            try:
                await asyncio.wait_for(self._said.wait(), self.settings.reply_seconds)
            except TimeoutError:
                still_needed = self._shown.tone == "question" or self._dialogue.is_waiting or self._dialogue.asleep
                still_needed = still_needed or bool(self._shown.tips or self._dialogue.form.asking)
                if self._microphone_on and not still_needed:
                    await self._show(heard="", reply="")

    async def _show(self, **changes: Any) -> None:
        dialogue = self._dialogue.on(self.link.document)
        listening = "hearing" if self._hearing else "listening"
        changes |= {
            "state": "asleep" if self._dialogue.asleep else listening if self._microphone_on else "off",
            "numbers": tuple(mention.node for mention in dialogue.numbered),
            "note": "" if self._dialogue.asleep else mode_note(self._situation(self.link.latest)),
            "size": self.settings.caption_size,
            "corner": self.settings.caption_corner,
            "microphone": self.settings.microphone,
            "grid": dialogue.grid.cells[-1] if dialogue.grid else None,
            "scrolling": dialogue.scrolling,
            "marked": dialogue.about.node if dialogue.about else None,
        }
        changes |= {} if self.settings.show_words else {"heard": ""}
        self._shown = self._shown.model_copy(update=changes)
        await self.link.send(self._shown)


def _shown_words(outcome: Outcome) -> str:
    return "" if outcome.decision.secret else replies.brief(outcome.heard.text, 160)
