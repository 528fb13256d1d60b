"""The commands that work on saved pages and files."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer

from sayward.errors import UserError
from sayward.options import Home, Json, Models, with_models

commands = typer.Typer()
log = logging.getLogger(__name__)


@commands.command("try")
@with_models
def try_(
    models: Models,
    page: Annotated[Path | None, typer.Argument(metavar="PAGE", help="A saved HTML page.")] = None,
    say: Annotated[str | None, typer.Option(metavar="TEXT", help="The words.")] = None,
    audio: Annotated[Path | None, typer.Option(metavar="FILE", help="A WAV, FLAC or Ogg recording.")] = None,
    focus: Annotated[str | None, typer.Option(metavar="CSS", help="The element with the focus.")] = None,
    batch: Annotated[Path | None, typer.Option(metavar="CASES.jsonl", help="One case a line.")] = None,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Say what Sayward would do on a saved page. Needs no browser."""
    from sayward.trial import Case, Trial

    trial = Trial(models.engine(home))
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


@commands.command()
def fields(
    pages: Annotated[list[str], typer.Argument(metavar="PAGE...", help="Saved HTML pages.")],
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Show each field's label, type and values."""
    from sayward.field_listing import list_fields
    from sayward.filling.form import find_fields
    from sayward.filling.models import model_fields
    from sayward.filling.packs import SitePacks
    from sayward.page.html import read_page
    from sayward.page.page import Page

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


@commands.command("build-model")
def build_model(
    texts: Annotated[list[Path], typer.Argument(metavar="TEXT...", help="Text files in the words of your work.")],
    output: Annotated[Path, typer.Option(metavar="FILE", help="The ARPA file to write.")],
) -> None:
    """Build a language model from text, for --dictation-model."""
    from sayward_lm.corpus import CorpusError, build_corpus_model

    try:
        arpa = build_corpus_model(texts)
        with output.open("x", encoding="utf-8") as file:
            file.write(arpa)
    except CorpusError as error:
        raise UserError(str(error)) from error
    except OSError as error:
        raise UserError(f"Cannot write {output} ({error.strerror}): choose another name with --output.") from error
