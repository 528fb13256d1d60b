"""Chooses between the command table's decision for some words and a plan of several steps."""

import re
from dataclasses import replace

from sayward.commands.chaining import resumed
from sayward.commands.decide import decide, with_dialogue
from sayward.commands.decision import Decision, Situation
from sayward.commands.grammar import MAX_CHARACTERS
from sayward.commands.pursuit.progress import Progress
from sayward.commands.pursuit.pursue import pursue
from sayward.commands.pursuit.shown import without_instruction
from sayward.planning.instruction import Part, parts_of
from sayward.planning.quoting import quotation_in, unsealed
from sayward.planning.reference import referents
from sayward.resources import DOM_RULES
from sayward.speech.expectation import Heard
from sayward_lm.words import match_key

_SEARCHES = re.compile(r"\W*(please )?(find|locate) and ", re.I)
_PRESSES = ("click", "submit")
# Only these have a single part read as more than a name or a description.
_STRUCTURE = re.compile(
    r"[“>→,]|['’]s\b|\b(and|all|every|each|both|only|nothing|none|for|on|in|into|of|from|by|under|next to|beside|with|"
    r"as|to|box|checkbox|radio|textbox|text ?area|field|slider|section|tab|icon|dialog|cheapest|\w+est)\b",
    re.I,
)


def decide_or_plan(situation: Situation) -> Decision:
    # With a screen reader in earshot, words that are on the page may be its.
    is_own = not (situation.screen_reader and situation.heard.alternatives)
    unshown = without_instruction(situation.heard.text, situation) if is_own else situation
    decision = _decide_or_plan(unshown)
    return decide(situation) if unshown is not situation and decision.ignored else decision


def _decide_or_plan(situation: Situation) -> Decision:
    direct = decide(situation)
    situation = replace(situation, dialogue=situation.dialogue.on(situation.page.tree.document))
    if direct.instruction and direct.instruction != situation.heard.text:
        return decide_or_plan(replace(situation, heard=Heard(direct.instruction)))
    if going_on := resumed(direct, situation):
        return with_dialogue(going_on, situation)
    parts = instruction_in(situation) if _may_be_planned(direct, situation) else ()
    if not parts or not _needs_a_plan(parts, direct, situation):
        return direct
    planned = pursue(
        Progress(
            parts, situation.heard.text, is_committed=len(parts) > 1 or bool(_SEARCHES.match(situation.heard.text))
        ),
        situation,
    )
    if not _is_better(planned, parts, direct, situation):
        return direct
    has_secret = any(control.node.secret for control in situation.page.controls)
    is_secret = direct.secret or planned.secret or DOM_RULES.is_secret({"name": situation.heard.text})
    is_secret = is_secret or (has_secret and any(part.verb in ("set", "act") for part in parts))
    said = "" if is_secret else situation.heard.text
    return with_dialogue(replace(planned, wait="usual", secret=is_secret, said=said), situation)


def instruction_in(situation: Situation) -> tuple[Part, ...]:
    page, index = situation.page, situation.scene.index

    def is_choice(words: str) -> bool:
        offered = (option.text for control in page.controls for option in control.options)
        return any(c.checked is not None for c in index.named(words)) or match_key(words) in map(match_key, offered)

    return parts_of(situation.heard.text, lambda words: bool(index.named(words)), is_choice)


def _may_be_planned(direct: Decision, situation: Situation) -> bool:
    dialogue, focused = situation.dialogue, situation.page.focused
    is_dictation = dialogue.dictation.mode == "dictation" and focused and focused.takes_text
    is_overheard = direct.ignored and direct.tone == "plain"
    is_out_of_reach = situation.alert is not None or situation.restricted or len(situation.heard.text) > MAX_CHARACTERS
    is_answer = dialogue.is_waiting and direct.tone != "problem" and direct.exact
    return not (
        is_dictation
        or is_overheard
        or is_out_of_reach
        or is_answer
        or situation.scene.index.named(situation.heard.text)
    )


def _needs_a_plan(parts: tuple[Part, ...], direct: Decision, situation: Situation) -> bool:
    page, first = situation.page, parts[0]
    types_it = any(
        step.action == "fill" and step.value and _is_whole(step.insert or step.value, situation)
        for step in direct.steps
    )
    is_for_a_message = page.focused and page.focused.is_multiline and any(step.insert for step in direct.steps)
    if types_it or is_for_a_message:
        # Words that are being typed give way only to an instruction that names the page's own controls.
        names_one = (referents(part.words, page.controls, page) for part in parts if part.verb in _PRESSES)
        is_quoting = first.verb == "set" and quotation_in(first.words) is not None
        if is_for_a_message or first.verb == "set" or len(parts) == 1:
            return (
                is_quoting
                or any(found.exact and found.named for found in names_one)
                or (not is_for_a_message and _ends_by_sending(parts))
            )
    if parts[1:] or first.within or direct.tone == "problem" or not direct.exact:
        return first.verb != "other" or bool(parts[1:])
    is_about_a_value = first.verb == "set" and any(step.action == "fill" for step in direct.steps)
    if is_about_a_value or (first.verb == "set" and direct.steps[1:]):
        if len({step.node for step in direct.steps}) > 1 and quotation_in(first.words) is None:
            return False
        return bool(re.search(r"“|^the |['’]s |\b(and|both|starts?|begins?)\b", first.words))
    return bool(
        direct.dialogue
        and direct.dialogue.numbered
        and not direct.dialogue.numbering
        and _STRUCTURE.search(first.words)
    )


def _is_whole(typed: str, situation: Situation) -> bool:
    return len(match_key(typed)) >= 0.9 * len(match_key(situation.heard.text.removeprefix("type")))


def _ends_by_sending(parts: tuple[Part, ...]) -> bool:
    return len(parts) > 1 and unsealed(parts[-1].words or parts[-1].said).lower() in ("enter", "return", "submit")


def _is_better(planned: Decision, parts: tuple[Part, ...], direct: Decision, situation: Situation) -> bool:
    is_proposal = bool(planned.dialogue and planned.dialogue.proposed)
    if planned.tone == "problem" or not (planned.steps or planned.reply):
        # Doing just some of an instruction, or a guess at it, would be worse than saying so.
        return planned.tone == "problem" and not direct.exact and (bool(parts[1:]) and not direct.ignored)
    if parts[1:]:
        return not (
            direct.tone == "done"
            and direct.exact
            and all(part.verb == "set" for part in parts)
            and len(direct.steps) >= len(parts)
        )
    if not (planned.steps or is_proposal):
        return direct.tone == "problem" and planned.tone == "done"
    if direct.tone == "done" and not direct.exact and not planned.then:
        return bool(_STRUCTURE.search(parts[0].words))
    return True
