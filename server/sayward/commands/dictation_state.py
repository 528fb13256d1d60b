"""What dictation remembers from one utterance to the next."""

from dataclasses import dataclass
from typing import Literal

Mode = Literal["default", "command", "dictation"]


@dataclass(frozen=True)
class Phrase:
    # Each document numbers its nodes afresh.
    document: str
    node: int
    # As written, with any space before it.
    text: str
    # The recogniser's other guesses.
    others: tuple[str, ...] = ()


@dataclass(frozen=True)
class DictationState:
    mode: Mode = "default"
    # The latest things dictated, newest last.
    phrases: tuple[Phrase, ...] = ()
    # The next utterance is letters, which replace the selection.
    spelling: bool = False
    # Where the caret was before "correct" selected some words.
    caret: int | None = None
