"""What becomes of a stored file that cannot be used, and how the person comes to know."""

import logging
from collections import defaultdict
from pathlib import Path

from sayward.errors import UserError
from sayward.files import keep_aside

log = logging.getLogger(__name__)

# By home, since a shared server has one for each person.
_untold: defaultdict[Path, dict[str, None]] = defaultdict(dict)


class UnusableError(UserError):
    """A file that may be sound, such as one from a newer Sayward. It stays where it is."""

    def __init__(self, path: Path | str, state: str, cure: str, cause: str = "") -> None:
        super().__init__(f"{path} {state}{f' ({cause})' * bool(cause)}: {cure}.")
        self.state, self.cause = state, cause


class NewerError(UnusableError):
    def __init__(self, path: Path | str) -> None:
        super().__init__(path, "is from a newer Sayward", "upgrade Sayward to use it")


class UnreadableError(UnusableError):
    def __init__(self, path: Path, cause: str | None) -> None:
        super().__init__(path, "cannot be opened", "check its permissions and the disk", cause or "")


class DamagedError(UnusableError):
    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(path, "is damaged", "mend it or move it away", cause)


def report(home: Path, path: Path, error: UnusableError) -> None:
    """Of a file that stays where it is."""
    log.warning("%s", error)
    _untold[home][f"Your file {path.name} {error.state}, so it is not in use."] = None


def clear_away(home: Path, path: Path, error: UnusableError) -> bool:
    """Keeps the file aside if it is damaged, and reports it either way. True if its name is now free."""
    if isinstance(error, DamagedError):
        try:
            kept = keep_aside(path)
        except FileNotFoundError:  # Another Sayward was first.
            return True
        except OSError:
            pass
        else:
            log.warning("%s is damaged (%s), so it is kept aside as %s.", path, error.cause, kept.name)
            _untold[home][f"Your file {path.name} was damaged. It is kept aside, and Sayward goes on without it."] = (
                None
            )
            return True
    report(home, path, error)
    return False


def take_notices(home: Path) -> list[str]:
    """Short enough to be spoken. Each is given once."""
    return list(_untold.pop(home, ()))
