"""The parts of an instruction that give fields their values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from sayward.commands.answering import set_value
from sayward.commands.choosing import MOST_WAITS, after_a_moment
from sayward.commands.decision import Decision, Intent, Situation, problem
from sayward.commands.operate import operate
from sayward.commands.pursuit.listing import SEPARATOR
from sayward.commands.pursuit.progress import Attempt, Progress, Turn
from sayward.commands.pursuit.using import PRONOUN
from sayward.commands.replies import brief, called, carry_out
from sayward.commands.undoing import remembered
from sayward.filling.entry import fill, limits
from sayward.grounding.target import by_meaning
from sayward.grounding.wording import stem
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.described_rows import EVERY, controls_in, rows_like
from sayward.planning.goal import Goal
from sayward.planning.instruction import Part
from sayward.planning.lookup import value_of
from sayward.planning.quoting import QUOTED, is_quotation, quotation_in, unsealed
from sayward.planning.reference import plainest, referents
from sayward.speech.expectation import Heard
from sayward_lm.words import terms

_FIELD_FIRST = re.compile(r" (?:to(?: be)?|with|(?:the )?same as|as|is|=|at) |: ", re.I)
_VALUE_FIRST = re.compile(r" (?:in ?to|in|as|for|on|under|with|using) ", re.I)
_NAMES_ITS_FIELD_FIRST = ("set", "change", "fill", "fill in", "fill out", "update", "make", "slide", "adjust")
_ANY_FIELDS = re.compile(r" in(?:to)? the (?:\w+ )?(?:fields|boxes|form)$|^(?:the|this) form with ", re.I)
_LEAD_IN = re.compile(
    r"(?:in |with )?(?:the )?(?:text|value|words?|number|message|phrase|string)(?: of)? (?=“|-?\d)", re.I
)
_SPELLED_LIKE = re.compile(
    rf"\b(starts?|starting|begins?|beginning|ends?|ending|contains?|containing)(?: with| in)? ({QUOTED}|\w+)", re.I
)
_FROM_THE_PAGE = re.compile(r"the |\w+( \w+)?['’]s |what(ever)? ", re.I)
_INTO_A_BASKET = re.compile(r"(.+) in(?:to)? (?:the |my )?(cart|basket|bag|trolley|wishlist)", re.I)
_TO_THE_END = re.compile(r" all the way (?:to the )?(up|down|left|right)", re.I)
_EXTREME = re.compile(
    r"(?:the |its )?(?:(max(?:imum)?|highest|up end|right end)|min(?:imum)?|lowest|down end|left end)( value)?", re.I
)
_ANY_FIELD = re.compile(r"\b(answer|value|below)\b", re.I)
_PICKERS = ("date", "time", "month", "number", "range", "datetime-local")


@dataclass(frozen=True)
class Assignment:
    fields: tuple[Control, ...]
    value: str


def give(part: Part, progress: Progress, situation: Situation) -> Attempt:
    words = _ANY_FIELDS.sub("", part.words)
    if found_basket := _INTO_A_BASKET.fullmatch(words):
        return Turn(instead=(Part("act", f"{found_basket[1]} to {found_basket[2]}", "add"),))
    if part.within and _fields_called(part.within, True, replace(part, within=""), progress, situation):
        return Turn(instead=(Part("set", f"{words} into {part.within}", "enter"),))
    words = re.sub(r" and (?:again|also) (?:in|into) ", " and ", _TO_THE_END.sub(r" to the \1 end", words))
    pieces = _pieces(replace(part, words=words), progress, situation)
    if pieces[1:]:
        return Turn(instead=tuple(replace(part, words=piece) for piece in pieces))
    found = _assignment(replace(part, words=words), progress, situation)
    if found is None:
        named = [field for field, _ in _readings(replace(part, words=words)) if field]
        is_bare = is_quotation(words) or not named or bool(_SPELLED_LIKE.search(words))
        field = _unnamed(progress, situation) if is_bare else None
        if field is None:
            return Goal(plainest(named[0]).name if named else "text field", lambda c: c.is_field)
        found = Assignment((field,), words)
    first, *others = found.fields
    if others:
        return Turn(_each(found, progress, situation))
    return Turn(_write(first, found.value, progress, situation))


def _pieces(part: Part, progress: Progress, situation: Situation) -> list[str]:
    """Cuts at each "and" or comma after which another field is named."""
    pieces, start = [], 0
    cuts = list(SEPARATOR.finditer(part.words))
    for at, cut in enumerate(cuts):
        ends = [*(later.start() for later in cuts[at + 1 : at + 3]), len(part.words)]
        head = replace(part, words=part.words[start : cut.start()])
        tails = (replace(part, words=part.words[cut.end() : end]) for end in ends)
        first = _assignment(head, progress, situation, strictly=True)
        if first and any(_assignment(t, progress, situation, strictly=True) or _is_pair(t.words) for t in tails):
            pieces.append(head.words)
            start = cut.end()
    return [*pieces, part.words[start:]]


def _is_pair(words: str) -> bool:
    """Its field may appear only once the one before is filled."""
    return bool(re.fullmatch(rf"(the )?\w+( \w+)? to \S+( \S+)?|{QUOTED} (in|into|as|for) .+|.+ {QUOTED}", words))


def _readings(part: Part) -> Iterator[tuple[str, str]]:
    """Each way to cut the words into a field and a value."""
    words = part.words
    field_first = [(words[: cut.start()], words[cut.end() :]) for cut in _FIELD_FIRST.finditer(words)]
    value_first = [(words[cut.end() :], words[: cut.start()]) for cut in _VALUE_FIRST.finditer(words)][::-1]
    ways = (*field_first, *value_first) if part.said in _NAMES_ITS_FIELD_FIRST else (*value_first, *field_first)
    # A quotation is more likely the value than the field.
    yield from sorted(ways, key=lambda way: is_quotation(way[0]) and not is_quotation(way[1]))
    if found := re.fullmatch(rf"(.+?),? ({QUOTED})", words):
        yield ("" if _LEAD_IN.match(words) else found[1]), found[2]


def _assignment(part: Part, progress: Progress, situation: Situation, strictly: bool = False) -> Assignment | None:
    gaps = [gap.start() for gap in re.finditer(" ", part.words)][:4]
    side_by_side = [(part.words[:gap], part.words[gap + 1 :]) for gap in reversed(gaps)]
    ways = [(field, value) for field, value in _readings(part) if field]
    for exactly, options in ((True, ways), (False, ways), (True, side_by_side)):
        for field, value in options:
            if fields := _fields_called(field, exactly, part, progress, situation):
                return Assignment(fields, value)
    every = [c for model in situation.scene.forms.models for c in model.field.controls]
    for field, value in ways[:2]:
        found = by_meaning(Heard(f"{plainest(field).name} field"), situation.scene.grounder, every)
        is_the_only_one = len(every) == 1 and not strictly and (not every[0].name or _ANY_FIELD.search(field))
        if found.sure or (is_the_only_one and len(field.split()) <= 3 and not is_quotation(field)):
            return Assignment(found.controls if found.sure else tuple(every), value)
    return None


def _fields_called(
    words: str, exactly: bool, part: Part, progress: Progress, situation: Situation
) -> tuple[Control, ...]:
    page, forms = situation.page, situation.scene.forms
    pool = [*forms.nameable(), *(c for c in page.controls if c.role == "slider" and not forms.model_of(c.id))]
    if every := re.fullmatch(r"(?:both|all|each|every)(?: of)?(?: the)?(?: two| three)? (.+)", words, re.I):
        typed = [control for control in pool if control.takes_text]
        named = set(map(stem, terms(every[1]))) - {"field", "box"}
        found = referents(every[1], typed, page).controls
        found = found if found[1:] else tuple(c for c in typed if named <= set(map(stem, terms(c.label))))
        if found[1:]:
            return found
        words = every[1]
    within = part.within or progress.subject
    if not referents(words, pool, page).exact and (split := re.fullmatch(r"(.+?) (?:for|of|on|in) (.+)", words)):
        words, within = split[1], split[2]
    elif owned := re.fullmatch(r"(.+)['’]s (.+)", words):
        words, within = owned[2], owned[1]
    rows = rows_like(within, situation.scene.document) if within and not EVERY.search(within) else []
    in_row = [control for control in controls_in(rows[0], page) if control.is_field] if len(rows) == 1 else []
    meant = referents(words, in_row, page) if in_row else referents(words, pool, page)
    meant = meant if meant.controls else referents(words, pool, page)
    controls = tuple(dict.fromkeys(filter(None, (page.control(control.id) for control in meant.controls))))
    if not controls and (names := SEPARATOR.split(words))[1:]:
        each = [_fields_called(name, exactly, part, progress, situation) for name in names]
        return tuple(control for found in each for control in found) if all(each) else ()
    if exactly and not meant.exact:
        return ()
    if not meant.named:
        controls = _to_be_filled(list(controls), progress, page)
    same = {forms.model_of(control.id) for control in controls}
    return controls[:1] if len(controls) == 1 or (len(same) == 1 and None not in same) else ()


def _to_be_filled(fields: list[Control], progress: Progress, page: Page) -> tuple[Control, ...]:
    """Narrows fields that were not named, by each sign in turn that leaves any."""
    signs = (
        lambda c: c.id not in progress.filled and not c.disabled,
        lambda c: progress.before and not progress.before.control(c.id),
        lambda c: not c.value,
        lambda c: c is page.focused,
        lambda c: not c.face.covered,
    )
    for holds in signs:
        fields = [control for control in fields if holds(control)] or fields  # type: ignore[no-untyped-call]
    return tuple(fields)


def _unnamed(progress: Progress, situation: Situation) -> Control | None:
    page = situation.page
    if page.focused and page.focused.takes_text and page.focused.id not in progress.filled:
        return page.focused
    fields = _to_be_filled([control for control in page.controls if control.takes_text], progress, page)
    return fields[0] if len(fields) == 1 else None


def message_field(is_prose: bool, progress: Progress, page: Page) -> Control | None:
    """Where the text or the name goes, on the form that an action has just brought up."""
    new = [c for c in page.controls if c.takes_text and not (progress.before and progress.before.control(c.id))]
    new = new or [control for control in page.controls if control is page.focused and control.takes_text]
    fields = _to_be_filled([control for control in new if control.is_multiline == is_prose] or new, progress, page)
    return fields[0] if fields else None


def _each(found: Assignment, progress: Progress, situation: Situation) -> Decision:
    decisions = [_write(field, found.value, progress, situation) for field in found.fields]
    unusual = next((decision for decision in decisions if decision.tone != "done" or decision.then), None)
    return unusual or carry_out(situation.page, *(step for decision in decisions for step in decision.steps))


def _write(field: Control, words: str, progress: Progress, situation: Situation) -> Decision:
    words = _LEAD_IN.sub("", words, 1) if _LEAD_IN.match(words) else words
    if field.takes_text and (spelling := _SPELLED_LIKE.findall(words)) and not is_quotation(words):
        return _by_spelling(field, spelling, situation)
    text, is_verbatim = quotation_in(words) or unsealed(words), quotation_in(words) is not None
    if (extreme := _EXTREME.fullmatch(words)) and all(ends := limits(field.node)):
        text = ends[bool(extreme[1])]
    elif progress.copied is not None and (PRONOUN.fullmatch(words) or not words):
        text, is_verbatim = progress.copied, True
    elif _FROM_THE_PAGE.match(words) and (value := value_of(words, situation.scene)) is not None:
        text, is_verbatim = value, True
    elif re.match(r"(the (value|text|contents?) (of|in|from)|my|your)\b", words, re.I) or PRONOUN.fullmatch(words):
        return problem(f"Sayward cannot find “{brief(unsealed(words))}” on this page, so {called(field)} is unchanged.")
    return write_text(field, text, is_verbatim, situation)


def write_text(field: Control, text: str, is_verbatim: bool, situation: Situation) -> Decision:
    is_plain = field.takes_text and field.node.input_type not in _PICKERS and "readonly" not in field.node.attrs
    model = situation.scene.forms.model_of(field.id)
    is_plain = is_plain and not field.suggests and not (model and model.field.shape == "split")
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


def _by_spelling(field: Control, spelling: list[tuple[str, str]], situation: Situation) -> Decision:
    """ "One that starts with…": the page's suggestions for those letters hold the rest."""
    wanted = {how[:3].lower().replace("beg", "sta"): unsealed(letters) for how, letters in spelling}
    typing = _typing(field, wanted.get("sta") or wanted.get("con") or wanted["end"], situation)
    return replace(typing, then=partial(_take_spelled, field, wanted, situation.page))


def _take_spelled(field: Control, wanted: dict[str, str], before: Page, now: Situation, waits: int = 0) -> Decision:
    start, end, middle = (wanted.get(how, "").lower() for how in ("sta", "end", "con"))
    offered = [control for control in now.page.controls if not before.control(control.id) and control.label]
    fitting = [c for c in offered if (s := c.label.lower()).startswith(start) and s.endswith(end) and middle in s]
    if fitting:
        return operate(Intent("click"), fitting[0], now)
    if waits < MOST_WAITS and not offered:
        return after_a_moment(partial(_take_spelled, field, wanted, before, waits=waits + 1))
    return problem(f"{called(field)} suggests nothing that fits.")
