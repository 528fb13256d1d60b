"""Brings into sight what a part needs, by the policy's moves, or gives up and says so."""

from dataclasses import dataclass, replace

from sayward.commands.consulting import consult
from sayward.commands.decision import Decision, Dialogue, Situation, problem
from sayward.commands.pursuit import listing, looking, obstacles, paging
from sayward.commands.pursuit.pressing import as_guess, by_meaning, use_one_of
from sayward.commands.pursuit.progress import Progress, Turn
from sayward.commands.pursuit.secrecy import may_hold_a_secret
from sayward.commands.replies import carry_out
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import brief, called, sentences
from sayward.planning.instruction import Part
from sayward.planning.policy import next_move
from sayward.planning.quoting import as_quotation
from sayward.planning.referents import is_hidden
from sayward.planning.row_phrase import read_phrase
from sayward.planning.rows import row_opener
from sayward.protocol import Step
from sayward.sites.goal import Goal, Move
from sayward.sites.openers import openers_of

MOST_MOVES = 25
_MOST_REFUSALS = 12
_SECONDS_TO_LOAD = 0.8


@dataclass(frozen=True)
class Detour:
    """A step that finishes no part, and where the instruction stands after it."""

    decision: Decision
    progress: Progress


def seek(goal: Goal, progress: Progress, situation: Situation) -> Turn | Detour | Decision:
    """A decision ends the instruction."""
    part = progress.parts[0]
    if len(progress.trail.tried) >= MOST_MOVES:
        return lost(progress, situation, f"After {MOST_MOVES} steps Sayward gave up on")
    goal = replace(goal, insistent=goal.insistent or progress.is_committed or goal.literal)
    if closer := obstacles.in_the_way(goal, progress, situation):
        return _detour(Move("click", closer), goal, progress, situation)
    move = _harmless_move(goal, progress, situation)
    if move and _leaves_for_a_box(move, goal, progress, situation):
        move = None
    is_a_press = part.verb not in ("set", "find")
    if move and move.kind == "there":
        return Turn(Decision("" if progress.moves else "That is this page"))
    if move and move.kind == "arrive" and move.control:
        if is_a_press:
            return Turn(as_guess(use_one_of([move.control], part, progress, situation)))
        name = as_quotation(move.control.label)
        if part.verb == "find" and move.control.label and part.words != name and progress.is_committed:
            return Turn(instead=(replace(part, words=name),))
    elif move := move or _last_resort(goal, progress, situation):
        return _detour(move, goal, progress, situation)
    if (
        part.verb == "find"
        and progress.is_committed
        and (searching := looking.through_search_box(goal, progress, situation))
    ):
        return searching
    guess = _guess(goal, part, progress, situation) if is_a_press else None
    return Turn(as_guess(guess)) if guess else lost(progress, situation, "Sayward could not find how to")


def _leaves_for_a_box(move: Move, goal: Goal, progress: Progress, situation: Situation) -> bool:
    """An instruction that opens with "tick" is about this page, so a misheard name is no reason to follow a link."""
    part = progress.parts[0]
    if progress.moves or part.said not in ("tick", "untick", "check", "uncheck") or move.kind != "click":
        return False
    is_a_link = move.control is not None and openers_of(situation.page).kind(move.control) == "link"
    return is_a_link and goal.within is None and not _is_evident(move, goal, part, situation)


def _harmless_move(goal: Goal, progress: Progress, situation: Situation) -> Move | None:
    trail = progress.trail
    for _ in range(_MOST_REFUSALS):
        move = next_move(goal, situation.scene, trail)
        if move is None or move.control is None or _stays_in_its_row(move, goal, situation.page):
            return move
        if move.kind == "arrive":
            return None
        trail = trail.after(move, situation.scene)
    return None


def _stays_in_its_row(move: Move, goal: Goal, page: Page) -> bool:
    row = page.tree.nodes.get(goal.within) if goal.within is not None else None
    if row is None or move.control is None:
        return True
    holder = page.outline.parent.get(row.id)
    around = (move.control.node, *page.outline.ancestors(move.control.node))
    return not any(n is not row and n.tag == row.tag and page.outline.parent.get(n.id) is holder for n in around)


def _last_resort(goal: Goal, progress: Progress, situation: Situation) -> Move | None:
    """Out of a dialog that the search itself opened, or on to a page that only a number leads to."""
    page, tried = situation.page, progress.trail.tried
    closer = obstacles.closer_of_dialog(situation)
    if tried and closer and closer.id not in tried[0].nodes:
        return Move("click", closer)
    turner = paging.next_page(page) if goal.insistent and goal.within is None else None
    # A page that was read already has come round again, or has not turned.
    is_read = any(
        t.content == hash(page.text) and t.move.kind == "click" and t.name == _name(turner, page) for t in tried
    )
    return Move("click", turner) if turner and not is_read else None


def _name(control: Control | None, page: Page) -> str:
    return openers_of(page).names[control] if control else ""


def _detour(move: Move, goal: Goal, progress: Progress, situation: Situation) -> Detour:
    way_in = row_opener(goal.within, situation.page) if goal.within is not None else None
    opens_row = way_in is not None and move.control is not None and move.control.id == way_in.id
    going_on = replace(
        progress,
        is_committed=True,
        trail=progress.trail.after(move, situation.scene),
        moves=progress.moves + 1,
        before=situation.page,
        is_inside=progress.is_inside or opens_row,
    )
    making = _making(move, situation.page)
    # In "archive the ticket about the printer", the row is known and its buttons are inside it.
    is_one_row = bool(progress.subject) and not read_phrase(progress.subject).is_several
    is_wanted = progress.is_committed or (opens_row and is_one_row)
    is_wanted = is_wanted or _is_evident(move, goal, progress.parts[0], situation)
    return Detour(making if is_wanted else as_guess(making), going_on)


def _is_evident(move: Move, goal: Goal, part: Part, situation: Situation) -> bool:
    """A lone command sets off only for what is quoted, is known to lie ahead, or is in a row of this list."""
    page, scene = situation.page, situation.scene
    if goal.literal or move.control is None:
        return goal.literal
    if goal.within is not None:
        return move.kind == "click" and openers_of(page).kind(move.control) != "link"
    if part.verb == "find" and not part.said:
        return move.control is paging.next_page(page)
    return is_hidden(goal.words, page) or len(scene.sites.route(goal, scene.page, scene.grounder.embed)) > 1


def _making(move: Move, page: Page) -> Decision:
    if move.kind == "back":
        return carry_out(page, Step(action="back"))
    if move.kind == "scroll" or move.control is None:
        step = Step(action="scroll", value="bottom", optional=True)
        return replace(carry_out(page, step), patience=_SECONDS_TO_LOAD)
    if move.kind == "hover":
        return carry_out(page, Step(action="hover", node=move.control.id, says=f"Pointed at {called(move.control)}"))
    # Words that only a style rule makes an opener are no control of the page's, so the step says its own name.
    says = "" if page.control(move.control.id) else f"Clicked {called(move.control)}"
    return carry_out(page, Step(action="click", node=move.control.id, says=says))


def _guess(goal: Goal, part: Part, progress: Progress, situation: Situation) -> Decision | None:
    """Quoted words, a row's action and a count must be met exactly."""
    if goal.literal or goal.within is not None or read_phrase(part.words).is_several:
        return None
    guess = by_meaning(part, progress, situation)
    return guess or (listing.from_only_dropdown(part, situation) if part.verb == "select" else None)


def lost(progress: Progress, situation: Situation, opening: str) -> Decision:
    is_secret = may_hold_a_secret(progress.instruction, progress.parts, situation.page)
    what = "do that part" if is_secret else brief(progress.parts[0].text, 80)
    news = sentences(f"{opening} {what}.", "The rest was not done." if progress.parts[1:] else "")
    left = ", then ".join(part.text for part in progress.parts) if progress.moves else progress.instruction
    consulting = consult(left, situation) if progress.is_committed and not is_secret else None
    if consulting is None or consulting.tone == "problem":
        return problem(news)
    question = sentences(news, "Ask the model? Say yes or no.")
    return Decision(question, "question", dialogue=Dialogue(proposed=consulting), secret=consulting.secret)
