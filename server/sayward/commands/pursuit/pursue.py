"""Takes an instruction a step at a time, deciding each on the page that the last one left."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sayward.commands.chaining import chained
from sayward.commands.decide import decide
from sayward.commands.decision import Decision, Situation, problem
from sayward.commands.grammar import readings
from sayward.commands.pursuit import (
    acting,
    describing,
    exclusive,
    finishing,
    giving,
    listing,
    looking,
    paging,
    placing,
    rating,
    sorting,
    using,
)
from sayward.commands.pursuit.obstacles import cleared_first
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.pursuit.seeking import Detour, lost, seek
from sayward.commands.pursuit.shown import without_instruction
from sayward.commands.replies import GIVES_VALUE
from sayward.phrasing import sentences
from sayward.planning.instruction import Part
from sayward.planning.quoting import quotation_in, unsealed
from sayward.planning.reference import PRONOUN
from sayward.planning.referents import is_hidden
from sayward.planning.trail import Trail
from sayward.planning.verbs import TICKS
from sayward.sites.goal import Goal
from sayward.speech.expectation import Heard

_MOST_REWORDINGS = 40
_ATTEMPTS: dict[str, Callable[[Part, Progress, Situation], Attempt]] = {
    **dict.fromkeys(("select", *TICKS), listing.choose),
    "set": giving.give,
    "act": acting.act,
    "close": acting.close,
    "submit": finishing.submit,
    "find": looking.find,
    "search": looking.search,
    "copy": looking.copy,
}
# The command table's readings of a part count before the planner's, except for these.
_NOT_THE_TABLES = frozenset(
    "click focus check uncheck select select_from set type type_into name answer describe number in_grid times "
    "question locate select_text delete_text correct_text move_caret clipboard switch_tab work_out".split()
)


def pursue(progress: Progress, situation: Situation) -> Decision:
    situation = without_instruction(progress.instruction, situation)
    for _ in range(_MOST_REWORDINGS):
        part = progress.parts[0]
        attempt = _attempt(part, progress, situation)
        if isinstance(attempt, Goal) and part.verb != "statement":
            attempt = describing.as_form(part, progress, situation) or attempt
        outcome = seek(attempt, progress, situation) if isinstance(attempt, Goal) else attempt
        if isinstance(outcome, Decision):
            return outcome
        if isinstance(outcome, Detour):
            return replace(outcome.decision, then=partial(pursue, outcome.progress))
        turn = cleared_first(outcome, progress, situation)
        progress = _after(turn, progress)
        if turn.decision:
            return _then_the_rest(turn.decision, progress, situation)
        if not progress.parts:
            return Decision("")
    return lost(progress, situation, "Sayward could not work out")


def _attempt(part: Part, progress: Progress, situation: Situation) -> Attempt:
    if not part.within and not situation.scene.index.named(part.words) and (turn := exclusive.only(part, situation)):
        return turn
    if turn := sorting.sort(part, situation) or rating.rate(part, situation):
        return turn
    if describing.may_describe(part) and (turn := describing.as_form(part, progress, situation)):
        return turn
    if part.verb == "statement":
        return Turn(problem("Sayward could not work that out."))
    is_about_the_subject = progress.subject and PRONOUN.fullmatch(part.words)
    if progress.is_committed and not is_about_the_subject and (decision := _from_the_table(part, situation)):
        return Turn(decision)
    if turn := paging.turn_first(part, progress, situation) or placing.settle_place(part, progress, situation):
        return turn
    if part.verb in ("click", "open", "expand") and (turn := listing.named_in_turn(part, situation)):
        return turn
    return _ATTEMPTS.get(part.verb, using.use)(part, progress, situation)


def _from_the_table(part: Part, situation: Situation) -> Decision | None:
    if part.verb in ("search", "find"):
        return None
    names = {command.name for command, _ in readings(part.text)} - _NOT_THE_TABLES
    if not names or not part.said or quotation_in(part.words) or situation.scene.index.named(unsealed(part.words)):
        return None
    if "go_to_site" in names and is_hidden(part.words, situation.page):
        return None
    decision = decide(replace(situation, heard=Heard(part.text)), only=names)
    return decision if decision.tone != "problem" or part.verb == "other" else None


def _after(turn: Turn, progress: Progress) -> Progress:
    is_new_subject = turn.subject is not None and turn.subject != progress.subject
    parts = (*turn.instead, *progress.parts[1:])
    is_a_list = bool(turn.instead[1:]) and turn.instead[-1].verb in ("select", *TICKS)
    return replace(
        progress,
        parts=parts,
        is_committed=progress.is_committed or is_a_list,
        # Turning a page finishes nothing, so what was tried before it is not tried again.
        trail=Trail() if turn.decision and not any(part.passed for part in turn.instead) else progress.trail,
        subject=progress.subject if turn.subject is None else turn.subject,
        is_inside=turn.enters or (progress.is_inside and not is_new_subject),
        copied=progress.copied if turn.copied is None else turn.copied,
        agreed=(turn.agreed or progress.agreed) if parts and parts[0].anchor else None,
        has_searched=progress.has_searched or turn.searches,
    )


def _then_the_rest(decision: Decision, progress: Progress, situation: Situation) -> Decision:
    if decision.tone == "problem" and progress.parts:
        return replace(decision, reply=sentences(decision.reply, "The rest was not done."))
    decision = replace(decision, exact=True) if progress.is_committed and decision.tone == "done" else decision
    proposed = decision.dialogue.proposed if decision.dialogue else None
    steps = decision.steps or (proposed.steps if proposed else ())
    filled = {step.node for step in steps if step.action in GIVES_VALUE and step.node is not None}
    progress = replace(
        progress,
        is_committed=True,
        moves=progress.moves + bool(steps),
        before=situation.page if steps and not filled else progress.before,
        used=steps[-1].node if steps else progress.used,
        filled=progress.filled | filled,
    )
    if progress.parts:
        return chained(decision, partial(pursue, progress), situation)
    if decision.then and filled:
        return chained(decision, finishing.offer_to_submit, situation)
    return decision
