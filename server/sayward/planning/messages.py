"""Reads a wish about one message in free wording: "Tomas needs the note that Odile sent, so pass it along"."""

import re
from collections.abc import Iterator

from sayward.grounding.wording import stem
from sayward.planning.instruction import Part
from sayward.planning.quoting import QUOTED, with_quotations_sealed
from sayward.planning.rows import UNTELLING, rows_like
from sayward.planning.verbs import VERB_OF
from sayward.scene import Scene

_MESSAGE = re.compile(r"\b(e-?mails?|mail|messages?|note|inbox|letter)\b", re.I)
_WISHED = r"(?:want|need|like|should|must|have|get)s?\b.*\b"
_ACTIONS = {
    "delete": r"delete|remove|erase|trash|bin|discard|get rid of|throw\b.*\b(?:away|out)|"
    rf"{_WISHED}(?:deleted|removed|gone)",
    "star": rf"star|(?:mark|flag|label|set|make|tag)\b.*\bimportant|important\b.*\b(?:mark|flag)|{_WISHED}starred",
    "reply": r"reply|respond|response|answer|write back|get back to|tell|let \w+ know|say",
    "forward": r"forward|send|pass|give|share|relay|wants|needs|is waiting|(?<!i )would like|"
    rf"{_WISHED}(?:forwarded|sent to|go to)",
}
# The splitter does these better.
_MORE_THAN_A_WISH = re.compile(
    r"\b(all|every|each|both|not|never|don['’]t|before|after|first|last|except|about|subject|titled|"
    r"(?:then|and) (?:go|log|sign|archive|refresh|tick|check))\b",
    re.I,
)
_NAME = r"(?:[\w.+-]+@[\w.-]*\w|[^\W\d_][\w-]*(?: (?-i:[A-Z])[\w-]*)?)"
_SENDERS = (rf"\b(?:from|by) ({_NAME})", rf"\b({_NAME})['’]s\b", rf"\b({_NAME}) (?:sent|wrote|has sent|emailed)\b")
_RECIPIENTS = (
    rf"\b(?:to|with|tell|answer|let) ({_NAME})",
    rf"\b(?:give|send|forward|pass) ({_NAME})",
    rf"\b({_NAME}) (?:wants|needs|is waiting|would like|should)\b",
)
_NO_NAME = frozenset("it them him her he she they please back on along over out know saying text be you who".split())


def message_parts(instruction: str, scene: Scene) -> tuple[Part, ...]:
    """Empty unless the words ask one thing, of a message whose sender is listed."""
    text = with_quotations_sealed(instruction)
    quotations = re.findall(QUOTED, text)
    actions = {action for action, cue in _ACTIONS.items() if re.search(rf"\b(?:{cue})\b", text, re.I)}
    if "forward" in actions and "forward" not in text.lower() and (quotations or len(actions) > 1):
        # "Send a reply", "Ann wants it deleted".
        actions = actions - {"forward"} or {"reply"}
    is_about_a_message = _MESSAGE.search(text) or actions == {"reply"}
    if len(actions) != 1 or not is_about_a_message or _MORE_THAN_A_WISH.search(text):
        return ()
    (action,) = actions
    senders = _SENDERS if action == "forward" else (*_SENDERS, *_RECIPIENTS)
    sender = next((name for name in _names(senders, text) if len(rows_like(name, scene.document)) == 1), None)
    if sender is None or len(quotations) != (action == "reply"):
        return ()
    others = [name for name in dict.fromkeys(_names((*_RECIPIENTS, *_SENDERS), text)) if name != sender]
    if len(others) != (action == "forward"):
        return ()
    rest = {"forward": f" to {''.join(others)}", "reply": f" with {''.join(quotations)}"}.get(action, "")
    return (Part("act", f"the message from {sender}{rest}", action),)


def _names(patterns: tuple[str, ...], text: str) -> Iterator[str]:
    for pattern in patterns:
        for found in re.finditer(f"(?={pattern})", text, re.I):
            first, *_ = words = found[1].split()
            is_a_word = first.lower() in VERB_OF or first.lower() in _NO_NAME or stem(first.lower()) in UNTELLING
            is_mid_name = re.search(r"(?<=\w )[A-Z]\w* $", text[: found.start()]) and found.start() == found.start(1)
            if not is_a_word and not is_mid_name:
                yield " ".join(word for word in words if word != "I")
