"""Shares one answer among the boxes and lists that it is split over."""

import calendar
import re
from itertools import accumulate, pairwise

from sayward.filling.dates import as_day
from sayward.filling.entry import CLOCK, ISO_DATE, Writing, choose, fill
from sayward.filling.form import Choice
from sayward.filling.models import FieldModel
from sayward.filling.times import spoken_time
from sayward.page.controls import Control
from sayward_lm.words import match_key


def write_parts(model: FieldModel, value: str) -> Writing:
    field = model.field
    if ISO_DATE.fullmatch(value) or CLOCK.fullmatch(value):
        has_half = "time-half" in field.control_types
        parts = [_spellings(kind, value, has_half) for kind in field.control_types]
    elif (pieces := _cut(value, model)) is not None:
        parts = [[piece] if piece else [] for piece in pieces]
    else:
        return Writing(refusal="That does not fill its boxes exactly.")
    writings = [
        _write_part(control, spellings) for control, spellings in zip(field.controls, parts, strict=True) if spellings
    ]
    refusal = next((writing.refusal for writing in writings if writing.refusal), "")
    return Writing((), refusal) if refusal else Writing(tuple(step for w in writings for step in w.steps))


def _spellings(kind: str, value: str, has_half: bool) -> list[str]:
    """The ways in which one box or list may hold its part of a date or time."""
    if CLOCK.fullmatch(value):
        hour, minute, half = re.split("[: ]", spoken_time(value))
        hours = [hour, hour.zfill(2)] if has_half else [value[:2], str(int(value[:2])), f"{hour} {half}"]
        return {"time-hour": hours, "time-minute": [minute, str(int(minute))]}.get(kind, [half])
    day = as_day(value)
    if kind.endswith("-day"):
        return [f"{day:%d}", str(day.day)]
    if kind.endswith("-month"):
        names = [calendar.month_name[day.month], calendar.month_abbr[day.month]]
        return [
            f"{day:%m}",
            str(day.month),
            *names,
            *(f"{day:%m} {n}" for n in names),
            *(f"{day.month} {n}" for n in names),
        ]
    return [f"{day:%Y}", f"{day:%y}"]


def _write_part(control: Control, spellings: list[str]) -> Writing:
    if not control.options:
        writings = [fill(control, spelling) for spelling in spellings]
        return next((writing for writing in writings if not writing.refusal), writings[0])
    keys = [match_key(spelling) for spelling in spellings]
    by_text = (option for option in control.options if match_key(option.text) in keys)
    by_start = (o for o in control.options if any(k.isalpha() and match_key(o.text).startswith(k) for k in keys))
    if option := next(by_text, None) or next(by_start, None):
        return choose(Choice(option.text, control, option), True)
    return Writing(refusal=f"Its list does not offer {spellings[0]}.")


def _cut(value: str, model: FieldModel) -> list[str] | None:
    """Shares characters among boxes by their lengths. A phone number may leave its first boxes empty."""
    field, characters = model.field, re.sub(r"[ +-]", "", value)
    count = len(field.controls)
    usual = ([1, 3, 3, 4] if count > 2 else [3, 7])[-count:] if model.type == "tel" else []
    usual = usual if len(usual) == count else [len(characters) // count] * count
    limits = [control.node.attr("maxlength") for control in field.controls]
    lengths = [int(limit) if limit.isdecimal() else size for limit, size in zip(limits, usual, strict=True)]
    for sizes in (lengths, usual):
        for skipped in range(count - 1 if model.type == "tel" else 1):
            if sum(sizes[skipped:]) == len(characters):
                ends = list(accumulate(sizes[skipped:], initial=0))
                return [""] * skipped + [characters[start:end] for start, end in pairwise(ends)]
    return None
