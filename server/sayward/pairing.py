"""The secret that a server and its extension share, and the proofs that each gives of holding it."""

import hmac
import secrets
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from sayward.stored import Stored

Side = Literal["server", "extension"]


def new_secret() -> str:
    return secrets.token_hex(32)


class Pairing(BaseModel, frozen=True):
    """What an extension is given."""

    # The server's origin, such as "http://127.0.0.1:8473".
    server: str
    key: str = Field(repr=False)
    # Empty on a server for one.
    person: str = ""

    def proof(self, side: Side, *nonces: str) -> str:
        """The address is part of it, so that a program on another port cannot pass proofs along."""
        message = "\n".join((side, self.server, self.person, *nonces))
        return hmac.new(self.key.encode(), message.encode(errors="replace"), "sha256").hexdigest()

    def is_proof(self, offered: str, side: Side, *nonces: str) -> bool:
        return hmac.compare_digest(offered.encode(errors="replace"), self.proof(side, *nonces).encode())


class _Key(BaseModel):
    version: Literal[1] = 1
    key: str = Field(default="", pattern="^([0-9a-f]{64})?$")


def key_path(home: Path) -> Path:
    return home / "pairing.json"


def stored_key(home: Path | None) -> str:
    """Made when first asked for."""
    stored = Stored(_Key, home and key_path(home))
    if not stored.value.key:
        stored.replace(_Key(key=new_secret()))
    return stored.value.key
