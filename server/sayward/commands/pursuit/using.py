"""The parts of an instruction that press, tick or choose one thing."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sayward.commands.decision import Situation, problem
from sayward.commands.pursuit import paging, placing
from sayward.commands.pursuit.pressing import as_guess, suited, suits_for, use_one_of
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.pursuit.suggestions import by_spelling
from sayward.commands.replies import carry_out
from sayward.commands.risk import is_risky_wording
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.phrasing import brief
from sayward.planning.instruction import Part
from sayward.planning.lists import ROW_TAGS, own_text, rows_round, shown_nodes
from sayward.planning.looks import looking_like
from sayward.planning.quoting import as_quotation, unsealed
from sayward.planning.reference import PRONOUN, is_only_a_kind, plainest
from sayward.planning.referents import Referents, is_hidden_as_written, referents
from sayward.planning.row_phrase import read_phrase
from sayward.planning.rows import rows_like
from sayward.planning.verbs import PRESSES, TICKS
from sayward.protocol import Step
from sayward.sites.goal import Goal
from sayward_lm.words import match_key

_PURPOSE = re.compile(
    r" (?:in order |so as )?to (?!the |my |an? )[a-z]+ (?:it|them|him|her|this|that|the|my)\b.*", re.I
)
_MEANS = re.compile(r".* by (?:clicking|pressing|using|hitting|tapping)(?: on)? (.+)", re.I)
_RELATION = re.compile(
    r" (?:for|on|in|of|from|under|inside|within|next to|beside|by|belonging to|at the end of) ", re.I
)
_DESCRIBES_A_ROW = re.compile(r"\b(from|by|about|for|called|named|titled|row|message|e-?mail)\b|“", re.I)
_OWNER = re.compile(r"(.+)['’]s (.+)")
_PATH = re.compile(r" ?(?:->|>|→|›|») ?| / ")


def use(part: Part, progress: Progress, situation: Situation) -> Attempt:
    if part.anchor:
        return placing.in_its_row(part, progress, situation)
    page, pool = situation.page, suited(part, situation.page)
    if not referents(part.words, pool, page).by_whole_name and (turn := _restated(part, progress)):
        return turn
    whole = referents(part.words, pool, page)
    if part.verb in PRESSES and not whole.by_whole_name and (seen := _by_looks(part, progress, situation)):
        return seen
    if placed := _placed(part, whole, progress, situation):
        return placed
    if hidden_twin := _hidden_as_written(part, whole, page):
        return hidden_twin
    if whole.controls and (whole.exact or len(whole.controls) == 1):
        using = use_one_of(whole.controls, part, progress, situation)
        return Turn(using if whole.exact or progress.subject else as_guess(using))
    if suggestion := by_spelling(part.words, pool, situation):
        return Turn(suggestion)
    if part.verb not in TICKS and (text := text_called(part.words, page)):
        return Turn(carry_out(page, Step(action="click", node=text.id, says=f"Clicked {brief(own_text(text))}")))
    if part.verb in (*PRESSES, *TICKS) and (row := placing.open_row(part, part.words, situation)):
        is_plainly_a_row = read_phrase(part.words).picks or _DESCRIBES_A_ROW.search(part.words) or not row.decision
        return row if is_plainly_a_row else replace(row, decision=row.decision and as_guess(row.decision))
    found = list(filter(progress.is_new, pool))
    if progress.has_searched and len(found) == 1 and read_phrase(part.words).place in (1, -1):
        # One result makes no list.
        return Turn(use_one_of(found, part, progress, situation))
    if later := _on_a_later_page(part, situation):
        return later
    sought = plainest(part.words)
    return Goal(sought.name or unsealed(part.words), suits_for(part), literal=sought.quoted)


def _by_looks(part: Part, progress: Progress, situation: Situation) -> Turn | None:
    page = situation.page
    nodes, is_every = looking_like(part.words, page)
    if nodes[1:] and not is_every:
        controls = list(filter(None, (page.control(node.id) for node in nodes)))
        return Turn(use_one_of(controls, part, progress, situation)) if len(controls) == len(nodes) else None
    steps = (Step(action="click", node=node.id, says=f"Clicked {brief(part.words)}") for node in nodes)
    return Turn(carry_out(page, *steps)) if 0 < len(nodes) <= placing.MOST_ROWS else None


def _restated(part: Part, progress: Progress) -> Turn | None:
    """A path as its steps, a pronoun as its noun, and a purpose left out."""
    if (path := _PATH.split(part.words))[1:] and all(path):
        openings = (Part("open", as_quotation(name)) for name in path[:-1])
        return Turn(instead=(*openings, replace(part, words=as_quotation(path[-1]))))
    if progress.subject and PRONOUN.fullmatch(part.words) and not PRONOUN.fullmatch(progress.subject):
        return Turn(instead=(replace(part, words=progress.subject),), subject="")
    words = found[1] if (found := _MEANS.fullmatch(part.words)) else _PURPOSE.sub("", part.words)
    words = re.sub(r" (?:again|once more)$", "", words) if progress.moves else words
    return Turn(instead=(replace(part, words=words),)) if words != part.words else None


def _placed(part: Part, whole: Referents, progress: Progress, situation: Situation) -> Attempt | None:
    """In the place that the part names, or else in the row that the instruction is about."""
    is_there_already = progress.is_inside and part.within == progress.subject
    if part.within and not is_there_already and (inside := placing.within(part, progress, situation)):
        return inside
    if part.within and not (is_there_already or whole.controls) and (unclear := _which_row(part, situation)):
        return unclear
    for thing, place in () if whole.exact else _splits(part.words):
        place = progress.subject if progress.subject and PRONOUN.fullmatch(place) else place
        split = replace(part, words=thing, within=place)
        if _is_a_place(thing, place, part, situation) and (inside := placing.within(split, progress, situation)):
            return inside
    rows = rows_like(progress.subject, situation.scene.document) if progress.subject else []
    is_another_row = part.verb in TICKS and not whole.controls and rows_like(part.words, situation.scene.document)
    if not rows or is_another_row or (progress.is_inside and not rows[1:]):
        return None
    is_for_the_whole_page = whole.exact and len(whole.controls) == 1 and not _is_in_a_row(whole, situation.page)
    if is_for_the_whole_page:
        return None
    if inside := placing.in_rows(replace(part, within=progress.subject), rows, progress, situation):
        return inside
    # The control is inside one of several rows, so the person is asked which to open.
    may_ask = not (whole.controls or progress.is_inside or read_phrase(part.words).picks)
    opening = placing.open_row(Part("open", ""), progress.subject, situation) if may_ask else None
    return opening and replace(opening, instead=(part,))


def _which_row(part: Part, situation: Situation) -> Turn | None:
    """A search of the whole page would find the control in some other row."""
    count = len(rows_like(part.within, situation.scene.document))
    unclear = problem(f"{count} rows fit “{brief(unsealed(part.within))}”. Say it again with “first” or “second”.")
    return Turn(replace(unclear, exact=plainest(part.words).quoted)) if count > 1 else None


def _is_a_place(thing: str, place: str, part: Part, situation: Situation) -> bool:
    """In "the second post by Ann", Ann is no place: all the words describe one row."""
    page = situation.page
    is_a_control = referents(thing, suited(part, page), page).controls
    return bool(is_a_control or is_only_a_kind(place) or not rows_like(part.words, situation.scene.document))


def _splits(words: str) -> Iterator[tuple[str, str]]:
    """Into the thing, and what it is in: "Export in the File menu", "Bob's delete button"."""
    for found in _RELATION.finditer(words):
        yield words[: found.start()], words[found.end() :]
    if owned := _OWNER.fullmatch(words):
        yield owned[2], owned[1]


def _is_in_a_row(found: Referents, page: Page) -> bool:
    row = next(rows_round(found.controls[0].node, page), None)
    return row is not None and row.tag in ROW_TAGS


def _hidden_as_written(part: Part, whole: Referents, page: Page) -> Goal | None:
    """“Abbey” in a closed tab is meant before “abbey” in sight."""
    sought = plainest(part.words)
    if not sought.quoted or any(sought.name in (control.label, control.text) for control in whole.controls):
        return None
    if whole.controls and is_hidden_as_written(sought.name, page):
        return Goal(sought.name, lambda control: sought.name in (control.label, control.text), literal=True)
    return None


def _on_a_later_page(part: Part, situation: Situation) -> Turn | None:
    """ "Ann's phone number", where the page shows other people's."""
    page = situation.page
    for thing, owner in _splits(part.words):
        is_absent = not read_phrase(owner).picks and not rows_like(owner, situation.scene.document)
        if is_absent and not is_only_a_kind(owner) and referents(thing, page.controls, page).named:
            return Turn(instead=(Part("find", owner), replace(part, words=thing))) if paging.next_page(page) else None
    return None


def text_called(words: str, page: Page) -> Node | None:
    """Plain text that is named outright. A page may be listening for clicks on it from further out."""
    sought = plainest(words)
    key = match_key(sought.name)
    if not key or not (sought.quoted or sought.kind) or is_risky_wording(sought.name):
        return None
    holders = [n for n in shown_nodes(page) if match_key(own_text(n)) == key == match_key(page.outline.text(n))]
    return holders[0] if len(holders) == 1 else None
