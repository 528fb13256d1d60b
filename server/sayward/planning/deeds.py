"""Reads a part whose verb is a control into that control, its row, and the parts that finish what it begins."""

import re
from dataclasses import dataclass, replace

from sayward.page.page import Page
from sayward.planning.instruction import Part
from sayward.planning.quoting import QUOTED, as_quotation
from sayward.planning.referents import referents

# The verbs of parts that nobody says.
WRITE_TEXT, WRITE_NAME, FINISH = "write text", "write name", "finish"
ARTICLES = re.compile(r" (it|them|the|my|our|your|this|that|an?|as)\b", re.I)
_INTRODUCES_TEXT = (
    r"(?:with|using)(?: the| a)?(?: text| message| words| reply| comment| note)?|saying(?: that)?|to say|that says|:"
)
_WITH_TEXT = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<row>.*?),? ?(?:{_INTRODUCES_TEXT}) (?P<text>.+)",
        rf"(?P<row>.*?) ?(?P<text>{QUOTED})",
        rf"(?P<text>{QUOTED}) (?P<row>(?:to|on) .+)",
        r"(?P<row>\S+(?: \S+)?) that (?P<text>.+)",
    )
]
_WITH_NAME = re.compile(r"(.*?)(?: on| along)? (?:to|with|as) ((?!.* (?:to|with|as) ).+)", re.I)
_BEFORE_A_ROW = re.compile(r" (?:for|on|of|from|to) ", re.I)
_WRITES = ("reply", "comment", "post")
_NAMES_ANOTHER = ("forward", "share", "send", "rename", "assign", "invite", "move")


@dataclass(frozen=True)
class Deed:
    """The control's name, the words for its row, and the parts that finish what it begins."""

    name: str
    row: str
    follows: tuple[Part, ...] = ()


def _by_its_button(verb: str, words: str, page: Page) -> Deed | None:
    """In "book a service for the red van", the rows' buttons say "Book service"."""
    for cut in _BEFORE_A_ROW.finditer(words):
        name = ARTICLES.sub("", f"{verb} {words[: cut.start()]}")
        found = referents(as_quotation(name), page.controls, page)
        if name != verb and found.by_whole_name and found.controls[1:]:
            return Deed(as_quotation(name), words[cut.end() :])
    return None


def read_deed(verb: str, words: str, page: Page) -> Deed:
    if named := _by_its_button(verb, words, page):
        return named
    deed = Deed(verb, words)
    if verb in _WRITES and (found := next(filter(None, (shape.fullmatch(words) for shape in _WITH_TEXT)), None)):
        deed = Deed(verb, found["row"], (Part("act", found["text"], WRITE_TEXT), Part("act", verb, FINISH)))
    elif verb in _NAMES_ANOTHER and (found := _WITH_NAME.fullmatch(words)):
        name = "forward" if verb == "send" else verb
        deed = Deed(name, found[1], (Part("act", found[2], WRITE_NAME), Part("act", name, FINISH)))
    elif verb in ("mark", "flag") and (
        found := re.fullmatch(r"(.+) as (\w+)|(.+) (important|read|unread|done)", words)
    ):
        deed = Deed(found[2] or found[4], found[1] or found[3])
    elif verb in ("add", "remove") and (found := re.fullmatch(r"(.+?) (to|from) (?:the |my )?([a-z]+)", words)):
        deed = Deed(f"add {found[2]} {found[3]}" if verb == "add" else verb, found[1])
    return replace(deed, row=re.sub(r"^(?:to|on|for) ", "", deed.row, flags=re.I))
