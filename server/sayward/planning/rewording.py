"""Turns roundabout ways of asking into the plain ones that the splitter knows."""

import re

from sayward.planning.quoting import QUOTED
from sayward.planning.reference import COUNT, NTH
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
_END = r"(?=[,.;]| and | then |$)"
_THAT_APPEARS = r"(?: that (?:comes? up|appears?|shows? up)| you (?:get|see))"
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
        (rf"{_START}only (select|choose|pick|tick|check|enable|turn on) ", r"\1 only "),
        (
            rf"{_START}(?:keep|leave) (?:only|just) ([^.;]+?)(?: ticked| checked| selected| on)?(?=$|[.;])",
            r"tick only \1",
        ),
        (rf"{_START}take ([^,.;]+?) (?:out of|off) (?=(?:the|my) [a-z]+{_END})", r"remove \1 from "),
        (rf"{_START}(?:search for|look up|find) [^,.;]+? by (?:typing|entering|searching for)\b", "search for"),
        (rf"{_START}(?:turn|push|drag|move|put) (?=the [^,.;]+? all the way (?:up|down){_END})", "set "),
        (r"\bprior to\b", "before"),
        (r",? (?:(?:al)?though|however,?|yet) (?=first\b|before\b|only after\b)", ", but "),
        (r"^having (?:first )?(?=[^,]+,)", "after "),
        (r"(?:, having(?: first)?| having first) ", " after "),
        (rf"{_START}(?:do|run|perform) a search (?:for|on)\b", "search for"),
        (rf"^({VERB}[^,.;]+?){_THAT_APPEARS} (?:when|if|after) (?:you|i) (search for [^,.;]+)$", r"\2, then \1"),
        (rf"{_START}({_TYPE}) (?:the |my )?(\w+) ({QUOTED}) twice", r"\1 \3 into both \2 fields"),
        (rf"{_START}give ([^,.;]+?) the same (\w+) as ", r"set \1 \2 to the value of "),
        (rf"{_START}(?:pass|hand) ([^,.;]+?) (?:on|along|over) to\b", r"forward \1 to"),
        (rf"(?<=”) (?:in|as) (?:an?|the|your|my) (?:reply|response|answer){_END}", ""),
        (rf"{_START}mark(?= (?:all|every|each|both) (?![^,.;]*\b(?:as|read|unread|important|done)\b))", "tick"),
        (r"\bwhichever (\w+) (?:costs (?:the )?least|is (?:the )?cheapest)\b", r"the cheapest \1"),
        (r"\bwhichever (\w+) costs (?:the )?most\b", r"the dearest \1"),
        (r"\bwhichever (\w+) is (?:the )?(\w+est)\b", r"the \2 \1"),
        (rf"\b({NTH}) ({_FEW_WORDS})(?:up )?from (?:the )?(?:bottom|end|last)\b ?", r"\1-to-last \2"),
        (rf"{_START}switch(?= (?!on |off |to |between |over |back )(?![^,.;]*\btabs?\b)[^,.;]+? to )", "set"),
        (
            rf"{_START}(?:drag|bring|turn|push|take) (the [^,.;]+?)(?: up| down)? to (?=(?:-?\d+|{COUNT}){_END})",
            r"set \1 to ",
        ),
        (rf"{_START}use (the {_FEW_WORDS}\w+) to ({_TYPE}) ({QUOTED}|\S+){_END}", r"\2 \3 into \1"),
        (rf"{_START}use (the {_FEW_WORDS}\w+),? (?:to|, then) (?={VERB})", r"using \1, "),
        (rf"\b(turn|switch) (?!on |off |to )([^,.;]+?) (on|off){_END}", r"\1 \3 \2"),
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
