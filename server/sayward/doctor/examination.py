"""All the checks, in the order that the links depend on each other."""

from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path

from sayward.doctor.browser import check_browser
from sayward.doctor.computer import check_files, check_folder, check_models, check_port, check_screen_reader
from sayward.doctor.finding import Finding
from sayward.errors import UserError
from sayward.keeping.belongings import read_home
from sayward.options import Models, SpeechKind
from sayward.settings import Settings


async def examine(models: Models, home: Path, port: int, browser: str | None) -> AsyncIterator[Finding]:
    yield check_folder(home)
    for finding in check_files(home):
        yield finding
    settings = read_home(home)[0].settings or Settings()
    if models.kind is SpeechKind.WHISPER:
        models = replace(models, model=models.model or settings.model)
    # With no home, so that the checks store nothing and move nothing.
    try:
        engine = models.engine(None)
    except UserError as error:
        yield Finding("Dictation model", "failed", str(error))
        engine = replace(models, dictation=None).engine(None)
    for finding in check_models(engine):
        yield finding
    yield await check_port(port)
    async for finding in check_browser(browser, engine, settings):
        yield finding
    yield check_screen_reader(settings)
