"""Chooses between the command table's decision for some words and a plan of several steps."""

import re
from dataclasses import replace

from sayward.commands.chaining import resumed
from sayward.commands.decide import decide, with_dialogue
from sayward.commands.decision import Decision, Situation
from sayward.commands.pursuit.exclusive import is_multiple
from sayward.commands.pursuit.progress import Progress
from sayward.commands.pursuit.pursue import pursue
from sayward.commands.pursuit.secrecy import may_hold_a_secret
from sayward.commands.pursuit.shown import without_instruction
from sayward.commands.pursuit.weighing import is_better, needs_a_plan
from sayward.commands.stray import is_a_fixed_phrase
from sayward.limits import MOST_UTTERANCE_CHARACTERS
from sayward.planning.instruction import Names, Part, parts_of
from sayward.planning.messages import message_parts
from sayward.planning.referents import begins_a_command
from sayward.planning.verbs import VERB
from sayward.secret_signs import names_a_secret
from sayward.speech.expectation import Heard
from sayward_lm.words import match_key

_SEARCHES = re.compile(r"\b((find|locate|look for) and|dig (out|up)|hunt|track down)\b", re.I)
_JOURNEY = re.compile(r"\W*(please )?(go to|navigate to|open my|(take|bring|get) me to)( \S+){1,4}$", re.I)
# From this chance, a control in sight is offered before any search.
_LIKELY = 0.5


def decide_or_plan(situation: Situation) -> Decision:
    # With a screen reader in earshot, words that are on the page may be its.
    is_own = not (situation.screen_reader and situation.heard.alternatives)
    unshown = without_instruction(situation.heard.text, situation) if is_own else situation
    decision = _decide_or_plan(unshown)
    return decide(situation) if unshown is not situation and decision.ignored else decision


def _decide_or_plan(situation: Situation) -> Decision:
    direct, text, page = decide(situation), situation.heard.text, situation.page
    situation = replace(situation, dialogue=situation.dialogue.on(page.tree.document))
    if direct.instruction and direct.instruction != text:
        return decide_or_plan(replace(situation, heard=Heard(direct.instruction)))
    if going_on := resumed(direct, situation):
        return with_dialogue(going_on, situation)
    parts = _instruction_in(situation) if _may_be_planned(direct, situation) else ()
    if not parts or not needs_a_plan(parts, direct, situation):
        return direct
    is_committed = len(parts) > 1 or _asks_for_a_search(text, direct)
    planned = pursue(Progress(parts, text, is_committed, at_first=frozenset(c.id for c in page.controls)), situation)
    is_secret = direct.secret or planned.secret or may_hold_a_secret(text, parts, page)
    if is_better(planned, parts, is_committed, direct, page):
        decision = with_dialogue(replace(planned, wait="usual", said=text), situation)
        return _as_secret(decision) if is_secret else decision
    if is_secret and names_a_secret(text) and direct.tone != "done":
        # The table's complaint may quote the words.
        is_quoting = direct.tone == planned.tone == "problem" and not (direct.ignored or direct.secret)
        return _as_secret(replace(direct, reply=planned.reply) if is_quoting else direct)
    return direct


def _asks_for_a_search(text: str, direct: Decision) -> bool:
    is_in_sight = direct.steps or any(ranked.chance >= _LIKELY for ranked in direct.ranking[:1])
    return bool(_SEARCHES.search(text) or (_JOURNEY.match(text) and not is_in_sight))


def _as_secret(decision: Decision) -> Decision:
    """Nor may "again" or "remember that" take the instruction before it for this one."""
    return replace(
        decision, secret=True, said="", dialogue=decision.dialogue and replace(decision.dialogue, last_said="")
    )


def _instruction_in(situation: Situation) -> tuple[Part, ...]:
    page, scene = situation.page, situation.scene

    def is_option(words: str) -> bool:
        return any(match_key(o.text) == match_key(words) for c in page.controls if is_multiple(c) for o in c.options)

    names = Names(
        is_name=lambda words: bool(scene.index.named(words)) or is_option(words),
        is_choice=lambda words: any(c.checked is not None for c in scene.index.named(words)) or is_option(words),
        is_action=lambda word: begins_a_command(word, page),
        is_field=lambda words: any(c.takes_value for c in scene.index.named(words)),
    )
    return message_parts(situation.heard.text, scene) or parts_of(situation.heard.text, names)


def _may_be_planned(direct: Decision, situation: Situation) -> bool:
    dialogue, focused = situation.dialogue, situation.page.focused
    if len(situation.heard.text.split()) < 2 and not re.match(VERB, situation.heard.text, re.I):
        return False
    if direct.exact and direct.tone != "problem" and is_a_fixed_phrase(situation.heard.text):
        return False
    is_dictation = dialogue.dictation.mode == "dictation" and focused and focused.takes_text
    is_overheard = direct.ignored and direct.tone == "plain"
    is_out_of_reach = (
        situation.alert is not None or situation.restricted or len(situation.heard.text) > MOST_UTTERANCE_CHARACTERS
    )
    is_answer = dialogue.is_waiting and direct.exact
    is_a_name = situation.scene.index.named(situation.heard.text)
    return not (is_dictation or is_overheard or is_out_of_reach or is_answer or is_a_name)
