"""The people of a shared server, as its folder holds them."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from sayward.errors import UserError
from sayward.pairing import key_path, stored_key
from sayward.stored import Stored

# Lower case, since some file systems would give "Kim" the folder of "kim".
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_FOR_THE_OWNER_ALONE = 0o700


class Sharing(BaseModel, frozen=True):
    version: Literal[1] = 1
    # Where the server last told extensions to find it.
    address: str = ""


@dataclass(frozen=True)
class Roll:
    """Each person has a folder for their data, and may use the server while it has a key."""

    home: Path

    def sharing(self) -> Stored[Sharing]:
        return Stored(Sharing, self.home / "sharing.json")

    def home_of(self, person: str) -> Path:
        if not _NAME.fullmatch(person):
            raise UserError(f"“{person}” cannot be a name: use up to 40 small letters, digits, “-” and “_”.")
        return self.home / "people" / person

    def names(self) -> list[str]:
        """With those who have been removed, but whose data is kept."""
        return sorted(path.name for path in self.home.glob("people/*") if path.is_dir() and _NAME.fullmatch(path.name))

    def key_of(self, person: str) -> str | None:
        try:
            home = self.home_of(person)
            return stored_key(home) if key_path(home).exists() else None
        except UserError:
            return None

    def admit(self, person: str) -> str:
        """Gives their key, which is new unless they have one."""
        home = self.home_of(person)
        try:
            home.mkdir(_FOR_THE_OWNER_ALONE, parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"Cannot make {home} ({error.strerror}): check --home.") from error
        return stored_key(home)

    def remove(self, person: str, erase: bool) -> None:
        home = self.home_of(person)
        if not home.is_dir():
            raise UserError(f"Nobody is called {person}: “sayward people list” shows who is here.")
        try:
            key_path(home).unlink(missing_ok=True)
            if erase:
                shutil.rmtree(home)
        except OSError as error:
            raise UserError(f"Cannot delete {error.filename} ({error.strerror}): try again.") from error
