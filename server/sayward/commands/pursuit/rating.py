"""Gives a rating on a row of stars: "give it four stars"."""

import re
from collections import defaultdict

from sayward.commands.decision import Intent, Situation
from sayward.commands.operate import operate
from sayward.commands.pursuit.progress import Turn
from sayward.page.controls import Control
from sayward.planning.instruction import Part
from sayward.planning.reference import COUNT, number_in
from sayward.planning.referents import is_pictured

_OUT_OF = rf" (?:out )?of (?:{COUNT})"
_STARS = re.compile(
    rf"(?:give|rate|leave|select|choose|pick|set) (?:[\w ]+? )??({COUNT})"
    rf"(?:(?:{_OUT_OF})?[- ]stars?(?: rating|{_OUT_OF})?|(?P<bare>{_OUT_OF}))",
    re.I,
)
_NAMED = re.compile(rf"(?:{COUNT})(?:{_OUT_OF})? stars?", re.I)
_FEWEST_STARS = 3


def rate(part: Part, situation: Situation) -> Turn | None:
    if part.within or not (found := _STARS.fullmatch(part.text)):
        return None
    if found["bare"] and not part.text.lower().startswith(("give", "rate")):
        return None
    named = [c for c in situation.page.controls if c.role == "radio" and _NAMED.fullmatch(c.label)]
    if len(fitting := [star for star in named if number_in(star.label) == number_in(found[1])]) == 1:
        return Turn(operate(Intent("check"), fitting[0], situation))
    page, siblings = situation.page, defaultdict[int, list[Control]](list)
    for control in page.controls:
        if control.face.box and is_pictured("star", control, page):
            siblings[page.outline.parent[control.id].id].append(control)
    scales, count = [stars for stars in siblings.values() if len(stars) >= _FEWEST_STARS], number_in(found[1])
    if len(scales) != 1 or not 0 < count <= len(scales[0]):
        return None
    # Such stars are often written in reverse, so that a style rule can light those to the left.
    stars = sorted(scales[0], key=lambda star: star.face.box or ())
    return Turn(operate(Intent("click"), stars[count - 1], situation))
