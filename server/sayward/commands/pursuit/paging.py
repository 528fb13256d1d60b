"""Turns the pages of a list, to a page's number or to a position that is not on this one."""

import re
from dataclasses import replace

from sayward.commands.decision import Situation, problem
from sayward.commands.pursuit.pressing import clicking
from sayward.commands.pursuit.progress import Progress, Turn
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.instruction import Part
from sayward.planning.lists import controls_in, text_of
from sayward.planning.reference import COUNT, POSITION, number_in
from sayward.planning.referents import referents
from sayward.planning.row_phrase import read_phrase
from sayward.planning.rows import rows_like
from sayward.planning.verbs import PRESSES
from sayward.sites.openers import openers_of

_PAGE = re.compile(rf"(?:(.+) (?:on|of|from) )?(?:results? )?page (?:number )?({COUNT})", re.I)
_WHERE_WE_ARE = re.compile(r"\bpage (\d+) (?:of|/) (\d+)", re.I)
_IS_CURRENT = re.compile(r"\b(active|current|selected)\b")
_LONGEST_PAGER = 80


def _numbers(page: Page) -> dict[int, Control]:
    """The page numbers: controls that count upwards side by side, with hardly a word among them."""
    for control in (control for control in page.controls if control.text == "2" and not control.is_field):
        for holder in list(page.outline.ancestors(control.node))[:3]:
            text = page.outline.text(holder)
            if (
                len(text) < _LONGEST_PAGER
                and re.search(r"\b1\W*2\b|^\W*12", text)
                and holder.tag not in ("tr", "tbody")
            ):
                return {int(c.text): c for c in controls_in(holder, page) if c.text.isdecimal()}
    return {}


def _current(page: Page) -> int:
    for number, control in _numbers(page).items():
        around = (control.node, page.outline.parent[control.id])
        if any(n.attr("aria-current") not in ("", "false") or _IS_CURRENT.search(n.attr("class")) for n in around):
            return number
    return int(found[1]) if (found := _WHERE_WE_ARE.search(page.text)) else 1


def next_page(page: Page) -> Control | None:
    openers, is_counted = openers_of(page), _WHERE_WE_ARE.search(page.text)
    pagers = (c for c in page.controls if openers.kind(c) == "pager")
    # Beside "Page 1 of 3", a "Next" that sends no form is no step of one.
    plain = (c for c in page.controls if is_counted and c.label == "Next" and not openers.is_ruled_out(c))
    has_answers = any(control.is_field and control.value for control in page.controls)
    return next(pagers, None) or (None if has_answers else next(plain, None)) or _numbers(page).get(_current(page) + 1)


def turn_first(part: Part, progress: Progress, situation: Situation) -> Turn | None:
    if part.verb not in (*PRESSES, "act", "find") or part.anchor:
        return None
    if (found := _PAGE.fullmatch(part.words)) and not situation.scene.index.named(part.words):
        rest = (replace(part, words=found[1]),) if found[1] else ()
        return _to_page(number_in(found[2]), part, rest, situation.page)
    last = re.fullmatch(r"(?:the )?(?:last|final) page", part.words, re.I) and _WHERE_WE_ARE.search(situation.page.text)
    if last and not referents("last", situation.page.controls, situation.page).controls:
        return _to_page(int(last[2]), part, (), situation.page)
    return (
        _to_position(part, situation) if progress.is_committed or re.search(r"\b(result|row)\b", part.words) else None
    )


def _to_page(number: int, part: Part, rest: tuple[Part, ...], page: Page) -> Turn | None:
    if number == _current(page) and (rest or part.passed):
        return Turn(instead=rest)
    if control := _numbers(page).get(number):
        return Turn(clicking(control, page), instead=rest)
    if number > _current(page) and page.text not in part.passed and (control := next_page(page)):
        if _WHERE_WE_ARE.search(page.text) or _numbers(page):
            return Turn(clicking(control, page), instead=(replace(part, passed=(page.text,)),))
        return Turn(clicking(control, page), instead=(*[Part("click", f"“{control.label}”")] * (number - 2), *rest))
    return None


def _to_position(part: Part, situation: Situation) -> Turn | None:
    page, words = situation.page, part.within or part.words
    read, position = read_phrase(words), POSITION.search(words)
    if not position or read.count or not read.place or read.place < 2:
        return None
    # In "Download in the sixth row", the rows are those of the words from the position on.
    noun = words[position.end() :].strip() or words[: position.start()]
    if not part.passed and (referents(words, page.controls, page).controls or not next_page(page)):
        return None
    shown = tuple(text_of(row, page) for row in rows_like(f"all {noun}", situation.scene.document))
    earlier = tuple(text for text in part.passed if text not in shown)
    place = read.place - len(earlier)
    if not shown or (place <= len(shown) and not part.passed):
        return None
    if place <= len(shown):
        here = POSITION.sub(f"number {place}" if position.end() == len(words) else f"{place}th", words, 1)
        return Turn(
            instead=(replace(part, within=here, passed=()) if part.within else replace(part, words=here, passed=()),)
        )
    if (*earlier, *shown) != part.passed and (control := next_page(page)):
        return Turn(clicking(control, page), instead=(replace(part, passed=(*earlier, *shown)),))
    return Turn(problem(f"There are only {len(earlier) + len(shown)} of those."))
