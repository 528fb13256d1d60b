"""Site packs: what a person has told Sayward about a site's fields."""

import logging
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError, field_validator

from sayward.errors import UserError
from sayward.filling.form import Field
from sayward.filling.identity import Clues, assign, clues_of, read_site, saved_page_marks, sites_of
from sayward.page.page import Page
from sayward_lm.field_types import TYPES
from sayward_lm.prebuilt import PREBUILT_NAMES
from sayward_lm.values import Entry, ValueSet

FORMAT_VERSION = 1
MAX_PACK_BYTES = 50_000_000

log = logging.getLogger("sayward")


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


class _Versioned(BaseModel, frozen=True):
    version: int


class Pack(_Versioned, frozen=True, extra="forbid"):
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


def read_pack(path: Path) -> Pack:
    try:
        if path.stat().st_size > MAX_PACK_BYTES:
            raise UserError(f"The site pack {path} is over {MAX_PACK_BYTES // 10**6} MB: move it away.")
        text = path.read_text(encoding="utf-8-sig")
        if _Versioned.model_validate_json(text).version > FORMAT_VERSION:
            raise UserError(f"The site pack {path} is from a newer Sayward: upgrade Sayward to use it.")
        return Pack.model_validate_json(text)
    except OSError as error:
        raise UserError(f"Cannot open the site pack {path} ({error.strerror}): mend it or move it away.") from error
    except UnicodeDecodeError as error:
        raise UserError(f"The site pack {path} is not UTF-8 text: save it as UTF-8 or move it away.") from error
    except ValidationError as error:
        first = error.errors()[0]
        cause = " ".join([*map(str, first["loc"]), first["msg"].lower()])
        raise UserError(f"The site pack {path} is damaged ({cause!r}): mend it or move it away.") from error


@dataclass(frozen=True, eq=False)
class SitePacks:
    by_path: Mapping[Path, Pack]
    # Why each of the other files was passed over.
    problems: Mapping[Path, str]
    # Given if changes to its files are to be followed.
    home: Path | None = None

    @classmethod
    def read(cls, home: Path) -> Self:
        packs, problems = {}, {}
        for path in _pack_paths(home):
            try:
                packs[path] = read_pack(path)
            except UserError as error:
                problems[path] = str(error)
        return cls(packs, problems)

    @staticmethod
    def load(home: Path | None) -> "SitePacks":
        """Packs that follow changes to their files."""
        return SitePacks({}, {}, home).current()

    def current(self) -> "SitePacks":
        return _read_once(self.home, _stamps(self.home)) if self.home else self

    def covering(self, page: Page) -> list[Path]:
        if not self.by_path:
            return []
        sites, marks = sites_of(page), set(saved_page_marks(page))
        return [path for path, pack in self.by_path.items() if pack.site in sites or marks & set(pack.saved_pages)]

    def rules_for(self, page: Page, fields: Sequence[Field]) -> dict[Field, FieldRule]:
        packs = self.current()
        return match_rules([rule for path in packs.covering(page) for rule in packs.by_path[path].fields], page, fields)


def _stamps(home: Path) -> tuple[Hashable, ...]:
    stamps: list[Hashable] = []
    for path in _pack_paths(home):
        stamps.append(path)
        with suppress(OSError):  # Reading it will tell why.
            status = path.stat()
            stamps.append((status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return tuple(stamps)


@lru_cache(maxsize=1)
def _read_once(home: Path, stamps: Hashable) -> SitePacks:
    """A pack that cannot be read is logged and left out, so that the rest of the web still works."""
    packs = SitePacks.read(home)
    for problem in packs.problems.values():
        log.warning("%s", problem)
    return replace(packs, home=home)


def match_rules(rules: Sequence[FieldRule], page: Page, fields: Sequence[Field]) -> dict[Field, FieldRule]:
    if not rules:
        return {}
    places = assign([rule.match for rule in rules], [clues_of(field, page) for field in fields])
    return {fields[place]: rules[index] for place, index in places.items()}


NO_PACKS = SitePacks({}, {})
