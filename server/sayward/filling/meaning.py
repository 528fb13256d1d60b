"""What some words may mean as a field's value."""

from dataclasses import dataclass
from datetime import date

from sayward.page.page import Page


@dataclass(frozen=True)
class Meaning:
    # In a standard form: an ISO date, a 24-hour time, bare digits, a choice's text.
    value: str
    # A log probability, relative to the plainest meaning that the words could have.
    weight: float = 0.0
    # Why the field cannot take this.
    refusal: str = ""
    # It may only be the first part of an answer.
    unfinished: bool = False
    # The words are merely like the value, so the person is asked.
    doubtful: bool = False
    # Why a doubtful value is unlikely, where the words themselves were clear.
    caution: str = ""
    # The words fit no model, and are taken as they are.
    free: bool = False
    # For one choice among many: it is to be cleared.
    negated: bool = False


@dataclass(frozen=True)
class Context:
    page: Page
    today: date
    # A date given earlier in the same sentence, which "Monday" or "the fifth" then follows.
    earlier: date | None = None
    # "am" or "pm", where the sentence has a word such as "tonight".
    half: str = ""
