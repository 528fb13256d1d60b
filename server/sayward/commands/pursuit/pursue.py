"""Takes an instruction a step at a time, deciding each on the page that the last one left."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sayward.commands.chaining import chained
from sayward.commands.decide import decide
from sayward.commands.decision import Decision, Dialogue, Mention, Situation, problem
from sayward.commands.grammar import readings
from sayward.commands.pursuit import acting, giving, listing, using
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.pursuit.shown import without_instruction
from sayward.commands.replies import brief, called, carry_out, sentences
from sayward.page.page import Page
from sayward.planning.described_rows import rows_like
from sayward.planning.goal import Goal, Move
from sayward.planning.instruction import Part
from sayward.planning.policy import Trail, next_move
from sayward.planning.quoting import as_quotation, quotation_in, unsealed
from sayward.planning.reference import referents
from sayward.protocol import Step
from sayward.speech.expectation import Heard

MOST_MOVES = 25
_MOST_REWORDINGS = 40
_SECONDS_TO_LOAD = 0.8

_ATTEMPTS: dict[str, Callable[[Part, Progress, Situation], Attempt]] = {
    **dict.fromkeys(("select", "check", "uncheck"), listing.choose),
    "set": giving.give,
    "act": acting.act,
    "submit": acting.submit,
    "find": acting.find,
    "copy": acting.copy,
    "close": acting.close,
}
# The command table's own readings of a part that count before the planner's.
_NOT_THE_TABLES = frozenset(
    "click focus check uncheck select select_from set type type_into name answer describe number in_grid times "
    "question locate select_text delete_text correct_text move_caret clipboard switch_tab".split()
)


def pursue(progress: Progress, situation: Situation) -> Decision:
    situation = without_instruction(progress.instruction, situation)
    for _ in range(_MOST_REWORDINGS):
        part = progress.parts[0]
        attempt = _attempt(part, progress, situation)
        turn = _seek(attempt, part, progress, situation) if isinstance(attempt, Goal) else attempt
        if isinstance(turn, Decision):
            return turn
        progress = _after(turn, progress)
        if turn.decision:
            return _then_the_rest(turn.decision, progress, situation)
        if not progress.parts:
            return Decision("")
    return _lost(progress, "Sayward could not work out")


def _attempt(part: Part, progress: Progress, situation: Situation) -> Attempt:
    if part.verb == "search" and (turn := _search(part, situation)):
        return turn
    if progress.is_committed and (decision := _from_the_table(part, situation)):
        return Turn(decision)
    if part.within and part.verb not in ("set", "act") and not _can_be_placed(part.within, situation):
        return Turn(instead=(Part("find", part.within), replace(part, within="")))
    if (
        part.verb in ("click", "open", "expand")
        and not referents(part.words, situation.page.controls, situation.page).exact
    ):
        several = listing.listed(part, situation)
        names = (each.words for each in several.instead) if several else ()
        if several and any(referents(name, situation.page.controls, situation.page).exact for name in names):
            return several
    return _ATTEMPTS.get(part.verb, using.use)(part, progress, situation)


def _can_be_placed(words: str, situation: Situation) -> bool:
    page = situation.page
    return bool(rows_like(words, situation.scene.document) or referents(words, page.controls, page).controls)


def _from_the_table(part: Part, situation: Situation) -> Decision | None:
    names = {command.name for command, _ in readings(part.text)} - _NOT_THE_TABLES
    if not names or not part.said or (quotation_in(part.words) and part.verb != "search"):
        return None
    if situation.scene.index.named(unsealed(part.words)) and part.verb != "search":
        return None
    decision = decide(replace(situation, heard=Heard(part.text)), only=names)
    return decision if decision.tone != "problem" or part.verb == "other" else None


def _search(part: Part, situation: Situation) -> Turn | None:
    boxes = [control for control in situation.page.controls if control.takes_text and not control.is_multiline]
    if len(boxes) != 1 or re.match(r"(the (web|internet)|google|history)\b", part.words, re.I):
        return None
    words = re.sub(r"^(the|this|my) \w+ for ", "", part.words, flags=re.I)
    typing = giving.write_text(boxes[0], quotation_in(words) or unsealed(words), True, situation)
    return Turn(typing, instead=(Part("act", "search", acting.FINISH),))


def _seek(goal: Goal, part: Part, progress: Progress, situation: Situation) -> Decision | Turn:
    """The thing is not plainly in sight."""
    if progress.moves >= MOST_MOVES:
        return _lost(progress, f"After {MOST_MOVES} steps Sayward gave up on")
    is_expected = progress.is_committed or goal.literal or part.said.endswith("me to")
    goal = replace(goal, insistent=goal.insistent or is_expected)
    move = next_move(goal, situation.scene, progress.trail)
    is_a_press = part.verb not in ("set", "find")
    if move and move.kind == "there":
        return Turn(Decision("" if progress.moves else "That is this page"))
    if move and move.kind == "arrive" and move.control:
        if is_a_press:
            return Turn(using.use_one_of([move.control], part, progress, situation))
        if part.verb == "find" and (label := move.control.label):
            return Turn(instead=(replace(part, words=as_quotation(label)),))
    elif move and _stays_in_its_row(move, goal, situation.page):
        going_on = replace(
            progress,
            is_committed=True,
            trail=progress.trail.after(move, situation.scene),
            moves=progress.moves + 1,
            before=situation.page,
            is_inside=progress.is_inside or bool(goal.within and move.control and move.control.id == goal.within),
        )
        return replace(_making(move, situation), then=partial(pursue, going_on))
    if is_a_press and not goal.literal and goal.within is None:
        guess = using.by_meaning(part, progress, situation)
        if guess := guess or (listing.from_only_dropdown(part, situation) if part.verb == "select" else None):
            return Turn(guess)
    return _lost(progress, "Sayward could not find how to")


def _stays_in_its_row(move: Move, goal: Goal, page: Page) -> bool:
    row = page.tree.nodes.get(goal.within) if goal.within is not None else None
    if row is None or move.control is None:
        return True
    holder = page.outline.parent.get(row.id)
    around = (move.control.node, *page.outline.ancestors(move.control.node))
    return not any(n is not row and n.tag == row.tag and page.outline.parent.get(n.id) is holder for n in around)


def _making(move: Move, situation: Situation) -> Decision:
    page, control = situation.page, move.control
    if move.kind == "back":
        return carry_out(page, Step(action="back"))
    if move.kind == "scroll" or control is None:
        step = Step(action="scroll", value="bottom", optional=True)
        return replace(carry_out(page, step), patience=_SECONDS_TO_LOAD)
    if move.kind == "hover":
        return carry_out(page, Step(action="hover", node=control.id, says=f"Pointed at {called(control)}"))
    return carry_out(page, Step(action="click", node=control.id))


def _after(turn: Turn, progress: Progress) -> Progress:
    is_new_subject = turn.subject is not None and turn.subject != progress.subject
    return replace(
        progress,
        parts=(*turn.instead, *progress.parts[1:]),
        trail=Trail() if turn.decision else progress.trail,
        subject=progress.subject if turn.subject is None else turn.subject,
        is_inside=turn.enters or (progress.is_inside and not is_new_subject),
        copied=progress.copied if turn.copied is None else turn.copied,
    )


def _then_the_rest(decision: Decision, progress: Progress, situation: Situation) -> Decision:
    if decision.tone == "problem" and progress.parts:
        return replace(decision, reply=sentences(decision.reply, "The rest was not done."))
    proposed = decision.dialogue.proposed if decision.dialogue else None
    steps = decision.steps or (proposed.steps if proposed else ())
    filled = {step.node for step in steps if step.action in ("fill", "type_keys", "select") and step.node is not None}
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
        return chained(decision, _offer_to_submit, situation)
    return decision


def _offer_to_submit(situation: Situation) -> Decision:
    """A suggestion taken in a form's only field leaves one thing to do."""
    page = situation.page
    buttons = acting.sending_buttons(page.controls, page)
    if len(situation.scene.forms.models) != 1 or len(buttons) != 1:
        return Decision("")
    dialogue = Dialogue(
        proposed=carry_out(page, Step(action="click", node=buttons[0].id)), about=Mention.of(buttons[0])
    )
    return Decision(f"Click {called(buttons[0])}? Say yes or no.", "question", dialogue=dialogue)


def _lost(progress: Progress, opening: str) -> Decision:
    rest = "The rest was not done." * (len(progress.parts) > 1)
    return problem(sentences(f"{opening} {brief(progress.parts[0].text, 80)}.", rest))
