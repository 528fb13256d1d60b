"""Stands in for the system's file chooser, which cannot be used by voice."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import platformdirs

from sayward.commands.decision import Decision, Situation, Slots, problem
from sayward.commands.offers import offer
from sayward.phrasing import brief
from sayward.protocol import Step
from sayward_lm.words import match_key

NOT_WHEN_SHARED = "The page asks for a file, but a shared server cannot see yours, so it cannot be chosen by voice."
_FOLDERS = "Downloads, Documents, Desktop or Pictures"
_UNFINISHED = (".crdownload", ".part", ".tmp")
# Hidden files, with those that Windows and its office programs leave in these folders.
_HIDDEN = (".", "~$", "desktop.ini", "Thumbs.db")


def folders() -> list[Path]:
    return [
        platformdirs.user_downloads_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_desktop_path(),
        platformdirs.user_pictures_path(),
    ]


def newest_files() -> list[Path]:
    changed: dict[Path, float] = {}
    for folder in folders():
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                # A link's name need not say what it leads to.
                is_plain = entry.is_file(follow_symlinks=False) and entry.name.isprintable()
                if is_plain and not entry.name.startswith(_HIDDEN) and not entry.name.endswith(_UNFINISHED):
                    changed[Path(entry.path)] = entry.stat().st_mtime
    return sorted(changed, key=lambda path: -changed[path])


def offer_newest(situation: Situation) -> Decision:
    if situation.on_shared_server:
        return problem(NOT_WHEN_SHARED)
    files = newest_files()
    if not files:
        return problem(f"The page asks for a file, but there is none in {_FOLDERS}.")
    return _offer("Which file? Say its number, or “upload” and its name.", files)


def _offer(question: str, files: list[Path]) -> Decision:
    return offer(question, [(f"{path.name} ({path.parent.name})", _give(path)) for path in files])


def _give(path: Path) -> Decision:
    says, if_not = f"Gave {path.name} to the page", "The page is not asking for a file. Click its upload button first."
    return Decision(says, steps=(Step(action="upload", value=str(path), says=says, if_not=if_not),))


def _offered(situation: Situation) -> list[Path]:
    steps = (step for decision in situation.dialogue.offers for step in decision.steps)
    return [Path(step.value) for step in steps if step.action == "upload" and step.value]


def _key(name: str) -> str:
    return match_key(name.lower().replace(" dot ", " ").replace(".", " ").replace("_", " "))


def offered_by_name(words: str, situation: Situation) -> Decision | None:
    named = [path for path in _offered(situation) if _key(words) in (_key(path.name), _key(path.stem))]
    return replace(_give(named[0]), wait="usual") if len(named) == 1 and _key(words) else None


def upload(slots: Slots, situation: Situation) -> Decision | None:
    """Only while files are on offer, so that "upload photo" can still mean a button."""
    words, offered = slots["words"], _offered(situation)
    if not offered:
        return None
    if words.isdecimal() and 1 <= int(words) <= len(offered):
        return _give(offered[int(words) - 1])
    if chosen := offered_by_name(words, situation):
        return chosen
    # A file that was not on show, or was only partly named, is shown before it is given.
    fitting = [path for path in newest_files() if _key(words) in _key(path.name)]
    if not fitting:
        return replace(problem(f"No file in {_FOLDERS} is called “{brief(words)}”."), exact=True)
    return _offer("Say the file's number.", fitting)
