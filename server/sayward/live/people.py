"""Who may use a server, and the engine that holds each one's own data."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sayward.engine import Engine
from sayward.pairing import Pairing, key_path, stored_key

NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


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


def home_of(person: str, home: Path) -> Path:
    return home / "people" / person


class Household:
    """Each person has a folder with their key and their data. They share only the models."""

    def __init__(self, address: str, home: Path, engine_for: Callable[[Path], Engine]) -> None:
        self.address, self._home, self._engine_for = address, home, engine_for
        # By key, so that a name given to someone new starts afresh.
        self._engines: dict[str, Engine] = {}

    def pairing_of(self, person: str) -> Pairing | None:
        """Read each time, so that people can come and go while the server runs."""
        if not NAME.fullmatch(person) or not key_path(home := home_of(person, self._home)).exists():
            return None
        return Pairing(server=self.address, key=stored_key(home), person=person)

    def engine_of(self, person: str) -> Engine:
        home = home_of(person, self._home)
        if (key := stored_key(home)) not in self._engines:
            self._engines[key] = self._engine_for(home)
        return self._engines[key]
