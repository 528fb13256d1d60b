"""Site packs: what a person has told Sayward about a site's fields."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from pydantic import BaseModel, field_validator

from sayward.damage import DamagedError, UnusableError, clear_away, report
from sayward.errors import UserError
from sayward.files import stamp_of
from sayward.filling.form import Field
from sayward.filling.identity import Clues, assign, clues_of, read_site, saved_page_marks, sites_of
from sayward.page.page import Page
from sayward.stored import MOST_FILE_BYTES, Versioned, read_stored
from sayward_lm.field_types import TYPES
from sayward_lm.prebuilt import PREBUILT_NAMES
from sayward_lm.values import Entry, ValueSet

FORMAT_VERSION = 1
MAX_PACK_BYTES = MOST_FILE_BYTES


class FieldRule(BaseModel, frozen=True, extra="forbid"):
    match: Clues
    type: str | None = None
    prebuilt: str | None = None
    values: tuple[Entry, ...] = ()
    # Where the values came from, in a few words.
    source: str = ""

    @field_validator("type")
    @classmethod
    def _is_type(cls, name: str | None) -> str | None:
        if name is not None and name not in TYPES:
            raise ValueError("no such type")
        return name

    @field_validator("prebuilt")
    @classmethod
    def _is_prebuilt(cls, name: str | None) -> str | None:
        if name is not None and name not in PREBUILT_NAMES:
            raise ValueError("no such prebuilt model")
        return name

    @field_validator("values")
    @classmethod
    def _can_be_modelled(cls, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        if not all(entry.value.strip() and 1 <= entry.count < 2**63 for entry in entries):
            raise ValueError("each needs a value, and a count of at least 1")
        return entries

    @cached_property
    def value_set(self) -> ValueSet | None:
        return ValueSet(self.values) if self.values else None


class Pack(Versioned, frozen=True, extra="forbid"):
    # None for a pack that serves saved pages only.
    site: str | None = None
    saved_pages: tuple[str, ...] = ()
    fields: tuple[FieldRule, ...] = ()

    @field_validator("site")
    @classmethod
    def _is_host(cls, site: str | None) -> str | None:
        try:
            return None if site is None else read_site(site)
        except UserError as error:
            raise ValueError("not a host name") from error


def pack_folder(home: Path) -> Path:
    return home / "packs"


def _pack_paths(home: Path) -> list[Path]:
    return sorted(pack_folder(home).glob("*.json"))


def read_packs(home: Path) -> tuple[dict[Path, Pack], dict[Path, UnusableError]]:
    packs, problems = {}, {}
    for path in _pack_paths(home):
        try:
            packs[path] = _read_pack(path, stamp_of(path))
        except UnusableError as error:
            problems[path] = error
    return packs, problems


@lru_cache(maxsize=64)
def _read_pack(path: Path, stamp: Hashable) -> Pack:
    return read_stored(Pack, path, FORMAT_VERSION)


def _in_words(problems: Mapping[Path, UnusableError]) -> dict[Path, str]:
    return {path: str(problem) for path, problem in problems.items()}


@dataclass(frozen=True, eq=False)
class SitePacks:
    by_path: Mapping[Path, Pack]
    # Why each of the other files was passed over.
    problems: Mapping[Path, str]
    # Given if changes to its files are to be followed.
    home: Path | None = None

    @classmethod
    def read(cls, home: Path) -> Self:
        packs, problems = read_packs(home)
        return cls(packs, _in_words(problems))

    @staticmethod
    def load(home: Path | None) -> "SitePacks":
        """Packs that follow changes to their files. One that is damaged later may be in an editor, and is not moved."""
        if home is None:
            return NO_PACKS
        for path, problem in read_packs(home)[1].items():
            if isinstance(problem, DamagedError):
                clear_away(home, path, problem)
        return SitePacks({}, {}, home).current()

    def current(self) -> "SitePacks":
        if self.home is None:
            return self
        return _read_once(self.home, tuple((path, stamp_of(path)) for path in _pack_paths(self.home)))

    def covering(self, page: Page) -> list[Path]:
        if not self.by_path:
            return []
        sites, marks = sites_of(page), set(saved_page_marks(page))
        return [path for path, pack in self.by_path.items() if pack.site in sites or marks & set(pack.saved_pages)]

    def rules_for(self, page: Page, fields: Sequence[Field]) -> dict[Field, FieldRule]:
        packs = self.current()
        return match_rules([rule for path in packs.covering(page) for rule in packs.by_path[path].fields], page, fields)


@lru_cache(maxsize=32)
def _read_once(home: Path, stamps: Hashable) -> SitePacks:
    """A pack that cannot be read is reported and left out, so that the rest of the web still works."""
    packs, problems = read_packs(home)
    for path, problem in problems.items():
        report(home, path, problem)
    return SitePacks(packs, _in_words(problems), home)


def match_rules(rules: Sequence[FieldRule], page: Page, fields: Sequence[Field]) -> dict[Field, FieldRule]:
    if not rules:
        return {}
    places = assign([rule.match for rule in rules], [clues_of(field, page) for field in fields])
    return {fields[place]: rules[index] for place, index in places.items()}


NO_PACKS = SitePacks({}, {})
