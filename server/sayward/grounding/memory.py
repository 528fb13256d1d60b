"""Which control a person meant by a phrase, on each site where they had to say."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError

from sayward.errors import UserError
from sayward.files import write_whole
from sayward.page.controls import Control
from sayward.page.page import Page

_MOST_A_SITE = 200

log = logging.getLogger(__name__)

# A control's label, link and id: enough to know it again on another visit.
Mark = tuple[str, str, str]


def mark_of(control: Control) -> Mark:
    return control.label, control.node.attr("href"), control.node.attr("id")


def site_of(page: Page) -> str:
    address = urlsplit(page.view.url)
    return address.netloc.removeprefix("www.") or address.path


@dataclass(frozen=True)
class Lesson:
    site: str
    phrase: str
    mark: Mark


class _Stored(BaseModel):
    version: Literal[1] = 1
    sites: dict[str, dict[str, Mark]] = {}


class Memory:
    def __init__(self, home: Path | None = None) -> None:
        self._path = home / "choices.json" if home else None
        self._stored = _Stored()
        if self._path and self._path.exists():
            try:
                self._stored = _Stored.model_validate_json(self._path.read_bytes())
            except (OSError, ValidationError):
                log.warning(
                    "%s is damaged or from a newer Sayward, so it is left alone: mend it or move it away.", self._path
                )
                self._path = None

    def recall(self, page: Page, phrase: str) -> Control | None:
        mark = self._stored.sites.get(site_of(page), {}).get(phrase)
        marked = [control for control in page.controls if mark_of(control) == mark] if mark else []
        # Links with one mark lead to one place, but two such buttons may do different things.
        return marked[0] if len(marked) == 1 or (marked and marked[0].node.attr("href").strip("#")) else None

    def learn(self, lesson: Lesson) -> None:
        known = self._stored.sites.get(lesson.site, {})
        known.pop(lesson.phrase, None)
        self._stored.sites[lesson.site] = dict([*known.items(), (lesson.phrase, lesson.mark)][-_MOST_A_SITE:])
        try:
            if self._path:
                write_whole(self._path, self._stored.model_dump_json(indent=1))
        except UserError as error:
            log.warning("%s", error)
