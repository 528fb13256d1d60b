"""Who may use a server, and the engine that holds each one's own data."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sayward.engine import Engine
from sayward.pairing import Pairing
from sayward.roll import Roll


class People(Protocol):
    @property
    def address(self) -> str:
        """The server's origin, as its extensions know it."""

    def pairing_of(self, person: str) -> Pairing | None: ...

    def engine_of(self, person: str) -> Engine: ...


@dataclass(frozen=True)
class OnePerson:
    pairing: Pairing
    engine: Engine

    @property
    def address(self) -> str:
        return self.pairing.server

    def pairing_of(self, person: str) -> Pairing | None:
        return self.pairing if person == self.pairing.person else None

    def engine_of(self, person: str) -> Engine:
        return self.engine


class Household:
    """Each person has an engine of their own, over their own folder."""

    def __init__(self, address: str, roll: Roll, engine_for: Callable[[Path], Engine]) -> None:
        self.address, self._roll, self._engine_for = address, roll, engine_for
        # By name and key, so that a name given to someone new starts afresh.
        self._engines: dict[tuple[str, str | None], Engine] = {}

    def pairing_of(self, person: str) -> Pairing | None:
        """Read each time, so that people can come and go while the server runs."""
        key = self._roll.key_of(person)
        for held in [held for held in self._engines if held[0] == person and held[1] != key]:
            del self._engines[held]
        return Pairing(server=self.address, key=key, person=person) if key else None

    def engine_of(self, person: str) -> Engine:
        if (holder := (person, self._roll.key_of(person))) not in self._engines:
            self._engines[holder] = self._engine_for(self._roll.home_of(person))
        return self._engines[holder]
