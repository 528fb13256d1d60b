"""Keeps each site's states in SQLite."""

import sqlite3
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from sayward.damage import DamagedError, NewerError, UnreadableError, UnusableError, clear_away
from sayward.errors import UserError
from sayward.files import stamp_of
from sayward.sites.states import State

VERSION = 1
MOST_STATES_A_SITE, MOST_BYTES = 150, 20_000_000
_STATE = TypeAdapter(State)
_FAILURES = (sqlite3.Error, OSError, ValidationError, UnusableError)
_SCHEMA = f"""
    PRAGMA auto_vacuum = FULL;
    BEGIN;
    CREATE TABLE IF NOT EXISTS states (id TEXT PRIMARY KEY, site TEXT NOT NULL, used REAL NOT NULL, body BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS by_site ON states (site, used);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class Store:
    """For one thread at a time. A damaged file is kept aside. Memory stands in for one that must stay, unused."""

    def __init__(self, path: Path | None, most_bytes: int = MOST_BYTES) -> None:
        self._path, self._most_bytes, self._problem = path, most_bytes, ""
        self._database: sqlite3.Connection | None = None
        self._read: dict[str, dict[str, State]] = {}
        self._changes_by_others = 0
        if path and stamp_of(path):
            # Any trouble is then known by the time that the person is greeted.
            self.states("")

    def states(self, site: str) -> dict[str, State]:
        try:
            database = self._open()
            [changes] = database.execute("PRAGMA data_version").fetchone()
            if changes != self._changes_by_others or site not in self._read:
                rows = database.execute("SELECT id, body FROM states WHERE site = ? ORDER BY used", (site,))
                self._read = {site: {key: _STATE.validate_json(body) for key, body in rows}}
                self._changes_by_others = changes
        except _FAILURES as error:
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
        except _FAILURES as error:
            self._give_up(error)

    def adopt(self, sites: Mapping[str, Sequence[State]]) -> None:
        """As the oldest, so that they push out none that are there."""
        add = "INSERT OR IGNORE INTO states SELECT ?, ?, ?, ? WHERE (SELECT count(*) FROM states WHERE site = ?) < ?"
        rows = [
            (state.id, site, -age, _STATE.dump_json(state), site, MOST_STATES_A_SITE)
            for site, states in sites.items()
            for age, state in enumerate(reversed(states))
        ]
        self._read = {}
        try:
            with self._open() as database:
                database.executemany(add, rows)
                self._evict(database)
        except _FAILURES as error:
            raise UserError(f"Cannot add the site graphs to {self._path} ({error}): try again.") from error
        if self._problem:
            raise UserError(self._problem)

    def forget(self, site: str) -> None:
        self._read = {}
        try:
            with self._open() as database:
                database.execute("DELETE FROM states WHERE site = ?", (site,))
        except _FAILURES as error:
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
            is_made = bool(path and _check(path))
            self._database = sqlite3.connect(path or ":memory:", timeout=1, check_same_thread=False)
            # A log kept beside the file would hold on to what was forgotten, so the journal stays the default.
            self._database.executescript(f"PRAGMA secure_delete = ON; {'' if is_made else _SCHEMA}")
        return self._database

    def _give_up(self, error: Exception) -> None:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            return
        self.close()
        if self._path and not self._problem:
            problem = _problem_of(self._path, error)
            self._problem = "" if clear_away(self._path.parent, self._path, problem) else str(problem)


def read_states(path: Path) -> dict[str, list[State]]:
    """Every site's, the least lately used first."""
    sites: dict[str, list[State]] = {}
    try:
        if stamp_of(path) and _check(path):
            with closing(sqlite3.connect(path)) as database:
                for site, body in database.execute("SELECT site, body FROM states ORDER BY used").fetchall():
                    sites.setdefault(site, []).append(_STATE.validate_json(body))
    except _FAILURES as error:
        raise _problem_of(path, error) from error
    return sites


def _check(path: Path) -> bool:
    """False if it is yet to be made."""
    with closing(sqlite3.connect(path, timeout=1)) as database:
        [version] = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise NewerError(path)
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedError(path, "it fails SQLite's check")
        if version != VERSION and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise DamagedError(path, "it has no version")
        return bool(version)


def _problem_of(path: Path, error: Exception) -> UnusableError:
    if isinstance(error, UnusableError):
        return error
    if isinstance(error, ValidationError):
        return DamagedError(path, "a state in it cannot be read")
    is_damage = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))
    return DamagedError(path, str(error)) if is_damage else UnreadableError(path, str(error))
