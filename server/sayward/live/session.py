"""One person's conversation: takes utterances in turn, acts on them, and says what happened."""

import asyncio
import logging
from dataclasses import replace
from typing import Any

from sayward.commands import replies
from sayward.commands.decide import alert_question
from sayward.commands.decision import Decision, Dialogue, Situation
from sayward.commands.numbers import numbers_for
from sayward.engine import Outcome, Utterance, understand
from sayward.live.link import Link
from sayward.page.page import Page
from sayward.protocol import Show
from sayward.speech.expectation import Heard, Recogniser

MICROPHONE_PROBLEMS = {
    "missing": "No microphone was found: plug one in, and Sayward will start listening.",
    "denied": "The browser blocks the microphone: allow it on the extension's options page.",
    "busy": "The microphone cannot be opened: close other programs that use it, or allow the browser "
    "to use it in the system's privacy settings.",
}
_REPLY_SECONDS = 8

log = logging.getLogger(__name__)


class Session:
    def __init__(self, link: Link, recogniser: Recogniser) -> None:
        self.link = link
        self._recogniser = recogniser
        self._dialogue = Dialogue()
        self._shown = Show()
        self._microphone_on = self._hearing = False
        self._turn = asyncio.Lock()
        # Counts "stop"s, so that a command can tell whether one came while it waited.
        self._halts = 0
        self._said = asyncio.Event()

    async def consider(self, utterance: Utterance | Heard, look: bool) -> Outcome:
        """Decides, and changes nothing. Only a command whose turn it is looks at the page again."""
        link = self.link
        prepared = await (link.look("noticed") if look else link.prepared())
        busy = self._turn.locked() and not look
        situation = Situation(prepared.scene, self._dialogue, link.alert, link.restricted, busy)
        return await asyncio.to_thread(understand, utterance, situation, prepared.guide, self._recogniser)

    async def respond(self, utterance: Utterance | Heard) -> Outcome:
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
            if outcome.decision.steps:
                self._dialogue = outcome.decision.dialogue or self._dialogue
                await self._show(heard=_shown_words(outcome), reply="", tips=())
                outcome = replace(outcome, decision=await self._perform(outcome.decision, outcome.situation.page))
            return await self._conclude(outcome) if halts == self._halts else outcome

    async def _perform(self, decision: Decision, before: Page) -> Decision:
        halts, done, failure = self._halts, [], None
        for step in decision.steps:
            if halts != self._halts or (failure := await self.link.act(step, before.tree.document)):
                break
            done.append(step)
        after = (await self.link.look("settled")).scene.page
        if self.link.alert is not None:
            return replace(decision, reply=alert_question(self.link.alert), tone="question", tips=())
        reports = [replies.observed(step, before, after) for step in done]
        if failure:
            reports.append((replies.failed(decision.steps[len(done)], failure, before), "problem"))
        tone = "problem" if any(tone == "problem" for _, tone in reports) else decision.tone
        dialogue = numbers_for(after) if self._dialogue.numbering else self._dialogue
        reply = ". ".join(words for words, _ in reports)
        return replace(decision, steps=tuple(done), reply=reply, tone=tone, dialogue=dialogue)

    async def _conclude(self, outcome: Outcome) -> Outcome:
        decision = outcome.decision
        self._dialogue = decision.dialogue or self._dialogue
        await self._show(heard=_shown_words(outcome), reply=decision.reply, tone=decision.tone, tips=decision.tips)
        self._said.set()
        return outcome

    async def set_hearing(self, hearing: bool) -> None:
        self._hearing = hearing
        await self._show()

    async def set_microphone(self, state: str) -> None:
        self._microphone_on = state == "on"
        if problem := MICROPHONE_PROBLEMS.get(state):
            log.warning(problem)
            await self._show(reply=problem, tone="problem")
        else:
            await self._show(reply="Ready. Say “what can I say”.", tone="plain")
            self._said.set()

    async def redraw(self) -> None:
        """A new page starts with no overlay."""
        await self._show()

    async def clear_old_replies(self) -> None:
        while await self._said.wait():
            self._said.clear()
            try:
                await asyncio.wait_for(self._said.wait(), _REPLY_SECONDS)
            except TimeoutError:
                still_needed = self._dialogue.is_waiting or self._dialogue.asleep or self._shown.tips
                if self._microphone_on and not still_needed:
                    await self._show(heard="", reply="")

    async def _show(self, **changes: Any) -> None:
        dialogue = self._dialogue if self._dialogue.document == self.link.tree.document else Dialogue()
        listening = "hearing" if self._hearing else "listening"
        changes |= {
            "state": "asleep" if self._dialogue.asleep else listening if self._microphone_on else "off",
            "numbers": tuple(mention.node for mention in dialogue.numbered),
            "marked": dialogue.about.node if dialogue.about else None,
        }
        self._shown = self._shown.model_copy(update=changes)
        await self.link.send(self._shown)


def _shown_words(outcome: Outcome) -> str:
    return "" if outcome.decision.secret else replies.brief(outcome.heard.text, 160)
