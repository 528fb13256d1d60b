"""The `sayward` command."""

import asyncio
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer

from sayward import sharing
from sayward.browser.extension import DEFAULT_PORT, install_extension
from sayward.browser.find import find_browser
from sayward.errors import UserError
from sayward.field_listing import list_fields
from sayward.filling.form import find_fields
from sayward.filling.models import model_fields
from sayward.filling.packs import SitePacks
from sayward.live.launch import Launch, launched
from sayward.live.people import OnePerson
from sayward.live.scripted import run_lines
from sayward.live.server import claim_port, local_address, serving
from sayward.options import (
    DictationModel,
    Home,
    Json,
    Model,
    Port,
    Program,
    SpeechEngine,
    SpeechKind,
    TextModel,
    make_engine,
    own_home,
)
from sayward.page.html import read_page
from sayward.page.page import Page
from sayward.pairing import Pairing, stored_key
from sayward.trial import Case, Trial
from sayward.wizard.command import wizard
from sayward_lm.corpus import CorpusError, build_corpus_model

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
log = logging.getLogger("sayward")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    url: Annotated[
        str | None, typer.Option("--open", metavar="URL", help="Start here, not on the practice page.")
    ] = None,
    port: Port = DEFAULT_PORT,
    home: Home = None,
    browser: Program = None,
    model: Model = None,
    text_model: TextModel = None,
    kind: SpeechEngine = SpeechKind.WHISPER,
    dictation: DictationModel = None,
) -> None:
    """Browse the web by voice. With no command, opens a browser that is ready to talk to."""
    if context.invoked_subcommand:
        return
    launch = Launch(find_browser(browser), url and _address(url), own_home(home))
    claimed, engine = claim_port(port), make_engine(kind, model, text_model, dictation, own_home(home)).loaded()

    async def until_closed() -> None:
        async with launched(launch, claimed, engine) as (_, window, _):
            log.info("Sayward is ready. Say “what can I say”. Close the browser to stop.")
            await window.closed.wait()

    asyncio.run(until_closed())


@app.command()
def serve(
    port: Port = DEFAULT_PORT,
    home: Home = None,
    model: Model = None,
    text_model: TextModel = None,
    kind: SpeechEngine = SpeechKind.WHISPER,
    dictation: DictationModel = None,
) -> None:
    """Run the server alone, for the extension in your everyday browser."""
    claimed, engine = claim_port(port), make_engine(kind, model, text_model, dictation, own_home(home)).loaded()
    pairing = Pairing(server=local_address(claimed), key=stored_key(own_home(home)))
    folder = install_extension(own_home(home) / "extension", pairing)

    async def for_ever() -> None:
        async with serving(claimed, OnePerson(pairing, engine)) as sessions:
            log.info("Listening on %s/. The extension to load is in %s", pairing.server, folder)
            while await sessions.get():
                log.info("The extension has connected.")

    asyncio.run(for_ever())


@app.command("try")
def try_(
    page: Annotated[Path | None, typer.Argument(metavar="PAGE", help="A saved HTML page.")] = None,
    say: Annotated[str | None, typer.Option(metavar="TEXT", help="The words.")] = None,
    audio: Annotated[Path | None, typer.Option(metavar="FILE", help="A WAV, FLAC or Ogg recording.")] = None,
    focus: Annotated[str | None, typer.Option(metavar="CSS", help="The element with the focus.")] = None,
    batch: Annotated[Path | None, typer.Option(metavar="CASES.jsonl", help="One case a line.")] = None,
    as_json: Json = False,
    home: Home = None,
    model: Model = None,
    text_model: TextModel = None,
    kind: SpeechEngine = SpeechKind.WHISPER,
    dictation: DictationModel = None,
) -> None:
    """Say what Sayward would do on a saved page. Needs no browser."""
    trial = Trial(make_engine(kind, model, text_model, dictation, home))
    if page and not batch:
        result = trial.run(Case(page=page, say=say, audio=audio, focus=focus))
        print(result.as_json() if as_json else result.as_text())
        return
    if not batch or page or say or audio or focus:
        raise UserError("Give either a page with --say or --audio, or --batch with a file of cases.")
    failed = False
    with _lines_of(batch) as lines:
        for result in trial.run_lines(lines, batch.parent):
            print(result.as_json(), flush=True)
            if result.error:
                failed = True
                log.error(result.error)
    raise typer.Exit(failed)


@contextmanager
def _lines_of(path: Path) -> Iterator[TextIO]:
    try:
        with path.open(encoding="utf-8-sig") as lines:
            yield lines
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8 text: save it as UTF-8.") from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise UserError(f"Cannot open {path} ({error.strerror}): check the path.") from error


@app.command()
def run(
    url: Annotated[str, typer.Argument(metavar="URL", help="A web address, or a saved page.")],
    headless: Annotated[bool, typer.Option("--headless", help="Show no window.")] = False,
    home: Home = None,
    browser: Program = None,
    model: Model = None,
    text_model: TextModel = None,
    kind: SpeechEngine = SpeechKind.WHISPER,
    dictation: DictationModel = None,
) -> None:
    """Drive a real browser from standard input: a line of words, or @FILE for a recording."""
    launch = Launch(find_browser(browser), _address(url), home, headless, microphone=False)
    engine = make_engine(kind, model, text_model, dictation, home).loaded()

    async def answer_lines() -> None:
        lines = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
        async with launched(launch, claim_port(0), engine) as started:
            async for result in run_lines(lines, started):
                print(result.as_json(), flush=True)

    asyncio.run(answer_lines())


@app.command()
def fields(
    pages: Annotated[list[str], typer.Argument(metavar="PAGE...", help="Saved HTML pages.")],
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Show each field's label, type and values."""
    packs, failed = SitePacks.load(home), False
    for name in pages:
        try:
            page = Page(read_page(Path(name)))
        except UserError as error:
            failed = True
            log.error("%s", error)
            continue
        for line in list_fields(name, page, model_fields(page, find_fields(page, with_hidden=True), packs), as_json):
            print(line)
    raise typer.Exit(failed)


app.command()(wizard)
app.add_typer(sharing.commands)


@app.command("build-model")
def build_model(
    texts: Annotated[list[Path], typer.Argument(metavar="TEXT...", help="Text files in the words of your work.")],
    output: Annotated[Path, typer.Option(metavar="FILE", help="The ARPA file to write.")],
) -> None:
    """Build a language model from text, for --dictation-model."""
    arpa = build_corpus_model(texts)
    try:
        with output.open("x", encoding="utf-8") as file:
            file.write(arpa)
    except OSError as error:
        raise UserError(f"Cannot write {output} ({error.strerror}): choose another name with --output.") from error


def _address(url: str) -> str:
    if re.match(r"[a-z][a-z0-9+.-]+:(?!\d)", url, re.I):
        return url
    if Path(url).is_file():
        return Path(url).resolve().as_uri()
    raise UserError(f"{url} is neither a file nor a whole address: begin it with https:// or check the path.")


def main() -> None:
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    try:
        app()
    except (UserError, CorpusError) as error:
        sys.exit(str(error))
