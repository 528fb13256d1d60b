"""From words and a situation to a decision."""

from collections.abc import Container
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from sayward.commands import dictating, filling, finding
from sayward.commands.command import Command
from sayward.commands.confirming import asking_first
from sayward.commands.conversing import ASLEEP, is_plainly_heard
from sayward.commands.decision import Decision, Dialogue, Situation, Slots, problem
from sayward.commands.editing import spelled_answer
from sayward.commands.grammar import readings
from sayward.commands.overhearing import overheard
from sayward.commands.reading_state import ReadingState
from sayward.commands.replies import RESTRICTED, alert_question
from sayward.commands.secrecy import discreet
from sayward.commands.stray import unless_talk
from sayward.commands.table import OPEN_SLOTS
from sayward.commands.taking_back import noted
from sayward.limits import MOST_UTTERANCE_CHARACTERS
from sayward.reading.spot import Spot
from sayward.speech.expectation import Heard
from sayward_lm.words import match_key

NOT_UNDERSTOOD = "Nothing here fits that. Say “what can I say”."
# These mean something only once.
_ANSWERS = "yes no stop number in_grid answer other_one again times say_again list_more do_it remember how_do_i".split()
_ANY_WORDS = ("in_grid", "number", "name", "answer", "describe")
_QUESTIONS = {"question", "locate"}
_STEERS_READING = ("stop", "pause", "resume", "repeat", "faster", "slower")
_UNHEARD = Decision(ASLEEP, "plain", dialogue=None, wait="usual", secret=True, ignored=True)
_RANK_OF_TONE = {"done": 0, "plain": 0, "question": 1, "problem": 2}


def decide(situation: Situation, only: Container[str] | None = None) -> Decision:
    """`only` names the commands to consider."""
    situation = replace(situation, dialogue=situation.dialogue.on(situation.page.tree.document))
    text = situation.heard.text
    decision = _decide(text, situation, only)
    if decision.dictation is None and situation.dialogue.dictation.spelling and text.strip():
        decision = replace(decision, dictation=replace(situation.dialogue.dictation, spelling=False))
    if text.strip() and not (decision.ignored and decision.tone == "plain"):
        decision = _without_old_question(decision, situation.dialogue)
    return with_dialogue(decision, situation)


def _without_old_question(decision: Decision, before: Dialogue) -> Decision:
    """A "yes" counts only straight after its question, or after that has been said again."""
    after = decision.dialogue or before
    is_repeated = bool(decision.reply) and decision.reply == before.last_reply
    if before.proposed is None or after.proposed is not before.proposed or is_repeated:
        return decision
    return replace(decision, dialogue=after.without_proposal())


def with_dialogue(decision: Decision, situation: Situation) -> Decision:
    """Every decision passes through here. Asks first where that is due, and fills in what is left as it was."""
    decision = discreet(unless_talk(asking_first(decision, situation), situation), situation)
    form = decision.form or situation.dialogue.form
    if decision.form is None and form.asking is not None:
        # A walk through a form follows the person to whichever field they go to.
        visited = (situation.scene.forms.model_of(step.node) for step in decision.steps)
        form = next((replace(form, asking=model.field.controls[0].id) for model in visited if model), form)
    dialogue = replace(
        decision.dialogue or situation.dialogue,
        document=situation.page.tree.document,
        form=form,
        last_pick=noted(decision, situation),
        last_said=decision.said or situation.dialogue.last_said,
        dictation=decision.dictation or situation.dialogue.dictation,
        reading=_reading_after(decision, situation),
    )
    return replace(decision, dialogue=dialogue)


def _reading_after(decision: Decision, situation: Situation) -> ReadingState:
    state, page = situation.dialogue.reading, situation.page
    if decision.passages:
        spot = Spot.of(decision.passages[0], situation.scene.document)
        return ReadingState(spot, page.view.focus, decision.passages, is_latest=True)
    if decision.reading or not decision.steps:
        return decision.reading or state
    used = decision.steps[-1].node
    # The reading place goes to whatever is used, which need not take the focus.
    if state.spot and used is not None and used in situation.scene.document.ranges:
        return ReadingState(Spot.at(page.tree.nodes[used], situation.scene.document), page.view.focus)
    return replace(state, is_latest=False)


def _decide(text: str, situation: Situation, only: Container[str] | None = None) -> Decision:
    if len(text) > MOST_UTTERANCE_CHARACTERS:
        too_long = problem(f"That is over {MOST_UTTERANCE_CHARACTERS} characters: say it in shorter parts.")
        return _UNHEARD if situation.dialogue.asleep else too_long
    found = [(command, slots) for command, slots in readings(text) if dictating.obeys(command, situation)]
    found = [(command, slots) for command, slots in found if only is None or command.name in only]
    if situation.dialogue.asleep:
        found = [(c, slots) for c, slots in found if c.name == "wake" and is_plainly_heard(situation.heard)]
        if not found:
            return _UNHEARD
    if not text.strip():
        return replace(problem("No words were heard."), tone="plain", ignored=True)
    meant = {command.name for command, _ in found}.difference(_ANY_WORDS)
    if "stop" not in meant and (ignored := overheard(situation, meant - _QUESTIONS)):
        return ignored
    if is_over_reading := situation.speaking and situation.dialogue.reading.is_under_way:
        found = [(command, slots) for command, slots in found if command.name in meant]
    if situation.alert is not None:
        found = [(command, slots) for command, slots in found if command.reach == "always"]
    elif situation.restricted:
        found = [(command, slots) for command, slots in found if command.reach != "page"]
    elif named := spelled_answer(situation) or _page_takes_word(text, situation):
        return named

    decisions: list[Decision] = []
    for command, alike in groupby(found, key=itemgetter(0)):
        if command.name == "name" and filling.is_value_not_name(situation):
            continue
        if command.name == "describe" and any(earlier.final for earlier in decisions):
            continue
        # "Set ship to to Mum" has two readings. The one with a field's whole name counts, even if it is refused.
        if options := [decision for _, slots in alike if (decision := _handle(command, slots, situation))]:
            best = min(options, key=lambda decision: (not decision.exact, _RANK_OF_TONE[decision.tone]))
            decisions.append(replace(best, secret=any(decision.secret for decision in options)))
            # A fixed phrase that fails, such as "undo that", must not go on to be typed.
            if best.exact or (best.final and not any(f"${slot}" in command.phrases for slot in OPEN_SLOTS)):
                break
    if decisions:
        best = min(decisions, key=lambda decision: (_RANK_OF_TONE[decision.tone], not decision.exact))
        return replace(best, secret=any(decision.secret for decision in decisions))
    if is_over_reading:
        return _over_reading(text, situation)
    if situation.alert is not None:
        return problem(alert_question(situation.alert))
    focused = situation.page.focused
    unknown = problem((situation.refusal or RESTRICTED) if situation.restricted else NOT_UNDERSTOOD)
    return replace(unknown, secret=bool(focused and focused.node.secret), ignored=not situation.restricted)


def _over_reading(text: str, situation: Situation) -> Decision:
    """Loose words over a page being read are never typed or guessed at. A word or two is likely "stop", misheard."""
    if len(text.split()) <= 2 and not situation.screen_reader:
        return Decision("Stopped", "plain", halts=True)
    return replace(problem(NOT_UNDERSTOOD), tone="plain", ignored=True)


def _handle(command: Command, slots: Slots, situation: Situation) -> Decision | None:
    decision = command.handler(slots, situation)
    if decision is None or decision.redo is None:
        is_repeatable = decision and decision.tone != "problem" and command.name not in _ANSWERS and not decision.secret
        return replace(decision, said=situation.heard.text) if decision and is_repeatable else decision
    words, count = decision.redo
    again = replace(situation, heard=Heard(words))
    if count == 1:
        return Decision("", instruction=words)
    repeatable = (c.handler(parts, again) for c, parts in readings(words) if c.repeats)
    once = next(filter(None, repeatable), None)
    return once and replace(once, steps=once.steps * count, said=words)


def _page_takes_word(text: str, situation: Situation) -> Decision | None:
    """A lone "back", "help" or "stop" means the page's own button, unless Sayward is in mid-task."""
    if len(text.split()) > 1 or situation.dialogue.is_waiting or situation.busy:
        return None
    if (situation.speaking or situation.dialogue.reading.is_under_way) and match_key(text) in _STEERS_READING:
        return None
    if situation.dialogue.form.asking is not None or filling.is_value_not_name(situation):
        return None
    named = finding.bare_name({"name": text}, situation)
    # "Again" must never stand in for a "yes".
    return named and replace(named, said="" if match_key(text) in ("yes", "confirm") else text)
