"""The verbs that instructions begin with."""

import re
from typing import Literal

Verb = Literal[
    "click", "open", "expand", "close", "select", "check", "uncheck", "set", "focus", "find", "search", "copy",
    "submit", "act", "other", "statement",
]  # fmt: skip

_PHRASES: dict[Verb, str] = {
    "click": "click on|click|press on|press|hit|tap on|tap|push|activate|follow|toggle|run|launch",
    "open": "open up|open|go into|go to|go over to|take me to|bring me to|get me to|get to|navigate to|switch to|"
    "switch between|show me|show|visit|view|bring up|pull up|jump to|head to|look at|look in|look under|drill into|"
    "go through|head over to|turn to|load|access",
    "expand": "expand|unfold|reveal",
    "close": "close|dismiss|collapse|fold",
    "select": "select|choose|pick|highlight|opt for|go with",
    "check": "check off|check|tick off|tick|enable|turn on|switch on|agree to|opt in to|opt into",
    "uncheck": "uncheck|untick|deselect|unselect|disable|turn off|switch off|opt out of",
    "set": "enter in|enter|type in|type|fill in|fill out|fill|set|change|put in|put|write in|write|input|insert|key in|"
    "paste|update|make|use|slide|adjust|give|provide|specify|retype|re-enter|type out|write out|populate|replace",
    "focus": "focus into|focus in|focus on|focus",
    "find": "find me|find|locate|look for|hunt for|hunt down|dig out|dig up|track down|get me|identify|spot",
    "search": "search for|search|look up",
    "copy": "copy|take|grab",
    "submit": "submit",
    # These are named on the control that does them.
    "act": "log in|log out|login|sign in|sign up|sign out|check out|accept|add|apply|approve|archive|assign|block|book|"
    "bookmark|buy|cancel|clear|comment|complete|confirm|continue|create|decline|delete|download|duplicate|edit|export|"
    "favourite|favorite|filter|finish|flag|forward|invite|join|like|mark|move|mute|order|pay|pin|play|post|print|"
    "proceed|publish|register|reject|remove|rename|reply|report|reserve|reset|respond|answer|restore|retweet|save|send|"
    "share|sort|star|subscribe|trash|unfollow|unstar|unsubscribe|upvote|vote|"
    "acknowledge|attach|discard|erase|follow up|get rid of|install|leave|place|refund|reopen|request|resend|"
    "resolve|schedule|snooze|start|throw away|unblock|unlike|unmute|unpin|upload|void|watch|"
    "write back|tell|log on|sign on|purchase|dislike|repost|downvote|upgrade|renew|bin|call|expel|ban|"
    "restart|reboot|translate|hide|unhide|crop|rotate|suspend|uninstall|unarchive|unflag|withdraw|revoke|escalate|rate",
    # The command table has these.
    "other": "scroll|go back|go forward|reload|refresh|zoom|hover|double click|right click|drag|read",
}
SAME_AS = {
    **dict.fromkeys(("get rid of", "throw away", "erase", "bin"), "delete"),
    **dict.fromkeys(("answer", "respond", "write back", "tell"), "reply"),
    **dict.fromkeys(("log on", "sign on"), "log in"),
}
VERB_OF = {phrase: verb for verb, phrases in _PHRASES.items() for phrase in phrases.split("|")}
VERB = "(?:{})(?![\\w'’-])".format("|".join(sorted(VERB_OF, key=len, reverse=True)))
PRESSES = ("click", "open", "expand", "select")
TICKS = ("check", "uncheck")
_FIRST_WORDS = {phrase.split()[0] for phrase in VERB_OF}
_IRREGULAR = {"chosen": "choose", "written": "write", "gone": "go", "found": "find", "sent": "send", "made": "make"}


def as_command(clause: str) -> str:
    """ "Ticking red" and "you have ticked red" both become "tick red"."""
    bare = re.sub(r"^(?:(?:you|i|we)(?:['’]ve| have)?|having)(?: first)? ", "", clause.strip(), flags=re.I)
    first, _, rest = bare.partition(" ")
    stem = re.sub("(ing|ed)$", "", word := first.lower())
    forms = (word, _IRREGULAR.get(word, ""), stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y")
    return f"{next((form for form in forms if form in _FIRST_WORDS), first)} {rest}".strip()


def from_passive(clause: str) -> str:
    """ "The size is set to large" and "red should be ticked" become commands."""
    found = re.fullmatch(
        r"(?:make sure )?(.+?) (?:is|are|(?:should|must|needs? to) be|ha(?:s|ve) been) (\w+)(.*)", clause, re.I
    )
    found = found or re.fullmatch(r"(?:leave|keep|have|get|i (?:want|need)) (.+?) (?:to be )?(\w+ed)()", clause, re.I)
    verb = {"on": "enable", "off": "disable"}.get(found[2], as_command(found[2])) if found else ""
    is_a_setting = VERB_OF.get(verb) in (*TICKS, "select", "set")
    # "The order is cancelled" is a remark, where "I want the order cancelled" is a wish.
    is_a_wish = VERB_OF.get(verb) in ("act", *PRESSES) and re.search(r"\b(want|needs?|should|must)\b", clause, re.I)
    return f"{verb} {found[1]}{found[3]}" if found and (is_a_setting or is_a_wish) else clause
