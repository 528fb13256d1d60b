"""A page's controls as the questions that its forms ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from sayward.filling.clues import clues_of
from sayward.filling.questions import Choice, Question, find_questions
from sayward.filling.splits import Split, find_splits
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward_lm.field_types import classify

__all__ = ["Choice", "Field", "find_fields"]


@dataclass(frozen=True, eq=False)
class Field:
    """One answer, which may take several controls."""

    # "text": one box. "one": a list or radio group. "many": a checkbox group or multiple list.
    # "switch": a lone checkbox. "split": a date, time or number spread over boxes or lists.
    shape: Literal["text", "one", "many", "switch", "split"]
    controls: tuple[Control, ...]
    label: str
    # Of the whole answer, such as "bday" or "tel".
    type: str
    # Of each control, such as "bday-day" or "tel-part".
    control_types: tuple[str, ...]
    # Fields with the same number are on the same form.
    form: int
    # For "one" and "many", without placeholders such as "Select…".
    choices: tuple[Choice, ...] = ()
    # For "text": what its datalist or ARIA listbox offers.
    suggestions: tuple[str, ...] = ()
    required: bool = False
    # For "split": each control's choices, which are none for a box.
    part_choices: tuple[tuple[Choice, ...], ...] = ()


def find_fields(page: Page, with_hidden: bool = False) -> list[Field]:
    """In page order. `with_hidden` adds those that the page does not show yet, such as a closed dialog's."""
    fields = []
    for _, group in groupby(find_questions(page, with_hidden), key=lambda question: question.form):
        questions = list(group)
        types = classify([clues_of(question) for question in questions])
        splits = {split.start: split for split in find_splits(questions, types)}
        at = 0
        while at < len(questions):
            split = splits.get(at)
            size = len(split.parts) if split else 1
            fields.append(_joined(questions[at : at + size], split) if split else _single(questions[at], types[at]))
            at += size
    return fields


def _single(question: Question, kind: str) -> Field:
    return Field(
        shape=question.shape,
        controls=question.controls,
        label=question.label,
        type=kind,
        control_types=(kind,) * len(question.controls),
        form=question.form,
        choices=question.choices,
        suggestions=question.suggestions,
        required=question.required,
    )


def _joined(parts: Sequence[Question], split: Split) -> Field:
    return Field(
        shape="split",
        controls=tuple(part.controls[0] for part in parts),
        label=split.label,
        type=split.type,
        control_types=split.parts,
        form=parts[0].form,
        required=any(part.required for part in parts),
        part_choices=tuple(part.choices for part in parts),
    )
