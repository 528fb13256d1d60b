"""A value that is kept in a JSON file with a format version."""

import threading
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from sayward.damage import DamagedError, NewerError, UnreadableError, UnusableError, clear_away, report
from sayward.files import stamp_of, write_whole

MOST_FILE_BYTES = 50_000_000

Model = TypeVar("Model", bound=BaseModel)


class Versioned(BaseModel, frozen=True):
    version: int


def parse_stored(kind: type[Model], content: bytes, name: Path | str, newest: int = 1) -> Model:
    try:
        text = content.decode("utf-8-sig")
        with suppress(ValidationError):
            if Versioned.model_validate_json(text).version > newest:
                raise NewerError(name)
        return kind.model_validate_json(text)
    except UnicodeDecodeError as error:
        raise DamagedError(name, "it is not saved as UTF-8 text") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = "/".join(map(str, first["loc"]))[:100]
        cause = "there is no such key" if first["type"] == "extra_forbidden" else first["msg"].lower()
        if first["loc"] == ("version",) and first["type"] == "literal_error":
            cause += ", with no quotation marks" * isinstance(first["input"], str)
        raise DamagedError(name, f"at {place!r}, {cause}" if place else cause) from error


def read_stored(kind: type[Model], path: Path, newest: int = 1) -> Model:
    try:
        if path.stat().st_size > MOST_FILE_BYTES:
            raise UnusableError(path, f"is over {MOST_FILE_BYTES // 10**6} MB", "move it away")
        return parse_stored(kind, path.read_bytes(), path, newest)
    except OSError as error:
        raise UnreadableError(path, error.strerror) from error


class Stored(Generic[Model]):
    """Follows changes to its file, such as an import. With no path it lasts until Sayward stops."""

    def __init__(self, kind: type[Model], path: Path | None) -> None:
        self.path, self._kind, self._value = path, kind, kind()
        self._stamp: Hashable = None
        self._problem: UnusableError | None = None
        self._lock = threading.Lock()
        if path and (problem := self._follow(path)) and clear_away(path.parent, path, problem):
            self._follow(path)

    @property
    def value(self) -> Model:
        with self._lock:
            # It may be half-way through being edited, so it is not moved, and the last good value holds.
            if self.path and (problem := self._follow(self.path)):
                report(self.path.parent, self.path, problem)
            return self._value

    def replace(self, value: Model) -> None:
        """The new value holds for now, even if it cannot be saved."""
        with self._lock:
            if path := self.path:
                self._follow(path)
            self._value = value
            if path:
                if self._problem and not clear_away(path.parent, path, self._problem):
                    raise self._problem.with_traceback(None)
                write_whole(path, value.model_dump_json(indent=1))

    def _follow(self, path: Path) -> UnusableError | None:
        """Reads the file if it has changed, and gives any new problem."""
        if (stamp := stamp_of(path)) == self._stamp:
            return None
        self._stamp, self._problem = stamp, None
        try:
            self._value = read_stored(self._kind, path) if stamp else self._kind()
        except UnusableError as error:
            self._problem = error
        return self._problem
