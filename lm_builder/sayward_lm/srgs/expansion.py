"""The parts that a grammar rule is made of."""

from dataclasses import dataclass


class GrammarError(ValueError):
    pass


@dataclass(frozen=True)
class Token:
    text: str


@dataclass(frozen=True)
class Reference:
    rule: str


@dataclass(frozen=True)
class Tag:
    script: str


@dataclass(frozen=True)
class Series:
    parts: tuple["Expansion", ...]


@dataclass(frozen=True)
class Choice:
    # Each with its weight, which multiplies its likelihood.
    options: tuple[tuple[float, "Expansion"], ...]


@dataclass(frozen=True)
class Repeat:
    part: "Expansion"
    least: int
    most: int | None


Expansion = Token | Reference | Tag | Series | Choice | Repeat
