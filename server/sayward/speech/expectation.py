"""What every recogniser is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from sayward.speech.audio import Floats


class Guide(Protocol):
    """Weighs text as it grows. See `sayward_lm.walker.Walker`."""

    @property
    def start(self) -> Any: ...

    def advance(self, place: Any, text: str) -> tuple[Any, float] | None: ...

    def ending(self, place: Any) -> float | None: ...


@dataclass(frozen=True)
class Expectation:
    guide: Guide | None = None
    # Text in the style of what is expected, as if it had just been said.
    prompt: str = "Click search. Two. Scroll down."
    # How far, in log probability, an expected reading may trail the free one and still be preferred.
    margin: float = 2.0
    # How far an expected hypothesis may trail the best such one and still be followed.
    breadth: float = 4.0
    # Given a first hearing's texts, rare names that they may have been. Whisper seldom writes a name
    # that it has not been reminded of, so it then listens again with these in its prompt.
    hints: Callable[[Sequence[str]], list[str]] | None = None


@dataclass(frozen=True)
class Alternative:
    text: str
    # Log probability, relative to the best free reading. It includes the guide's weight.
    score: float
    expected: bool


@dataclass(frozen=True)
class Heard:
    text: str = ""
    # Best first, counting the margin. `text` is the first of them. Empty for typed words.
    alternatives: tuple[Alternative, ...] = field(default=())


class Recogniser(Protocol):
    """Holds only read-only models, so connections can share one."""

    def recognise(self, samples: Floats, expectation: Expectation) -> Heard: ...
