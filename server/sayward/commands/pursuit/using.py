"""The parts of an instruction that press, tick or choose something."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sayward.commands import finding
from sayward.commands.decision import Decision, Intent, Situation, problem
from sayward.commands.operate import act_or_ask, operate
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.replies import brief, called, carry_out
from sayward.commands.risk import is_risky_wording
from sayward.grounding.target import MAX_CHOICES, Found, Suits
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.planning.described_rows import EVERY, controls_in, rows_like, rows_round
from sayward.planning.goal import Goal
from sayward.planning.instruction import Part
from sayward.planning.quoting import as_quotation, unsealed
from sayward.planning.reference import Referents, is_closed, plainest, referents
from sayward.protocol import Step
from sayward_lm.words import match_key

PRONOUN = re.compile(r"(it|them|him|her|(that|this|the same)( \w+)?)", re.I)
_PURPOSE = re.compile(
    r" (?:in order |so as )?to (?!the |my |an? )[a-z]+ (?:it|them|him|her|this|that|the|my)\b.*", re.I
)
_MEANS = re.compile(r".* by (?:clicking|pressing|using|hitting|tapping)(?: on)? (.+)", re.I)
_RELATION = re.compile(
    r" (?:for|on|in|of|from|under|inside|within|next to|beside|by|belonging to|at the end of) ", re.I
)
_PATH = re.compile(r" ?(?:>|→|›|»|->) ?| / ")
_INTENTS = {
    "check": Intent("check"),
    "uncheck": Intent("uncheck"),
    "select": Intent("select"),
    "focus": Intent("focus"),
}


def suits_for(part: Part) -> Suits:
    return lambda control: part.verb not in ("check", "uncheck") or control.checked is not None


def use(part: Part, progress: Progress, situation: Situation) -> Attempt:
    page, words = situation.page, part.words
    pool = [control for control in page.controls if suits_for(part)(control)]
    whole = referents(words, pool, page)
    if not (whole.exact and whole.named):
        if (path := _PATH.split(words))[1:]:
            openings = (Part("open", as_quotation(name)) for name in path[:-1])
            return Turn(instead=(*openings, replace(part, words=as_quotation(path[-1]))))
        words = found[1] if (found := _MEANS.fullmatch(words)) else _PURPOSE.sub("", words)
        whole = referents(words, pool, page)
    part = replace(part, words=words)
    if part.within and (inside := _within(part, progress, situation)):
        return inside
    if PRONOUN.fullmatch(words) and progress.subject and not whole.controls:
        return _open_row(part, progress.subject, situation) or Goal(unsealed(progress.subject), insistent=True)
    inside = _within(replace(part, within=progress.subject), progress, situation) if progress.subject else None
    is_for_the_whole_page = whole.exact and len(whole.controls) == 1 and not _is_in_a_row(whole, page)
    if inside and (isinstance(inside, Turn) or not is_for_the_whole_page):
        return inside
    if not whole.exact:
        for head, tail in _splits(words):
            if inside := _within(replace(part, words=head, within=tail), progress, situation):
                return inside
    if whole.controls and (whole.exact or len(whole.controls) == 1):
        return Turn(use_one_of(whole.controls, part, progress, situation))
    if text := _text_called(words, page) if part.verb not in ("check", "uncheck") else None:
        return Turn(_click_text(text, part, page))
    if part.verb in ("open", "click", "select", "check", "uncheck") and (row := _open_row(part, words, situation)):
        return row
    sought = plainest(words)
    return Goal(sought.name or unsealed(words), suits_for(part), literal=sought.quoted)


def _splits(words: str) -> Iterator[tuple[str, str]]:
    """Into the thing, and what it is in: "Export in the File menu", "Bob's delete button"."""
    for found in _RELATION.finditer(words):
        yield words[: found.start()], words[found.end() :]
    if owned := re.fullmatch(r"(.+)['’]s (.+)", words):
        yield owned[2], owned[1]


def _is_in_a_row(found: Referents, page: Page) -> bool:
    row = next(rows_round(found.controls[0].node, page), None)
    return row is not None and row.tag in ("tr", "li", "article")


def _within(part: Part, progress: Progress, situation: Situation) -> Attempt | None:
    """None where no menu, row or section fits `part.within`."""
    page, document = situation.page, situation.scene.document
    pool = [control for control in page.controls if suits_for(part)(control)]
    sought, in_sight = plainest(part.words), referents(part.words, pool, page)
    opener = referents(part.within, [c for c in page.controls if not c.is_field], page)
    is_opener = opener.exact and opener.named and len(opener.controls) == 1
    rows = rows_like(part.within, document)
    if is_opener and (_is_an_opener(opener.controls[0], part.within) or not rows):
        holder = opener.controls[0]
        if _is_open(holder) or (in_sight.exact and in_sight.named and holder.role != "tab" and not is_closed(holder)):
            return (
                Turn(instead=(replace(part, within=""),))
                if len(in_sight.controls) < 2
                else _nearest(part, holder.node, in_sight, progress, situation)
            )
        return Turn(instead=(Part("open", part.within), replace(part, within="")))
    if progress.is_inside and part.within == progress.subject and len(rows) < 2:
        return None
    if not rows:
        if re.search(r"\b(menu|tab|section|folder|panel)$", part.within, re.I) and not in_sight.exact:
            return Turn(instead=(Part("open", part.within), replace(part, within="")))
        return None
    if rows[1:] and EVERY.search(part.within):
        return _in_each(part, rows, progress, situation)
    fits = [referents(part.words, [c for c in controls_in(row, page) if c in pool], page) for row in rows]
    if controls := [control for fit in fits for control in fit.controls]:
        return Turn(use_one_of(controls, part, progress, situation), subject=part.within)
    has_twins = in_sight.controls[1:] and len(rows) == 1 and in_sight.named
    if has_twins and (nearest := _nearest(part, rows[0], in_sight, progress, situation)):
        return nearest
    # A row's menu may be drawn elsewhere on the page.
    new = [c for c in in_sight.controls if progress.before and not progress.before.control(c.id)]
    if len(new) == 1 and progress.trail.tried:
        return Turn(use_one_of(new, part, progress, situation), subject=part.within)
    if rows[1:] or not sought.name:
        return None
    return Goal(sought.name, suits_for(part), sought.quoted, insistent=True, within=rows[0].id)


def _is_an_opener(control: Control, words: str) -> bool:
    is_called_so = re.search(r"\b(menu|tab|section|folder|panel)\b", words, re.I)
    return bool(is_called_so or control.role == "tab" or control.node.attr("aria-expanded") or is_closed(control))


def _is_open(control: Control) -> bool:
    return "true" in (control.node.attr("aria-expanded"), control.node.attr("aria-selected") * (control.role == "tab"))


def _nearest(part: Part, anchor: Node, found: Referents, progress: Progress, situation: Situation) -> Turn | None:
    """The one of several twins that shares a smaller part of the page with the anchor than any other does."""
    outline = situation.page.outline
    for holder in (anchor, *outline.ancestors(anchor)):
        if inside := [c for c in found.controls if any(a is holder for a in outline.ancestors(c.node))]:
            return Turn(use_one_of(inside, part, progress, situation)) if len(inside) == 1 else None
    return None


def _in_each(part: Part, rows: Sequence[Node], progress: Progress, situation: Situation) -> Turn:
    page = situation.page
    fits = (referents(part.words, list(filter(suits_for(part), controls_in(row, page))), page).controls for row in rows)
    decisions = [use_one_of(controls[:1], part, progress, situation) for controls in fits if controls]
    asked = [d.dialogue.proposed for d in decisions if d.dialogue and d.dialogue.proposed]
    together = carry_out(page, *(step for decision in (asked or decisions) for step in decision.steps))
    if len(decisions) < len(rows):
        return Turn(problem(f"Not every one of those has “{brief(unsealed(part.words))}”. Say them one at a time."))
    if not asked:
        return Turn(together)
    question, dialogue = decisions[0].reply.partition("?")[0], decisions[0].dialogue
    assert dialogue
    reply = f"{question} on {len(asked)} rows? Say yes or no."
    return Turn(Decision(reply, "question", dialogue=replace(dialogue, proposed=together)))


def _open_row(part: Part, words: str, situation: Situation) -> Turn | None:
    page = situation.page
    rows = rows_like(words, situation.scene.document)
    if not rows or (rows[1:] and not EVERY.search(words) and len(rows) > MAX_CHOICES):
        return None
    if rows[1:] and EVERY.search(words) and part.verb != "open":
        return _in_each(replace(part, words="checkbox"), rows, Progress(()), situation)
    mains = [main for row in rows if (main := _main_control(row, part, page))]
    return (
        Turn(use_one_of(mains, part, Progress(()), situation), subject=words, enters=part.verb == "open")
        if mains
        else None
    )


def _main_control(row: Node, part: Part, page: Page) -> Control | None:
    inside = controls_in(row, page)
    boxes = [control for control in inside if control.checked is not None]
    if part.verb in ("check", "uncheck") or (part.verb == "select" and boxes):
        return boxes[0] if len(boxes) == 1 else None
    links = [control for control in inside if control.role == "link" and control.text]
    ways_in = [c for c in inside if re.match(r"(open|view|details|select|choose|book|read)\b", c.label, re.I)]
    only = inside * (len(inside) == 1 and part.verb != "open")
    return next(
        iter([*filter(None, [page.control(row.id)]), *ways_in * (part.verb == "select"), *links, *ways_in, *only]), None
    )


def use_one_of(controls: Sequence[Control], part: Part, progress: Progress, situation: Situation) -> Decision:
    # Of twins, the one that the last step brought up, or that goes with the field just filled.
    new = [control for control in controls if progress.before and not progress.before.control(control.id)]
    controls = new if len(new) == 1 else _beside_last(controls, progress, situation.page)
    control, intent = controls[0], _INTENTS.get(part.verb, Intent("click"))
    if controls[1:]:
        return act_or_ask(intent, Found(tuple(controls[:MAX_CHOICES]), exact=True), situation)
    if part.verb in ("open", "expand") and _is_open(control):
        return Decision(f"{called(control)} is open already")
    if part.said in ("click", "click on", "toggle") or control.checked is None or part.verb in _INTENTS:
        return operate(intent, control, situation)
    return operate(Intent("check"), control, situation)


def _beside_last(controls: Sequence[Control], progress: Progress, page: Page) -> Sequence[Control]:
    last = page.control(progress.used)
    for holder in page.outline.ancestors(last.node) if last and controls[1:] else ():
        if inside := [c for c in controls if any(a is holder for a in page.outline.ancestors(c.node))]:
            return inside
    return controls


def _text_called(words: str, page: Page) -> Node | None:
    """Plain text that is named outright. A page may be listening for clicks on it from further out."""
    sought = plainest(words)
    key = match_key(sought.name)
    holders = [
        node
        for node in (page.outline.order if key and (sought.quoted or sought.kind) else ())
        if not node.hidden
        and node.tag not in ("title", "option")
        and any(isinstance(child, str) and key in match_key(child) for child in node.rendered)
        and match_key(page.outline.text(node)) == key
    ]
    return holders[0] if len(holders) == 1 and not is_risky_wording(sought.name) else None


def _click_text(node: Node, part: Part, page: Page) -> Decision:
    return carry_out(page, Step(action="click", node=node.id, says=f"Clicked {brief(page.outline.text(node))}"))


def by_meaning(part: Part, progress: Progress, situation: Situation) -> Decision | None:
    """What the grounding model makes of the part, as if it had been said alone."""
    alone = replace(situation, heard=replace(situation.heard, text=part.text, alternatives=()))
    found = finding.find(unsealed(part.words), alone, suits_for(part))
    if not found.controls:
        return None
    return (
        use_one_of(found.controls, part, progress, alone)
        if found.sure
        else act_or_ask(_INTENTS.get(part.verb, Intent("click")), found, alone)
    )
