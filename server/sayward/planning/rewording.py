"""Turns roundabout ways of asking into the plain ones that the splitter knows."""

import re

from sayward.planning.quoting import QUOTED
from sayward.planning.verbs import VERB

_START = r"(?:^|(?<=[,.;] )|(?<=and )|(?<=then ))"
_FEW_WORDS = r"(?:[\w-]+ ){0,3}?"
_RUMMAGE = (
    r"(?:browse|navigate|look|go|search|switch|expand|unfold|open(?: up)?|check|page|scroll|dig|hunt|click|flip|flick|"
    r"cycle|explore|try|move|work|toggle)"
)
_HIDING_PLACES = r"(?:tabs|sections|folders|menus|submenus|pages|panels|groups|branches|tree|accordions?)"
_ALL_OVER = (
    rf"{_RUMMAGE} (?:(?:through|between|among|across|around|each|every) {_FEW_WORDS}[\w-]+|"
    rf"(?:in |into )?(?:all )?(?:of )?(?:the |these |my )?(?:\w+ )?{_HIDING_PLACES})(?: below| above| here)?"
)
_FIND = r"(?:find|locate|look for|spot|uncover|discover|come across)"
_SO_AS_TO = r"(?:(?:in order |so as )?to|until you|till you)"
_NAMED_THING = rf"an? ({_FEW_WORDS}(?:(?:called|named|label+ed|titled) [^,.;]+|{QUOTED}))"
_TYPE = r"(?:enter|type(?: in)?|write|input|put)"
_DIAL = r"[^,.;]*\b(?:slider|spinner|dial|knob|handle|fader)s?\b[^,.;]*?"

_RULES = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in (
        # Where to look is the planner's business: "go through the tabs until you find…".
        (rf"{_START}{_ALL_OVER}(?:,? {_SO_AS_TO}|,? and(?: then)?|[,.;](?: then)?) (?:{_FIND}|reach|get to)\b", "find"),
        (rf"{_START}{_ALL_OVER} (?:looking )?for\b", "find"),
        (rf",? {_SO_AS_TO} {_FIND}\b(?= and | the | an? | “)", ", then find"),
        (
            rf"^(?:there|somewhere|one of|hidden|in one)\b[^,.;“]*?\b(?:is|has|holds|contains) {_NAMED_THING}",
            r"find the \1",
        ),
        (rf"{_START}use (the {_FEW_WORDS}\w+) to ({_TYPE}) ({QUOTED}|\S+)(?=[,.;]| and | then |$)", r"\2 \3 into \1"),
        (rf"{_START}use (the {_FEW_WORDS}\w+),? (?:to|, then) (?={VERB})", r"using \1, "),
        (r"\b(turn|switch) (?!on |off |to )([^,.;]+?) (on|off)(?=[,.;]| and | then |$)", r"\1 \3 \2"),
        (r"\b(log|sign) (?:me|us) (in|on|out|up)\b", r"\1 \2"),
        (rf"^(?!{VERB})(?=[^,.;]+(?:>|→|›|»)[^,.;]+)", "select "),
        (rf"^(.+?),? but ({VERB}[^,.;]*) first$", r"\2, then \1"),
        (rf"{_START}(?:drag|move|pull|push|turn|bring)(?= {_DIAL} (?:to|until|all the way) )", "set"),
        (r" (?:until|so that|so) (?:it|the value) (?:reads|shows|says|is)\b", " to"),
        (rf"{_START}(?:increase|raise|bump up|turn up) ([^,.;]+?) by (\w+)", r"set \1 to \2 more"),
        (rf"{_START}(?:decrease|lower|reduce|turn down) ([^,.;]+?) by (\w+)", r"set \1 to \2 less"),
        (rf"{_START}(?:increase|raise|decrease|lower|reduce)(?= [^,.;]+? to )", "set"),
        (rf"{_START}(?:finish|end|confirm) (?:with|by (?:click|press|hitt)ing)\b", "click"),
    )
]


def reworded(text: str) -> str:
    """Its quotations are sealed, so no rule reaches into them."""
    for pattern, plain in _RULES:
        text = pattern.sub(plain, text)
    return text
