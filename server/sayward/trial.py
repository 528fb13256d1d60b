"""`sayward try`: what Sayward would do on a saved page."""

import ctypes
import locale
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel, ValidationError

from sayward.commands.decision import Situation
from sayward.engine import Engine
from sayward.errors import UserError
from sayward.page.html import open_page
from sayward.page.tree import Tree
from sayward.result import Result
from sayward.speech.audio import read_recording


class Case(BaseModel, coerce_numbers_to_str=True):
    page: Path
    say: str | None = None
    audio: Path | None = None
    focus: str | None = None


class Trial:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        opened = lru_cache(maxsize=1)(open_page)
        self._prepared = lru_cache(maxsize=16)(
            lambda page, focus: engine.prepare(_in_own_region(opened(page).tree(focus)))
        )

    def run(self, case: Case) -> Result:
        if (case.say is None) == (case.audio is None):
            raise UserError("Give either words to say or a recording, and not both.")
        prepared = self._prepared(case.page, case.focus)
        grounder, before = prepared.scene.grounder, prepared.scene.grounder.preparing_ms
        utterance = read_recording(case.audio) if case.audio else case.say or ""
        outcome = self._engine.understand(utterance, Situation(prepared.scene), prepared.expectation)
        # Only words that need the text model wait for it, and `ms` is for a page that has been prepared.
        return Result.of(replace(outcome, ms=outcome.ms - (grounder.preparing_ms - before)))

    def run_lines(self, lines: Iterable[str], folder: Path) -> Iterator[Result]:
        """One result for each line that is not blank, so that a bad line shifts no others."""
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                yield self.run(_read_case(line, folder))
            except UserError as error:
                yield Result.of_error(UserError(f"Line {number}: {error}"))


def _in_own_region(tree: Tree) -> Tree:
    """The region orders a date's day and month. Windows words it as "English_Ireland", where "en_IE" is wanted."""
    if sys.platform == "win32":
        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
        return replace(tree, view=tree.view.model_copy(update={"locale": name}))
    return tree


def _read_case(line: str, folder: Path) -> Case:
    try:
        case = Case.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        cause = " ".join([*map(str, first["loc"]), first["msg"].lower()])
        raise UserError(f'{cause}: write a case like {{"page": "a.html", "say": "click help"}}.') from error
    case.page = _locate(case.page, folder)
    case.audio = case.audio and _locate(case.audio, folder)
    return case


def _locate(path: Path, folder: Path) -> Path:
    """A relative path starts from the working folder, or else from the cases' own."""
    return folder / path if not path.exists() and (folder / path).exists() else path
