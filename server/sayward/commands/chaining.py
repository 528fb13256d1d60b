"""One decision after another, each made on the page that the last one left."""

from collections.abc import Callable
from dataclasses import replace

from sayward.commands.decision import Decision, Situation
from sayward.phrasing import sentences

Rest = Callable[[Situation], Decision]


def followed_by(decision: Decision, last: Rest, if_cut: str = "") -> Decision:
    """For the steps of one widget. A question on the way ends the chain, and is followed by `if_cut`."""
    if decision.dialogue and decision.dialogue.is_waiting:
        return replace(decision, reply=sentences(decision.reply, if_cut))
    return _once_finished(decision, last, lambda unfinished, _: followed_by(unfinished, last, if_cut))


def _once_finished(decision: Decision, rest: Rest, go_on: Callable[[Decision, Situation], Decision]) -> Decision:
    def then(now: Situation) -> Decision:
        unfinished = decision.then(now) if decision.then else None
        return go_on(unfinished, now) if unfinished else rest(now)

    return replace(decision, then=then)


def chained(decision: Decision, rest: Rest, situation: Situation) -> Decision:
    """A problem ends the chain. A question holds it until it is answered."""
    if decision.tone == "problem":
        return decision
    if decision.tone == "question" and decision.dialogue and decision.dialogue.is_waiting:
        return replace(decision, dialogue=replace(decision.dialogue, rest=rest))
    if not decision.steps and not decision.then:
        following = rest(replace(situation, dialogue=decision.dialogue or situation.dialogue))
        return replace(following, reply=sentences(decision.reply, following.reply))
    return _once_finished(replace(decision, advances=False), rest, lambda more, now: chained(more, rest, now))


def resumed(answer: Decision, situation: Situation) -> Decision | None:
    """The answer to a chain's question, and then the rest of the chain. Any other command drops the chain."""
    asked = situation.dialogue
    if asked.rest is None or (not answer.steps and not (answer.dialogue and answer.dialogue.proposed)):
        return None
    inner = answer.dialogue.proposed if answer.dialogue and answer.dialogue.proposed else answer
    is_agreed = asked.proposed is not None and answer.steps == asked.proposed.steps
    is_chosen = any(step.node == mention.node for step in inner.steps for mention in asked.numbered)
    return chained(answer, asked.rest, situation) if is_agreed or is_chosen else None
