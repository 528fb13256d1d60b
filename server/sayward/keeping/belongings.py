"""All that a person has stored, as plain data."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from sayward.damage import UnusableError
from sayward.files import stamp_of
from sayward.filling.packs import Pack, read_packs
from sayward.grounding.memory import CHOICES_FILE, Choices
from sayward.phrasing import counted
from sayward.settings import SETTINGS_FILE, Settings
from sayward.sites.states import State
from sayward.sites.store import read_states
from sayward.stored import Model, read_stored

SITES_FILE = "sites.sqlite"


class Sites(BaseModel, extra="forbid"):
    """The site graphs. They travel as JSON, so that a database from elsewhere is never opened."""

    version: Literal[1] = 1
    sites: dict[str, list[State]] = {}


@dataclass(frozen=True)
class Belongings:
    settings: Settings | None = None
    choices: Choices | None = None
    # By file name.
    packs: dict[str, Pack] = field(default_factory=dict)
    sites: Sites | None = None

    def summary(self) -> str:
        counts = {
            "vocabulary word": len(self.settings.vocabulary) if self.settings else 0,
            "own command": len(self.settings.commands) if self.settings else 0,
            "choice": sum(map(len, self.choices.sites.values())) if self.choices else 0,
            "site pack": len(self.packs),
            "site graph": len(self.sites.sites) if self.sites else 0,
        }
        parts = [counted(count, noun) for noun, count in counts.items() if count]
        return ", ".join(["settings"] * bool(self.settings) + parts) or "nothing"


def read_home(home: Path) -> tuple[Belongings, dict[Path, UnusableError]]:
    """With why each other file could not be read. It moves nothing."""
    packs, problems = read_packs(home)

    def read(kind: type[Model], path: Path) -> Model | None:
        try:
            return read_stored(kind, path) if stamp_of(path) else None
        except UnusableError as error:
            problems[path] = error
            return None

    try:
        states = read_states(home / SITES_FILE)
    except UnusableError as error:
        problems[home / SITES_FILE], states = error, {}
    belongings = Belongings(
        read(Settings, home / SETTINGS_FILE),
        read(Choices, home / CHOICES_FILE),
        {path.name: pack for path, pack in packs.items()},
        Sites(sites=states) if states else None,
    )
    return belongings, problems
