"""Keeps a spoken password, card number or code out of the caption, the replies and all that is remembered."""

import re
from dataclasses import replace

from sayward.commands.decision import Decision, Situation
from sayward.filling.models import is_secret
from sayward.phrasing import called
from sayward.protocol import Step
from sayward.secret_signs import SECRET_NAME, SPOKEN_DIGIT

_NAME = rf"(?:{SECRET_NAME.pattern}|\bcard\b|\bthe code\b)"
_LINK = rf"(?: \w+){{0,4}}? (?:is|was|to|as|with|should be)\b|['’]s\b| ?[:,=]|(?= \S*{SPOKEN_DIGIT})"
_AFTER_ITS_NAME = re.compile(rf"{_NAME}(?:{_LINK})\W*(?P<secret>\w.*)", re.I)
_BEFORE_ITS_NAME = re.compile(rf"(?P<secret>\S.*?) (?:in|into|as|for|is) (?:the|my|our)? ?(?:\w+ )?{_NAME}", re.I)
_GIVES = re.compile(r"\W*(?:please )?(?:type|enter|put|use|write|input)\b", re.I)
# A misheard card number fails its check, and is no less secret.
_LONG_NUMBER = re.compile(rf"(?<![+\d])(?P<secret>{SPOKEN_DIGIT}(?:[\s,.-]*{SPOKEN_DIGIT}){{12,}})", re.I)
_START_OF_ONE = re.compile(rf"{SPOKEN_DIGIT}(?:[\s,.-]*{SPOKEN_DIGIT}){{7,}}", re.I)
_QUOTED = re.compile(r"“[^”]*”")
_HIDDEN = "•••"
_OF_REPLIES = frozenset("say yes or no and the in to a is click filled".split())


def secret_in(text: str) -> str:
    """The words that may be the secret itself."""
    gives = _GIVES.match(text)
    before = _BEFORE_ITS_NAME.match(text, gives.end() + 1 if gives else 0)
    is_given = before and (gives or re.search(r" is (my|the|our) ", before[0]))
    found = (_AFTER_ITS_NAME.search(text), before if is_given else None, _LONG_NUMBER.search(text))
    return " ".join(match["secret"] for match in found if match)


def discreet(decision: Decision, situation: Situation) -> Decision:
    text, page = situation.heard.text, situation.page
    steps = tuple(_without_value(step, situation) for step in decision.steps)
    secret = secret_in(text)
    if secret:
        steps = tuple(_without_words(step, secret, situation) for step in steps)
        decision = _with_proposal_hidden(replace(decision, reply=_hiding(decision.reply, secret)), situation)
    if steps != decision.steps:
        decision = replace(decision, steps=steps)
    in_secret_field = bool(page.focused and page.focused.node.secret)
    if in_secret_field and decision.tone == "problem":
        decision = replace(decision, reply=_QUOTED.sub(lambda quote: _unless_said(quote[0], text), decision.reply))
    if not (secret or decision.secret or (in_secret_field and not decision.exact) or _may_be_one(decision, situation)):
        return decision
    pick = decision.last_pick and replace(decision.last_pick, said="", teaches=False)
    return replace(decision, secret=True, said="", lesson=None, last_pick=pick)


def _may_be_one(decision: Decision, situation: Situation) -> bool:
    """Words that fit nothing may be for a field that has lost the focus, and a preview has only a number's start."""
    page = situation.page
    if decision.tone == "problem" and any(control.node.secret for control in page.controls):
        return True
    return bool(page.focused and page.focused.is_multiline and _START_OF_ONE.search(situation.heard.text))


def _unless_said(quote: str, text: str) -> str:
    return f"“{_HIDDEN}”" if quote.strip("“”…") in text else quote


def _with_proposal_hidden(decision: Decision, situation: Situation) -> Decision:
    """The "yes" that carries it out will not say that there is a secret."""
    asked = decision.dialogue
    if asked is None or asked is situation.dialogue:
        return decision
    proposed = asked.proposed and discreet(asked.proposed, situation)
    return replace(decision, dialogue=replace(asked, proposed=proposed, advised=""))


def _without_value(step: Step, situation: Situation) -> Step:
    """Sayward may know a field for a secret one where the extension does not."""
    model = situation.scene.forms.model_of(step.node) if step.action in ("fill", "type_keys") and step.value else None
    control = situation.page.control(step.node)
    if step.says or not (model and control and is_secret(model)) or control.node.secret:
        return step
    return step.model_copy(update={"says": f"{called(control)}: filled in"})


def _without_words(step: Step, secret: str, situation: Situation) -> Step:
    control = situation.page.control(step.node)
    is_read_back = control and step.action in ("fill", "type_keys") and not control.node.secret
    is_read_back = is_read_back and _hiding(step.value or "", secret) != step.value
    says = _hiding(step.says, secret) or (f"{called(control)}: filled in" if control and is_read_back else "")
    return step.model_copy(update={"says": says, "if_not": _hiding(step.if_not, secret)})


def _hiding(reply: str, secret: str) -> str:
    """Word by word, since a reply may have shortened or respaced what was said."""
    words = set(re.findall(r"\w+", secret.lower()))
    joined = "".join(re.findall(r"\w+", secret.lower()))

    def hide(word: re.Match[str]) -> str:
        is_part = word[0].lower() in words or (len(word[0]) > 3 and (word[0].lower() in joined or word[0].isdigit()))
        return _HIDDEN if is_part and word[0].lower() not in _OF_REPLIES else word[0]

    return re.sub(rf"{_HIDDEN}([\s,.-]*{_HIDDEN})+", _HIDDEN, re.sub(r"\w+", hide, reply))
