"""The commands that keep Sayward working, and a person's data safe."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sayward.cli.browsing import address_of
from sayward.errors import UserError
from sayward.options import DEFAULT_PORT, Home, Models, Port, Program, Start, own_home, with_models

commands = typer.Typer()


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def _say(line: object) -> None:
    print(line, flush=True)


@commands.command()
@with_models
def doctor(models: Models, port: Port = DEFAULT_PORT, home: Home = None, browser: Program = None) -> None:
    """Check each link from the microphone to the page, and say how to mend it."""
    import asyncio

    from sayward.doctor.examination import examine

    async def failed_links() -> dict[str, None]:
        failed: dict[str, None] = {}
        async for finding in examine(models, own_home(home), port, browser):
            _say(finding)
            failed |= {finding.link: None} if finding.verdict == "failed" else {}
        return failed

    failed = asyncio.run(failed_links())
    _say(f"To mend: {', '.join(failed)}." if failed else "Everything works.")
    raise typer.Exit(bool(failed))


@commands.command()
@with_models
def autostart(
    models: Models,
    switch: Annotated[Switch, typer.Argument(metavar="on|off")],
    serve: Annotated[bool, typer.Option("--serve", help="Start the server alone, with no browser.")] = False,
    url: Start = None,
    port: Port = DEFAULT_PORT,
    home: Home = None,
    browser: Program = None,
) -> None:
    """Start Sayward, with these options, whenever you log in."""
    from sayward.autostart import turn_off, turn_on
    from sayward.browser.find import find_browser

    if switch is Switch.OFF:
        turn_off()
        _say("Sayward will not start when you log in.")
        return
    if serve and url:
        raise UserError("The server alone opens no page: leave out --open or --serve.")
    given = {"--port": port != DEFAULT_PORT and port, "--home": home and home.absolute()} | models.as_options()
    if not serve:
        program = find_browser(browser)
        given |= {"--open": url and address_of(url), "--browser": browser and program.absolute()}
    place = turn_on(["serve"] * serve + [f"{option}={value}" for option, value in given.items() if value])
    _say(f"Sayward{'’s server' * serve} will start when you log in. The entry is in {place}")


@commands.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The zip file to write.")], home: Home = None
) -> None:
    """Save your settings, vocabulary, commands, choices, site packs and site graphs as one file."""
    from sayward.keeping.transfer import export_home

    for line in export_home(own_home(home), file):
        _say(line)


@commands.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that export made.")], home: Home = None
) -> None:
    """Add an export to what you have."""
    from sayward.keeping.transfer import import_into

    for line in import_into(own_home(home), file):
        _say(line)
