"""The parts of an instruction that give fields their values."""

import re
from dataclasses import dataclass, replace

from sayward.commands.decision import Situation, problem
from sayward.commands.pursuit.entering import CHANGE, write
from sayward.commands.pursuit.fields import fields_called, unnamed_field
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.pursuit.suggestions import spelling_in
from sayward.commands.pursuit.widgets import to_widget
from sayward.commands.stepping import step_to, steppers
from sayward.grounding.target import by_meaning
from sayward.page.controls import Control
from sayward.planning.assignments import fields_and_values
from sayward.planning.instruction import Part
from sayward.planning.lists import Anchor
from sayward.planning.lookup import labelled_value, value_of
from sayward.planning.quoting import QUOTED, as_quotation, is_quotation, quotation_in, unsealed
from sayward.planning.reference import COUNT, SEPARATOR, is_only_a_kind, plainest
from sayward.planning.referents import begins_a_command, is_hidden, stems_of
from sayward.sites.goal import Goal
from sayward.speech.expectation import Heard

_TYPES = "enter|enter in|type|type in|type out|retype|write|write in|write out|input|put in|key in|paste".split("|")
_ANY_FIELDS = re.compile(
    r" in(?:to)? the (?:\w+ )?(?:fields|boxes|form)$|^(?:the|this) form with | respectively$", re.I
)
_INTO_A_BASKET = re.compile(r"(.+) in(?:to)? (?:the |my )?(cart|basket|bag|trolley|wishlist)", re.I)
_THE_WHOLE_FORM = re.compile(
    r"^(?=.*\b(?:each|every|all|the form|the fields)\b)(?=.*\b(?:match|correspond|from the table|in the table))", re.I
)
_TO_THE_END = re.compile(r" all the way (?:to the )?(up|down|left|right)", re.I)
_ANY_FIELD = re.compile(r"\b(answer|value|below|search)\b", re.I)
_NEXT_PAIR = re.compile(rf"(the )?\w+( \w+)? to \S+( \S+)?|{QUOTED} (in|into|as|for) .+|.+ {QUOTED}")
_AMOUNT_THEN_NAME = re.compile(rf"^(\d+|{COUNT}) ([a-z]+)$", re.I)
_LONGEST_NAME = 4


@dataclass(frozen=True)
class _Assignment:
    fields: tuple[Control, ...]
    value: str


def give(part: Part, progress: Progress, situation: Situation) -> Attempt:
    if part.anchor:
        return _to_known_field(part, progress, situation)
    if basket := _INTO_A_BASKET.fullmatch(part.words):
        return Turn(instead=(Part("act", f"{basket[1]} to {basket[2]}", "add"),))
    if _THE_WHOLE_FORM.search(part.words) and (each := _from_the_table(situation)):
        return Turn(instead=each)
    change = "".join(CHANGE.findall(part.words))
    words = _TO_THE_END.sub(r" to the \1 end", _ANY_FIELDS.sub("", CHANGE.sub("", part.words)))
    part = replace(part, words=re.sub(r" and (?:again|also) (?:in|into) ", " and ", words))
    if (pieces := _pieces(part, progress, situation))[1:]:
        return Turn(instead=tuple(replace(part, words=piece + change) for piece in pieces))
    if turn := to_widget(part, situation):
        return turn
    found = _assignment(part, progress, situation) or _without_a_name(part, progress, situation)
    if found is None:
        return _out_of_sight(part, situation)
    if not found.fields[1:]:
        return Turn(write(found.fields[0], found.value + change, progress, situation))
    values = SEPARATOR.split(found.value.strip("[]()"))
    values = values if len(values) == len(found.fields) else [found.value] * len(found.fields)
    pairs = zip(found.fields, values, strict=True)
    return Turn(instead=tuple(Part("set", value + change, "enter", anchor=Anchor(field.id)) for field, value in pairs))


def _from_the_table(situation: Situation) -> tuple[Part, ...]:
    """For each empty field, the value that the page gives under the same label."""
    empty = (control for control in situation.page.controls if control.takes_value and not control.value)
    values = ((field, labelled_value(field.label, situation.scene)) for field in empty)
    return tuple(Part("set", as_quotation(value), "enter", anchor=Anchor(field.id)) for field, value in values if value)


def _to_known_field(part: Part, progress: Progress, situation: Situation) -> Turn:
    assert part.anchor
    page = situation.page
    if stepper := next((stepper for stepper in steppers(page) if stepper.more.id == part.anchor.node), None):
        return Turn(step_to(stepper, unsealed(part.words)))
    redrawn = fields_called(as_quotation(part.anchor.text), True, "", progress, situation) if part.anchor.text else ()
    field = page.control(part.anchor.node) or next(iter(redrawn), None)
    return Turn(write(field, part.words, progress, situation) if field else problem("A field has left the page."))


def _without_a_name(part: Part, progress: Progress, situation: Situation) -> _Assignment | None:
    is_named = any(name for name, _ in fields_and_values(part))
    if is_named and not (is_quotation(part.words) or spelling_in(part.words)):
        return None
    if part.said not in _TYPES and quotation_in(part.words) is None:
        return None
    field = _named_in_the_value(part.words, situation) or unnamed_field(progress, situation.page)
    return _Assignment((field,), part.words) if field else None


def _named_in_the_value(words: str, situation: Situation) -> Control | None:
    """ "The booking code shown" goes in the field called Code."""
    fields = (control for control in situation.page.controls if control.takes_text and control.label)
    named = [field for field in fields if set(stems_of(field.label)) <= set(stems_of(words))]
    return named[0] if len(named) == 1 and not named[0].value and value_of(words, situation.scene) else None


def _out_of_sight(part: Part, situation: Situation) -> Attempt:
    names = [plainest(name).name for name, _ in fields_and_values(part) if name]
    if not names and is_hidden(plainest(part.words).name, situation.page):
        # "Insert a page break" is a menu's item.
        return Turn(instead=(replace(part, verb="click"),))
    if not names and part.said not in _TYPES and begins_a_command(part.said, situation.page):
        return Turn(instead=(replace(part, verb="act"),))
    hidden = [name for name in names if is_hidden(name, situation.page)]
    return Goal([*hidden, *names, "text field"][0], lambda control: control.is_field)


def _pieces(part: Part, progress: Progress, situation: Situation) -> list[str]:
    """Cuts at each "and" or comma after which another field is named."""

    def is_whole(words: str) -> bool:
        piece = replace(part, words=words)
        return bool(_assignment(piece, progress, situation, strictly=True) or to_widget(piece, situation))

    pieces, start = [], 0
    cuts = list(SEPARATOR.finditer(part.words))
    for at, cut in enumerate(cuts):
        ends = [*(later.start() for later in cuts[at + 1 : at + 3]), len(part.words)]
        head, tails = part.words[start : cut.start()], (part.words[cut.end() : end] for end in ends)
        # The next field may appear only once this one is filled.
        if is_whole(head) and any(is_whole(tail) or _NEXT_PAIR.fullmatch(tail) for tail in tails):
            pieces.append(head)
            start = cut.end()
    return [*pieces, part.words[start:]]


def _assignment(part: Part, progress: Progress, situation: Situation, strictly: bool = False) -> _Assignment | None:
    ways = [(name, value) for name, value in fields_and_values(part) if name]
    if found := _first_named(ways, True, part, progress, situation):
        return found
    # A field that is out of sight under its own name comes before one in sight that is only like it.
    if any(is_hidden(plainest(name).name, situation.page) for name, _ in ways):
        return None
    gaps = [gap.start() for gap in re.finditer(" ", part.words)][:_LONGEST_NAME]
    cuts = ((part.words[:gap], part.words[gap + 1 :]) for gap in reversed(gaps))
    side_by_side = [(name, value) for name, value in cuts if not is_only_a_kind(name) and part.said != "retype"]
    side_by_side += [(name, amount) for amount, name in _AMOUNT_THEN_NAME.findall(part.words)]
    found = _first_named(ways, False, part, progress, situation)
    found = found or _first_named(side_by_side, True, part, progress, situation)
    return found or _likeliest(ways, strictly, progress, situation)


def _first_named(
    ways: list[tuple[str, str]], exactly: bool, part: Part, progress: Progress, situation: Situation
) -> _Assignment | None:
    each = (_Assignment(fields_called(name, exactly, part.within, progress, situation), value) for name, value in ways)
    return next((assignment for assignment in each if assignment.fields), None)


def _likeliest(
    ways: list[tuple[str, str]], strictly: bool, progress: Progress, situation: Situation
) -> _Assignment | None:
    if not ways:
        return None
    every = [control for model in situation.scene.forms.models for control in model.field.controls]
    # A field that is only guessed at gives way to a link or button that the whole command is likely to mean.
    likely = by_meaning(situation.heard, situation.scene.grounder, situation.page.controls, sure_from=0.5)
    if likely.sure and not likely.controls[0].is_field and not progress.is_committed:
        return None
    for name, value in ways[:2]:
        found = by_meaning(Heard(f"{plainest(name).name} field"), situation.scene.grounder, every)
        if found.sure:
            return _Assignment(found.controls, value)
        is_the_only_one = len(every) == 1 and not strictly and (not every[0].name or _ANY_FIELD.search(name))
        if is_the_only_one and len(name.split()) < _LONGEST_NAME and not is_quotation(name):
            return _Assignment(tuple(every), value)
    return None
