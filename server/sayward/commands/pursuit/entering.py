"""Puts a value in a field, whether it was said outright or is to be taken from the page."""

import re
from collections.abc import Callable
from dataclasses import replace

from sayward.commands.answering import set_value
from sayward.commands.decision import Decision, Situation, problem
from sayward.commands.pursuit.progress import Progress
from sayward.commands.pursuit.suggestions import may_suggest, once_suggested, spelling_in
from sayward.commands.replies import carry_out
from sayward.commands.stepping import relative_to
from sayward.commands.undoing import remembered
from sayward.filling.entry import as_decimal, fill, limits
from sayward.page.controls import Control
from sayward.phrasing import brief, called
from sayward.planning.assignments import LEAD_IN
from sayward.planning.lookup import labelled_value, value_of
from sayward.planning.quoting import quotation_in, unsealed
from sayward.planning.reference import PRONOUN

_LETTERS = r"(?: letters| characters)?"
_CHANGES: dict[str, Callable[[str], str]] = {
    rf"(?:in|using|as|with) (?:all )?(?:upper[- ]?case|capitals?|caps){_LETTERS}": str.upper,
    rf"(?:in|using|as|with) (?:all )?(?:lower[- ]?case|small(?= letters)){_LETTERS}": str.lower,
    r"backwards|in reverse|reversed": lambda text: text[::-1],
    r"without (?:any |the )?spaces": lambda text: "".join(text.split()),
}
CHANGE = re.compile(rf",? (?:but )?(?:{'|'.join(_CHANGES)})\b", re.I)
_FROM_THE_PAGE = re.compile(r"(the|my|your|this) |\w+( \w+)?['’]s |what(ever)? ", re.I)
_CANNOT_BE_MEANT_AS_TEXT = re.compile(
    r"(the (value|text|contents?|\w+ word) (of|in|from|below|above)|my|your)\b|the .* (from|in) the (table|page)$",
    re.I,
)
_ITS_OWN = re.compile(
    r"(the|its|their) (matching|corresponding|right|correct|appropriate) (value|entry|data|details|text)|"
    r"(the )?(values?|data|details) (from|in) the (table|page)",
    re.I,
)
_HIGHEST = re.compile(r"(?:the |its )?(?:max(?:imum)?|highest|up end|right end)(?: value)?", re.I)
_LOWEST = re.compile(r"(?:the |its )?(?:min(?:imum)?|lowest|down end|left end)(?: value)?", re.I)
_PICKERS = ("date", "time", "month", "number", "range", "datetime-local")
_PICKS_A_SUGGESTION = re.compile(r"suggest|option|entry|result|one that|(start|end)\w* with", re.I)


def write(field: Control, words: str, progress: Progress, situation: Situation) -> Decision:
    change = next((change for how, change in _CHANGES.items() if re.search(f" (?:{how})\\b", words, re.I)), str)
    words = CHANGE.sub("", words)
    words = words[lead_in.end() :] if (lead_in := LEAD_IN.match(words)) else words
    if field.takes_text and (spelling := spelling_in(words)):
        typing = _typing(field, spelling.get("start") or next(iter(spelling.values())), situation)
        return once_suggested(typing, field, words, situation.page, takes=True)
    text = quotation_in(words)
    text = _from_the_page(field, words, progress, situation) if text is None else text
    if text is None and (_CANNOT_BE_MEANT_AS_TEXT.match(words) or _ITS_OWN.match(words) or PRONOUN.fullmatch(words)):
        unfound = problem(
            f"Sayward cannot find “{brief(unsealed(words))}” on this page, so {called(field)} is unchanged."
        )
        return replace(unfound, secret=field.node.secret)
    is_verbatim = text is not None or change is not str
    text = change(_as_number(field, words) if text is None else text)
    if not may_suggest(field):
        return write_text(field, text, is_verbatim, situation)
    is_picked_next = any(_PICKS_A_SUGGESTION.search(part.words) for part in progress.parts[1:2])
    return once_suggested(_typing(field, text, situation), field, text, situation.page, takes=not is_picked_next)


def _from_the_page(field: Control, words: str, progress: Progress, situation: Situation) -> str | None:
    if progress.copied is not None and (not words or PRONOUN.fullmatch(words) or words.lower() == "the text"):
        return progress.copied
    if _ITS_OWN.match(words):
        return labelled_value(field.label, situation.scene)
    return value_of(words, situation.scene) if _FROM_THE_PAGE.match(words) else None


def _as_number(field: Control, words: str) -> str:
    """ "The maximum" and "two more" as figures. Other words stay as they are."""
    low, high = limits(field.node)
    if (high and _HIGHEST.fullmatch(words)) or (low and _LOWEST.fullmatch(words)):
        return high if _HIGHEST.fullmatch(words) else low
    held = as_decimal(field.value)
    number = None if held is None else relative_to(held, words)
    return unsealed(words) if number is None else str(number)


def write_text(field: Control, text: str, is_verbatim: bool, situation: Situation) -> Decision:
    model = situation.scene.forms.model_of(field.id)
    is_picked = field.node.input_type in _PICKERS or "readonly" in field.node.attrs or field.suggests
    is_plain = field.takes_text and not is_picked and not (model and model.field.shape == "split")
    understood = None if is_plain and is_verbatim else set_value(field, text, situation)
    if understood and (understood.tone == "done" or not is_plain or (model and model.grammar)):
        return understood
    return _typing(field, text, situation)


def _typing(field: Control, text: str, situation: Situation) -> Decision:
    writing = fill(field, text)
    if writing.refusal:
        return replace(problem(f"{called(field)} is unchanged. {writing.refusal}"), secret=field.node.secret)
    typing = remembered(carry_out(situation.page, *writing.steps), situation)
    return replace(typing, wait="usual", secret=field.node.secret)
