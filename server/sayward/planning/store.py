"""Keeps each site's states in SQLite."""

import logging
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from sayward.errors import UserError
from sayward.planning.states import State

VERSION = 1
MOST_STATES_A_SITE, MOST_BYTES = 150, 20_000_000
_STATE = TypeAdapter(State)
_SCHEMA = f"""
    PRAGMA auto_vacuum = FULL;
    CREATE TABLE IF NOT EXISTS states (id TEXT PRIMARY KEY, site TEXT NOT NULL, used REAL NOT NULL, body BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS by_site ON states (site, used);
    PRAGMA user_version = {VERSION};
"""

log = logging.getLogger(__name__)


class Store:
    """For one thread at a time. A file that cannot be used is left alone, and memory stands in for it."""

    def __init__(self, path: Path | None, most_bytes: int = MOST_BYTES) -> None:
        self._path, self._most_bytes, self._problem = path, most_bytes, ""
        self._database: sqlite3.Connection | None = None
        self._read: dict[str, dict[str, State]] = {}
        self._changes_by_others = 0

    def states(self, site: str) -> dict[str, State]:
        try:
            database = self._open()
            [changes] = database.execute("PRAGMA data_version").fetchone()
            if changes != self._changes_by_others or site not in self._read:
                rows = database.execute("SELECT id, body FROM states WHERE site = ? ORDER BY used", (site,))
                self._read = {site: {key: _STATE.validate_json(body) for key, body in rows}}
                self._changes_by_others = changes
        except (sqlite3.Error, OSError, ValidationError) as error:
            self._give_up(error)
        return self._read.get(site, {})

    def save(self, site: str, states: Iterable[State]) -> None:
        changed = {state.id: state for state in states}
        known = {key: state for key, state in self.states(site).items() if key not in changed} | changed
        dropped = list(known)[:-MOST_STATES_A_SITE]
        self._read = {site: {key: state for key, state in known.items() if key not in dropped}}
        rows = [(state.id, site, time.time(), _STATE.dump_json(state)) for state in changed.values()]
        try:
            with self._open() as database:
                database.executemany("REPLACE INTO states VALUES (?, ?, ?, ?)", rows)
                database.executemany("DELETE FROM states WHERE id = ?", [(key,) for key in dropped])
                self._evict(database)
        except (sqlite3.Error, OSError) as error:
            self._give_up(error)

    def forget(self, site: str) -> None:
        self._read = {}
        try:
            with self._open() as database:
                database.execute("DELETE FROM states WHERE site = ?", (site,))
        except (sqlite3.Error, OSError) as error:
            raise UserError(f"Cannot erase the site from {self._path} ({error}): try again.") from error
        if self._problem:
            raise UserError(f"{self._problem} Delete it to erase what it holds.")

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database, self._read = None, {}

    def __del__(self) -> None:
        self.close()

    def _evict(self, database: sqlite3.Connection) -> None:
        """Drops the states that have gone unused longest."""
        size = """SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        oldest = "DELETE FROM states WHERE id IN (SELECT id FROM states ORDER BY used LIMIT 5)"
        while database.execute(size).fetchone()[0] > self._most_bytes and database.execute(oldest).rowcount:
            self._read = {}

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            path = None if self._problem else self._path
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                _check(path)
            self._database = sqlite3.connect(path or ":memory:", timeout=1, check_same_thread=False)
            # A log kept beside the file would hold on to what was forgotten, so the journal stays the default.
            self._database.executescript(f"PRAGMA secure_delete = ON; {_SCHEMA}")
        return self._database

    def _give_up(self, error: Exception) -> None:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            return
        self._problem = f"{self._path} is damaged, unwritable or from a newer Sayward ({error}), so it is left alone."
        log.warning("%s", self._problem)
        self.close()


def _check(path: Path) -> None:
    with closing(sqlite3.connect(path, timeout=1)) as database:
        [version] = database.execute("PRAGMA user_version").fetchone()
        is_empty = not database.execute("SELECT 1 FROM sqlite_master").fetchone()
        if version != VERSION and not (version == 0 and is_empty):
            raise sqlite3.DatabaseError(f"its version is {version}")
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's check")
