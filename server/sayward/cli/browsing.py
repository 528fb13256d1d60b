"""The commands that run a server."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from sayward.errors import UserError
from sayward.options import DEFAULT_PORT, Home, Models, Port, Program, Start, own_home, with_models

commands = typer.Typer()


@with_models
def start(
    context: typer.Context,
    models: Models,
    url: Start = None,
    port: Port = DEFAULT_PORT,
    home: Home = None,
    browser: Program = None,
) -> None:
    """Browse the web by voice. With no command, opens a browser that is ready to talk to."""
    if context.invoked_subcommand:
        return
    import asyncio

    from sayward.browser.find import find_browser
    from sayward.browser.window import Launch
    from sayward.launcher.running import with_browser

    launch = Launch(find_browser(browser), url and address_of(url), own_home(home))
    asyncio.run(with_browser(launch, models, own_home(home), port))


@commands.command()
@with_models
def serve(models: Models, port: Port = DEFAULT_PORT, home: Home = None) -> None:
    """Run the server alone, for the extension in your everyday browser."""
    import asyncio

    from sayward.launcher.running import alone

    asyncio.run(alone(models, own_home(home), port))


@commands.command()
@with_models
def run(
    models: Models,
    url: Annotated[str, typer.Argument(metavar="URL", help="A web address, or a saved page.")],
    headless: Annotated[bool, typer.Option("--headless", help="Show no window.")] = False,
    home: Home = None,
    browser: Program = None,
) -> None:
    """Drive a real browser from standard input: a line of words, or @FILE for a recording."""
    import asyncio

    from sayward.browser.find import find_browser
    from sayward.live.launch import Launch, launched
    from sayward.live.port import claim_port
    from sayward.live.scripted import run_lines

    launch = Launch(find_browser(browser), address_of(url), home, headless, microphone=False)
    engine = models.engine(home).loaded()

    async def answer_lines() -> None:
        lines = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
        async with launched(launch, claim_port(0), engine) as started:
            async for result in run_lines(lines, started):
                print(result.as_json(), flush=True)

    asyncio.run(answer_lines())


def address_of(url: str) -> str:
    if re.match(r"[a-z][a-z0-9+.-]+:(?!\d)", url, re.I):
        return url
    if Path(url).is_file():
        return Path(url).resolve().as_uri()
    raise UserError(f"{url} is neither a file nor a whole address: begin it with https:// or check the path.")
