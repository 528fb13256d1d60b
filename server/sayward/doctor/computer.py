"""The checks that need no browser. They change nothing that is stored."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from sayward.damage import DamagedError
from sayward.doctor.finding import Finding
from sayward.engine import Engine, grounding_model
from sayward.errors import UserError
from sayward.files import KEPT_ASIDE
from sayward.filling.packs import pack_folder
from sayward.keeping.belongings import read_home
from sayward.live import screen_reader
from sayward.live.port import claim_port, is_healthy
from sayward.page.html import read_page
from sayward.resources import PACKAGE
from sayward.settings import Settings
from sayward.speech.voice import synthesise
from sayward_lm.words import match_key

PHRASE = "Click sign in"


def check_folder(home: Path) -> Finding:
    try:
        nearest = next(folder for folder in (home, *home.absolute().parents) if folder.exists())
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"x")
    except OSError as error:
        cure = "make room, mend its permissions, or choose another with --home"
        return Finding("Data folder", "failed", f"Cannot write to {home} ({error.strerror}): {cure}.")
    return Finding("Data folder", "ok", str(home))


def check_files(home: Path) -> Iterator[Finding]:
    belongings, problems = read_home(home)
    for problem in problems.values():
        next_start = " Otherwise Sayward keeps it aside when it next starts." * isinstance(problem, DamagedError)
        yield Finding("Stored files", "failed", f"{problem}{next_start}")
    if not problems:
        yield Finding("Stored files", "ok", f"They hold {belongings.summary()}.")
    for folder in (home, pack_folder(home)):
        for path in sorted(folder.glob(f"*{KEPT_ASIDE}*")):
            yield Finding("Stored files", "note", f"{path} was damaged and kept aside: mend it, or delete it.")


def _tried(link: str, load: Callable[[], object]) -> Finding:
    try:
        load()
    except UserError as error:
        return Finding(link, "failed", str(error))
    return Finding(link, "ok", "It loads.")


def check_models(engine: Engine) -> Iterator[Finding]:
    yield (speech := _tried("Speech model", lambda: engine.recogniser))
    yield _tried("Text model", lambda: grounding_model(engine.text_model))
    yield (voice := _tried("Voice", lambda: synthesise(PHRASE, 1.0)))
    if "failed" in (speech.verdict, voice.verdict):
        yield Finding("Recognition", "not tried", "It needs the speech model and the voice.")
        return
    expectation = engine.prepare(read_page(PACKAGE / "pages" / "index.html")).expectation
    heard = engine.recogniser.recognise(synthesise(PHRASE, 1.0), expectation).text
    if match_key(heard) == match_key(PHRASE):
        yield Finding("Recognition", "ok", f"Synthetic speech was heard as “{heard}”.")
    else:
        cure = "name an English model with --model, or delete Sayward's cache folder to fetch it again"
        yield Finding("Recognition", "failed", f"Synthetic speech of “{PHRASE}” was heard as “{heard}”: {cure}.")


async def check_port(port: int) -> Finding:
    try:
        claim_port(port).close()
    except UserError as error:
        if await is_healthy(port):
            return Finding("Port", "ok", f"Sayward is running on port {port}, and answers.")
        return Finding("Port", "failed", str(error))
    return Finding("Port", "ok", f"Port {port} is free.")


def check_screen_reader(settings: Settings) -> Finding:
    if screen_reader.is_running():
        use = "The settings choose Sayward's own voice." if settings.output == "voice" else "Replies go through it."
        return Finding("Screen reader", "ok", f"One is running. {use}")
    if settings.output == "screen_reader":
        cure = "start yours, or choose Sayward's own voice in the settings"
        return Finding("Screen reader", "note", f"Replies are set to go to one, and none was seen: {cure}.")
    return Finding("Screen reader", "ok", "None was seen, and none is needed.")
