"""Writes a file whole or not at all, and keeps a damaged one aside."""

import os
import time
import uuid
from collections.abc import Hashable
from contextlib import suppress
from itertools import count
from pathlib import Path

from sayward.errors import UserError

KEPT_ASIDE = ".damaged-"
_FOR_THE_OWNER_ALONE = 0o600
_DRAFT = ".sayward-{}.tmp"
_ABANDONED_SECONDS = 600


def write_whole(path: Path, content: str | bytes) -> None:
    draft = path.with_name(_DRAFT.format(uuid.uuid4().hex))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(_FOR_THE_OWNER_ALONE)
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise UserError(f"Cannot write {path} ({error.strerror}): check that folder and try again.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    _sweep_drafts(path.parent)


def _sweep_drafts(folder: Path) -> None:
    """A kill leaves its draft behind, which may hold what the person has since had forgotten."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT.format("*")):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def dated_path(folder: Path, start: str, end: str = "") -> Path:
    """One that is not in use."""
    today = time.strftime("%Y-%m-%d")
    paths = (folder / f"{start}{today}{f'-{n}' * (n > 1)}{end}" for n in count(1))
    return next(path for path in paths if not path.exists())


def keep_aside(path: Path) -> Path:
    return path.rename(dated_path(path.parent, path.name + KEPT_ASIDE))


def stamp_of(path: Path) -> Hashable:
    """Changes whenever the file does. None if there is none to be seen."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
