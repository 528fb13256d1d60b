"""Which control a person meant by a phrase, on each site where they had to say."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel

from sayward.errors import UserError
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.stored import Stored

CHOICES_FILE = "choices.json"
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


class Choices(BaseModel):
    version: Literal[1] = 1
    sites: dict[str, dict[str, Mark]] = {}


class Memory:
    def __init__(self, home: Path | None = None) -> None:
        self._stored = Stored(Choices, home and home / CHOICES_FILE)

    def recall(self, page: Page, phrase: str) -> Control | None:
        mark = self._stored.value.sites.get(site_of(page), {}).get(phrase)
        marked = [control for control in page.controls if mark_of(control) == mark] if mark else []
        # Links with one mark lead to one place, but two such buttons may do different things.
        return marked[0] if len(marked) == 1 or (marked and marked[0].node.attr("href").strip("#")) else None

    def learn(self, lesson: Lesson) -> None:
        sites = self._stored.value.sites
        known = [entry for entry in sites.get(lesson.site, {}).items() if entry[0] != lesson.phrase]
        latest = dict([*known, (lesson.phrase, lesson.mark)][-_MOST_A_SITE:])
        self._keep(sites | {lesson.site: latest})

    def forget(self, page: Page) -> None:
        if site_of(page) in (sites := self._stored.value.sites):
            self._keep({site: known for site, known in sites.items() if site != site_of(page)})

    def _keep(self, sites: dict[str, dict[str, Mark]]) -> None:
        try:
            self._stored.replace(Choices(sites=sites))
        except UserError as error:
            log.warning("%s", error)
