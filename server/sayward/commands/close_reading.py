"""Looking closely at the reading place: by sentence, word or character, and at where a link leads."""

import re
from dataclasses import replace

from rapidfuzz import fuzz

from sayward.commands.command import Command
from sayward.commands.decision import Decision, Situation, Slots, problem
from sayward.commands.reading_state import ReadingState
from sayward.page.controls import Control
from sayward.phrasing import brief, called
from sayward.reading.links import leads_to
from sayward.reading.passages import sentences_in
from sayward.reading.spelling import spelled
from sayward.reading.spot import Spot
from sayward_lm.words import words_of

Stretch = tuple[int, int]

_PATTERNS = {"word": r"\w+(?:\S*\w)?", "character": ".", "letter": "."}


def _stretches(text: str, unit: str) -> list[Stretch]:
    if unit in _PATTERNS:
        return [found.span() for found in re.finditer(_PATTERNS[unit], text)]
    stretches, end = [], 0
    for sentence in sentences_in(text):
        start = text.index(sentence, end)
        end = start + len(sentence)
        stretches.append((start, end))
    return stretches


def _last_stretch(situation: Situation) -> Stretch | None:
    """It lapses if the focus or a redrawing has taken the reading place to other words."""
    state, here = situation.dialogue.reading, situation.place
    return state.stretch if state.spot and state.spot.text == here.text else None


def stretch_read(situation: Situation) -> str:
    stretch = _last_stretch(situation)
    return situation.place.text[slice(*stretch)] if stretch else ""


def _starting_point(situation: Situation) -> int:
    """Where in its block the passage being read, or the control at the reading place, begins."""
    here, state = situation.place, situation.dialogue.reading
    control = situation.page.control(here.node.id) if here.node else None
    words = state.unread[0].text[:60] if state.is_under_way else control.label if control else ""
    found = fuzz.partial_ratio_alignment(words, here.text) if words else None
    return found.dest_start if found else 0


def _move(slots: Slots, situation: Situation) -> Decision | None:
    state, focused = situation.dialogue.reading, situation.page.focused
    if focused and focused.takes_text and not state.is_latest:
        return None
    unit, is_forward = words_of(slots["stretch"])[0], "previous" not in words_of(slots["order"])
    here, last = situation.place, _last_stretch(situation)
    document, index = here.document, here.index
    own = _stretches(here.text, unit) if here.node or not is_forward else []
    start = last[0] if last else _starting_point(situation) if here.node else len(here.text)
    # After a whole sentence, "next word" begins with its first.
    is_fresh = not any(s == last for s in own) and len(own) > 1 and not (state.is_under_way and unit == "sentence")
    ahead = [s for s in own if s[0] > start or (is_fresh and s[1] > start)]
    candidates = ahead if is_forward else [s for s in own if s[1] <= start]
    while not candidates:
        index += 1 if is_forward else -1
        if not 0 <= index < len(document.blocks) or not document.is_in_reach(document.blocks[index].position):
            return problem(f"No {'next' if is_forward else 'previous'} {unit}.")
        candidates = _stretches(document.blocks[index].text, unit)
    block, stretch = document.blocks[index], candidates[0 if is_forward else -1]
    words = block.text[slice(*stretch)]
    state = ReadingState(Spot(document, block.node, block.position), situation.page.view.focus, (), True, stretch)
    return Decision(spelled(words) if unit in ("character", "letter") else words, "plain", reading=state)


def controls_at(here: Spot) -> list[Control]:
    """The one that the reading place is on or in, or else all those of its block."""
    if here.node is None:
        return []
    page = here.document.page
    around = (page.control(node.id) for node in (here.node, *page.outline.ancestors(here.node)))
    return list(filter(None, around))[:1] or (here.document.blocks[here.index].controls if here.index >= 0 else [])


def _answer(words: str, situation: Situation) -> Decision:
    return Decision(words, "plain", dialogue=None, reading=replace(situation.dialogue.reading, is_latest=True))


def _destination(slots: Slots, situation: Situation) -> Decision | None:
    links = [control for control in controls_at(situation.place) if control.role == "link"]
    if len(links) != 1:
        return problem("The reading place is not on a link. Say “next link”.")
    [link] = links
    where = leads_to(link, situation.page) or "which does not say where it leads"
    return _answer(f"{called(link)}, {where}" + ", in a new tab" * (link.node.attr("target") == "_blank"), situation)


def _title(slots: Slots, situation: Situation) -> Decision | None:
    return _answer(brief(situation.page.view.title, 300) or "This page has no title.", situation)


COMMANDS = (
    Command(
        "next_stretch",
        "[read [the]] $order $stretch",
        "Read on or back by a sentence, word or character. “Spell it” then spells that.",
        ("next sentence", "previous word"),
        _move,
        slots={"stretch": "sentence | word | character | letter"},
    ),
    Command(
        "link_destination",
        "where does (this | that | it | (this | that | the) link) (go | lead) [to]"
        " | (what is | what's) (this | that) link | [read [the]] link (destination | address)",
        "Hear where the link at the reading place leads, without following it.",
        ("where does this link go",),
        _destination,
    ),
    Command("read_title", "(read | say) [the] [page] title", "Hear the page's title.", ("read the title",), _title),
)
