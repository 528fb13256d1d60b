"""Finds the answers that are spread over several boxes or lists."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sayward.filling.questions import Question
from sayward.page.labels import name_words, tidy_label
from sayward.page.roles import takes_keys
from sayward_lm.field_types import CLASS_OF_TYPE
from sayward_lm.words import identifier_words

_MAX_PARTS = 12
_UNIT_WORDS = {
    **dict.fromkeys(("day", "dd"), "day"),
    **dict.fromkeys(("month", "mm", "mon"), "month"),
    **dict.fromkeys(("year", "yy", "yyyy", "yr"), "year"),
}
_CLOCK_WORDS = {
    **dict.fromkeys(("hour", "hours", "hh", "hr"), "time-hour"),
    **dict.fromkeys(("minute", "minutes", "min", "mm"), "time-minute"),
}
_PART_NAME = re.compile(
    r"(select |choose )?(day|month|year|dd|mm|yy|yyyy|hours?|hh|minutes?|(area|country|dial\w*) code|prefix"
    r"|(digit|character|part) \d+( of \d+)?)",
    re.I,
)
_PART_WORD = re.compile(
    r"[\s,:(-]*\b(day|month|year|hours?|area code|country code|(digit|part) 1( of \d+)?)\b\)?", re.I
)
_BIRTH = re.compile(r"birth|\bdob\b|\bborn\b|bday", re.I)
_CODES = ("cc-number", "one-time-code", "id-number", "postal-code")
_DEFAULT_LABELS = {
    "date": "Date",
    "bday": "Date of birth",
    "cc-exp": "Expiry date",
    "time": "Time",
    "tel": "Phone",
    "cc-number": "Card number",
}

# The type of the whole, and of each part.
_Reading = tuple[str, tuple[str, ...]]


@dataclass(frozen=True)
class Split:
    # The position of its first question.
    start: int
    type: str
    parts: tuple[str, ...]
    label: str


def find_splits(questions: Sequence[Question], types: Sequence[str]) -> list[Split]:
    """Among the questions of one form, given the type that each has alone."""
    readers: tuple[Callable[[Sequence[Question], Sequence[str]], _Reading | None], ...] = (_time, _date, _phone, _code)
    splits = []
    at = 0
    while at < len(questions):
        boxes = _adjacent_boxes(questions[at : at + _MAX_PARTS])
        kinds = types[at : at + len(boxes)]
        reading = next(filter(None, (read(boxes, kinds) for read in readers)), None) if len(boxes) > 1 else None
        if reading:
            whole, parts = reading
            splits.append(Split(at, whole, parts, _label(boxes[: len(parts)], whole)))
        at += len(reading[1]) if reading else 1
    return splits


def _adjacent_boxes(questions: Sequence[Question]) -> Sequence[Question]:
    for count, question in enumerate(questions):
        node = question.node
        is_box = node.tag == "select" or node.input_type in ("text", "tel", "number", "password")
        is_box = is_box or _is_section(question)
        if not is_box or question.group != questions[0].group:
            return questions[:count]
    return questions


def _is_section(box: Question) -> bool:
    return takes_keys(box.node) and box.controls[0].role == "spinbutton"


def _date(boxes: Sequence[Question], types: Sequence[str]) -> _Reading | None:
    units: list[str] = []
    for box, kind in zip(boxes[:3], types, strict=False):
        unit = CLASS_OF_TYPE[kind]
        if unit in ("date", "cc-exp", "number", "other", "time") and (box.choices or _width(box) <= 4):
            unit = _named(box, _UNIT_WORDS)
        unit = _unit_of_options(box) or unit
        if unit not in ("day", "month", "year") or unit in units:
            break
        units.append(unit)
    if len(units) < 2 or "month" not in units:
        return None
    kinds = types[: len(units)]
    if "day" not in units and any(kind.startswith("cc-exp") for kind in kinds):
        whole = "cc-exp"
    else:
        is_birth = 2 * sum(kind.startswith("bday") for kind in kinds) > len(kinds)
        whole = "bday" if is_birth or _BIRTH.search(_label(boxes[: len(units)], "date")) else "date"
    return whole, tuple(f"{whole}-{unit}" for unit in units)


def _unit_of_options(box: Question) -> str:
    texts = [choice.text.lower() for choice in box.choices]
    if [text[:3] for text in texts[:3]] == ["jan", "feb", "mar"]:
        return "month"
    if len(texts) == 31 and texts[-1] == "31":
        return "day"
    return "year" if texts and all(re.fullmatch(r"(19|20)\d\d", text) for text in texts) else ""


def _time(boxes: Sequence[Question], types: Sequence[str]) -> _Reading | None:
    parts = [_clock_part(box) for box in boxes[:3]]
    if types[0] == "time" and not parts[0] and _is_small_number(boxes[0]):
        parts[0] = "time-hour"
    if parts[0] != "time-hour":
        return None
    if not parts[1] and _is_small_number(boxes[1]) and (types[1] == "time" or parts[2:] == ["time-half"]):
        parts[1] = "time-minute"
    for shape in (["time-minute", "time-half"], ["time-minute"], ["time-half"]):
        if parts[1 : 1 + len(shape)] == shape:
            return "time", ("time-hour", *shape)
    return None


def _clock_part(box: Question) -> str:
    if len(box.choices) == 2 and {re.sub(r"\W", "", c.text).lower() for c in box.choices} == {"am", "pm"}:
        return "time-half"
    return _named(box, _CLOCK_WORDS)


def _is_small_number(box: Question) -> bool:
    return all(c.text.isdecimal() and len(c.text) <= 2 for c in box.choices) if box.choices else _width(box) <= 2


def _phone(boxes: Sequence[Question], types: Sequence[str]) -> _Reading | None:
    start = int(types[0] == "tel-country-code")
    end = start
    if CLASS_OF_TYPE[types[0]] != "tel":
        return None
    for box, kind in zip(boxes[start : start + 3], types[start:], strict=False):
        words = identifier_words(f"{box.label} {box.node.attr('name')} {box.node.attr('autocomplete')}")
        is_piece = _width(box) <= 5 or kind == "tel-part"
        is_phone = CLASS_OF_TYPE[kind] == "tel" or (is_piece and _continues(box, boxes[0]))
        if box.choices or not is_phone or {"ext", "extension"} & set(words):
            break
        end += 1
        # A box that is wide enough for the rest of the number ends it.
        if not is_piece:
            break
    if end < 2:
        return None
    return "tel", ("tel-country-code",) * start + ("tel-part" if end - start > 1 else "tel",) * (end - start)


def _code(boxes: Sequence[Question], types: Sequence[str]) -> _Reading | None:
    count = 0
    for box, kind in zip(boxes, types, strict=True):
        is_like_first = _continues(box, boxes[0]) or (kind == types[0] and _width(box) == 1)
        if box.choices or _width(box) > 6 or (count and not is_like_first):
            break
        count += 1
    kinds = [kind for kind in types[:count] if kind in _CODES]
    if count >= 4 and all(_width(box) == 1 for box in boxes[:count]):
        kinds = kinds or ["one-time-code"]
    if count < 2 or not kinds:
        return None
    # The first box has the label, so it knows best.
    whole = kinds[0]
    return whole, (whole,) * count


def _continues(box: Question, first: Question) -> bool:
    """It has no label of its own, or one that differs from the first box's only by a number."""
    same = re.sub(r"\d", "", box.label) == re.sub(r"\d", "", first.label)
    return same or box.label in ("", name_words(box.node)) or bool(_PART_NAME.fullmatch(box.label))


def _width(box: Question) -> int:
    """How many characters it is meant for."""
    written = box.node.attr("maxlength") or box.node.attr("size")
    return int(written) if written.isdecimal() else 4 if _is_section(box) else 99


def _named(box: Question, parts: dict[str, str]) -> str:
    for text in (box.label, box.node.attr("placeholder"), box.node.attr("name"), box.node.attr("id")):
        found = {parts[word] for word in identifier_words(text) if word in parts}
        if len(found) == 1:
            return found.pop()
    return ""


def _label(boxes: Sequence[Question], whole: str) -> str:
    first = boxes[0]
    legend = tidy_label(first.group.name) if first.group else ""
    if legend and first.group and first.group.size == len(boxes):
        return legend
    if whole == "tel" and len(boxes) == 2 and not _continues(boxes[1], first):
        return boxes[1].label
    own = "" if _PART_NAME.fullmatch(first.label) else _PART_WORD.sub("", first.label).strip(" :,-")
    if own.lower().startswith("of "):
        own = f"Date {own}"
    return own or tidy_label(first.caption.before) or _DEFAULT_LABELS.get(whole, "Code")
