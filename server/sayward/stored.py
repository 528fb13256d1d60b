"""A value that is kept in a JSON file with a format version."""

import logging
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from sayward.errors import UserError
from sayward.files import write_whole

Model = TypeVar("Model", bound=BaseModel)

log = logging.getLogger(__name__)


class Stored(Generic[Model]):
    """With no path it lasts until Sayward stops. A file that cannot be read is never overwritten."""

    def __init__(self, kind: type[Model], path: Path | None) -> None:
        self._path, self._problem = path, ""
        self.value = kind()
        if path and path.exists():
            try:
                self.value = kind.model_validate_json(path.read_text(encoding="utf-8-sig"))
            except (OSError, UnicodeDecodeError, ValidationError):
                self._problem = (
                    f"{path} is damaged or from a newer Sayward, so it is left alone: mend it or move it away."
                )
                log.warning("%s", self._problem)

    def replace(self, value: Model) -> None:
        """The new value holds for now, even if it cannot be saved."""
        self.value = value
        if self._problem:
            raise UserError(self._problem)
        if self._path:
            write_whole(self._path, value.model_dump_json(indent=1))
