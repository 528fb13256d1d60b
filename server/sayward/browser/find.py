"""Finds Chrome, Chromium or Edge."""

import os
import shutil
from pathlib import Path

from sayward.errors import UserError

_COMMANDS = (
    "google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "chrome", "msedge",
)  # fmt: skip
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)


def find_browser(named: str | None = None) -> Path:
    for candidate in [named] if named else [*_COMMANDS, *_usual_places()]:
        if found := shutil.which(candidate):
            return Path(found)
    if named:
        raise UserError(f"There is no program {named}: give --browser the path of Chrome, Chromium or Edge.")
    raise UserError("No browser was found: install Chrome, Chromium or Edge, or name one with --browser.")


def _usual_places() -> list[str]:
    mac = (Path("/Applications"), Path.home() / "Applications")
    windows = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places = [root / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS for root in mac]
    places += [Path(root, program) for root in windows for program in _WINDOWS_PROGRAMS]
    return [str(place) for place in places]
