"""One person's conversation: takes utterances in turn, acts on them, and says what happened."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace

from fastapi import WebSocketDisconnect

from sayward.commands import replies
from sayward.commands.decision import Decision, Dialogue, Situation, problem
from sayward.commands.review import as_one, follow_up, review, with_changes
from sayward.engine import Engine, Outcome, Utterance
from sayward.errors import UserError
from sayward.limits import LATEST_ANSWER_SECONDS, LATEST_COMMAND_SECONDS, MOST_WAITING_COMMANDS
from sayward.live.failures import log_failure
from sayward.live.link import Link
from sayward.live.presenter import Presenter, shown_words
from sayward.page.page import Page
from sayward.phrasing import sentences
from sayward.protocol import Failure, Step
from sayward.settings import Settings
from sayward.speech.audio import Floats

# Enough for a long instruction or a calendar's pages, and still an end if a page keeps complaining.
_MOST_FOLLOW_UPS = 60
_RECOVERIES = {
    "worker": "Sayward's extension stopped for a moment, and is working again.",
    "tab": "This tab crashed, so Sayward loaded it again.",
    "tab again": "This tab has crashed again. Say “reload”, “go back” or “close tab”.",
    "sleep": "Sayward is listening again. Anything said during the break was not done.",
}
_TOO_LATE = "Sayward was too far behind to do that. Say it again."

# The time for an answer runs from the end of the question.
_SLOWEST_CHARACTERS_A_SECOND = 8
_LOOK_FOR_STOP_SECONDS = 0.3


class Session:
    def __init__(self, link: Link, engine: Engine, asleep: bool = False, returning: bool = False) -> None:
        self.link, self.engine = link, engine
        self.presenter = Presenter(link, engine, asleep, returning)
        self.announcer = self.presenter.announcer
        # How loud the microphone is, from 0 to 1.
        self.level = 0.0
        self._turn = asyncio.Lock()
        self._waiting = 0
        # Counts "stop"s, so that a command can tell whether one came while it waited.
        self._halts = 0
        self._asked_at = 0.0

    @property
    def dialogue(self) -> Dialogue:
        return self.presenter.dialogue

    @dialogue.setter
    def dialogue(self, dialogue: Dialogue) -> None:
        self.presenter.dialogue = dialogue

    @property
    def settings(self) -> Settings:
        return self.engine.settings.value

    async def preview(self, samples: Floats) -> None:
        """Shows the words so far while someone dictates, which is when utterances are long."""
        focused = self.link.latest.scene.page.focused
        if focused and focused.is_multiline and not self.dialogue.asleep:
            outcome = await self.consider(samples, look=False)
            if self.presenter.hearing and (words := shown_words(outcome)):
                await self.presenter.show(heard=f"{words.rstrip('.')}…", reply="", tips=())

    async def consider(self, utterance: Utterance, look: bool) -> Outcome:
        """Decides, and changes nothing. Only a command whose turn it is looks at the page again."""
        link = self.link
        prepared = await (link.look("noticed") if look else link.prepared())
        situation = self.presenter.situation(prepared, busy=self._turn.locked() and not look)
        try:
            return await asyncio.to_thread(self.engine.understand, utterance, situation, prepared.expectation)
        except Exception as error:
            return Outcome(_failed(error), situation, 0.0)

    async def respond(self, utterance: Utterance, spoken_at: float | None = None) -> Outcome:
        """Carries out an utterance once those before it are done. "Stop" does not wait."""
        if self._turn.locked():
            outcome = await self.consider(utterance, look=False)
            utterance = outcome.heard
            if outcome.decision.halts:
                self._halts += 1
                return await self._conclude(outcome)
            if self._waiting >= MOST_WAITING_COMMANDS:
                return await self._conclude(_refused(outcome))
        halts, self._waiting = self._halts, self._waiting + 1
        async with self._turn:
            self._waiting -= 1
            # The wall clock, since the others may stand still while the computer sleeps.
            if time.time() - self._asked_at > LATEST_ANSWER_SECONDS:
                self.dialogue = self.dialogue.without_proposal()
            outcome = await self.consider(utterance, look=True)
            if halts != self._halts:
                return replace(outcome, decision=Decision("Stopped", "plain"))
            decision = outcome.decision
            if decision.steps and spoken_at and time.time() - spoken_at > LATEST_COMMAND_SECONDS:
                return await self._conclude(_refused(outcome))
            if not decision.ignored:
                await self.presenter.make_way()
            if decision.steps or decision.advances or decision.then:
                self.dialogue = decision.dialogue or self.dialogue
                await self.presenter.show(heard=shown_words(outcome), reply="", tips=())
                outcome = await self._see_through_safely(outcome)
            return await self._conclude(outcome) if halts == self._halts else outcome

    async def recover(self, what: str) -> None:
        """Whatever was under way or waiting for a "yes" is dropped, since nobody can tell how far it got."""
        was_busy = self._turn.locked()
        self._halts += 1
        self.link.abandon()
        self.dialogue = replace(self.dialogue.without_proposal(), scrolling=None)
        if not (self.dialogue.asleep and what == "sleep"):
            cut_short = "The last command may not have been finished." * was_busy
            await self.presenter.tell(sentences(_RECOVERIES[what], cut_short), "problem")

    def close(self) -> None:
        self._halts += 1
        self.link.abandon()
        self.announcer.close()

    async def _see_through_safely(self, outcome: Outcome) -> Outcome:
        try:
            return await self._see_through(outcome)
        except WebSocketDisconnect:
            raise
        except Exception as error:
            return replace(outcome, decision=replace(_failed(error), secret=outcome.decision.secret))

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
            situation = self.presenter.situation(await self.link.look("settled" if following.steps else "noticed"))
            situation = await self._answered(situation, before, following.patience)
            if done and not failure and following.steps[-1].action in ("click", "hover"):
                await asyncio.to_thread(scene.sites.observe, before, following.steps[-1], situation.page)
            reviewed = review(following, done, failure, before, situation)
            turns.append(await asyncio.to_thread(with_changes, reviewed, scene, situation))
            pages += [before] * len(turns[-1].steps)
            following = await self._follow_up(turns[-1], before, situation, halts)
            if following and following.steps and turns[-1].reply:
                await self.presenter.show(reply=turns[-1].reply, tone="plain")
        if following and halts == self._halts:
            turns.append(problem(f"Sayward stopped after {_MOST_FOLLOW_UPS} steps, and the rest was not done."))
        whole = as_one(turns)
        if whole.steps and self.link.unsettled:
            whole = replace(whole, reply=sentences(whole.reply, replies.STILL_LOADING))
        return replace(outcome, decision=whole, pages=(*pages, situation.page))

    async def _follow_up(self, turn: Decision, before: Page, now: Situation, halts: int) -> Decision | None:
        """It may wait on a model server. The caption then says so, and a "stop" frees the next command at once."""
        deciding = asyncio.ensure_future(asyncio.to_thread(follow_up, turn, before, now))
        while not (await asyncio.wait([deciding], timeout=_LOOK_FOR_STOP_SECONDS))[0]:
            if halts != self._halts:
                deciding.cancel()
                return None
            await self.presenter.show(reply=sentences(turn.reply, "Working…"), tone="plain")
        return deciding.result()

    async def _answered(self, situation: Situation, before: Page, patience: float) -> Situation:
        deadline = time.monotonic() + patience
        while len(situation.page.tree.nodes) == len(before.tree.nodes) and time.monotonic() < deadline:
            situation = self.presenter.situation(await self.link.look("settled"))
        return situation

    async def _perform(self, steps: Sequence[Step], document: str) -> tuple[int, Failure | None]:
        halts = self._halts
        for done, step in enumerate(steps):
            if halts != self._halts:
                return done, None
            if (failure := await self.link.act(step, document)) and not step.optional:
                return done, failure
        return len(steps), None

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
        try:
            _keep(outcome, self.engine)
        except UserError as error:
            outcome = replace(outcome, decision=replace(decision, reply=str(error), tone="problem"))
        if decision.tone == "question":
            self._asked_at = time.time() + len(decision.reply) / _SLOWEST_CHARACTERS_A_SECOND
        await self.presenter.present(outcome)
        return outcome


def _keep(outcome: Outcome, engine: Engine) -> None:
    """Stores, or erases, what a decision asks to."""
    decision, page = outcome.decision, outcome.situation.page
    if decision.lesson and not page.view.incognito:
        engine.memory.learn(decision.lesson)
    if decision.forgets_site:
        engine.memory.forget(page)
        engine.sites.forget(page)
    if decision.settings:
        engine.settings.replace(engine.settings.value.model_copy(update=decision.settings))


def _refused(outcome: Outcome) -> Outcome:
    return replace(outcome, decision=replace(problem(_TOO_LATE), secret=outcome.decision.secret))


def _failed(error: Exception) -> Decision:
    log_failure("an utterance", error)
    return problem("Sayward could not work that out. Try other words.")
