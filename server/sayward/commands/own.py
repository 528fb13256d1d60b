"""A person's own commands: a phrase for a site, some text, or a sequence of commands."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sayward.commands.chaining import chained
from sayward.commands.decide import with_dialogue
from sayward.commands.decision import Decision, Situation, problem
from sayward.commands.places import address_in, opening
from sayward.commands.pursuit.choice import decide_or_plan
from sayward.commands.writing import dictate
from sayward.settings import OwnCommand
from sayward.speech.expectation import Heard
from sayward_lm.words import match_key


def decide_with_own(commands: Sequence[OwnCommand], situation: Situation) -> Decision:
    key = match_key(situation.heard.text)
    own = next((command for command in commands if match_key(command.phrase) == key), None)
    if own is None or situation.dialogue.asleep or situation.alert is not None:
        return decide_or_plan(situation)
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
    decision = decide_or_plan(replace(situation, heard=Heard(lines[0])))
    return chained(decision, partial(_in_turn, lines[1:]), situation) if lines[1:] else decision
