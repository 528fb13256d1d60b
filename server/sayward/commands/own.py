"""A person's own commands: a phrase for a site, some text, or a sequence of commands."""

from collections.abc import Sequence
from dataclasses import replace

from sayward.commands.decide import decide, with_dialogue
from sayward.commands.decision import Decision, Situation, problem
from sayward.commands.places import address_in, opening
from sayward.commands.writing import dictate
from sayward.settings import OwnCommand
from sayward.speech.expectation import Heard
from sayward_lm.words import match_key


def decide_with_own(commands: Sequence[OwnCommand], situation: Situation) -> Decision:
    key = match_key(situation.heard.text)
    own = next((command for command in commands if match_key(command.phrase) == key), None)
    if own is None or situation.dialogue.asleep or situation.alert is not None:
        return decide(situation)
    situation = replace(situation, dialogue=situation.dialogue.on(situation.page.tree.document))
    if own.kind == "commands":
        return _in_turn([line for line in own.value.splitlines() if line.strip()], situation)
    focused, url = situation.page.focused, address_in(own.value)
    if own.kind == "site":
        decision = opening(url, own.phrase, situation) if url else problem(f"“{own.value}” is not a web address.")
    elif focused and focused.takes_text:
        decision = dictate(focused, own.value, situation, verbatim=True)
    else:
        decision = problem("No text field has the focus to type that in.")
    return with_dialogue(decision, situation)


def _in_turn(lines: Sequence[str], situation: Situation) -> Decision:
    """Each is decided on the page that the last one left. A question or a problem ends the sequence."""
    decision = decide(replace(situation, heard=Heard(lines[0])))
    return _followed_by(decision, lines[1:], situation)


def _followed_by(decision: Decision, rest: Sequence[str], situation: Situation) -> Decision:
    if not rest or decision.tone in ("question", "problem"):
        return decision
    if not decision.steps:
        return _in_turn(rest, replace(situation, dialogue=decision.dialogue or situation.dialogue))

    def then(now: Situation) -> Decision:
        unfinished = decision.then and decision.then(now)
        return _followed_by(unfinished, rest, now) if unfinished else _in_turn(rest, now)

    return replace(decision, then=then)
