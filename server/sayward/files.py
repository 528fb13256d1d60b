"""Writes a file whole or not at all."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

from sayward.errors import UserError

_FOR_THE_OWNER_ALONE = 0o600


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(_FOR_THE_OWNER_ALONE)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise UserError(f"Cannot write {path} ({error.strerror}): check that folder and try again.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
