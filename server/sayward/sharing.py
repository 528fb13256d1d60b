"""The commands for a server that several people share."""

import asyncio
import logging
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sayward.browser.extension import install_extension
from sayward.engine import Engine
from sayward.errors import UserError
from sayward.live.exposure import checked_tls, public_address
from sayward.live.people import Household
from sayward.live.port import HOST, claim_port
from sayward.live.server import serving
from sayward.options import DEFAULT_PORT, Models, Port, own_home, with_models
from sayward.pairing import Pairing
from sayward.roll import Roll, Sharing

SharedHome = Annotated[
    Path | None, typer.Option(envvar="SAYWARD_SHARED_HOME", metavar="DIR", help="Where everyone's data is kept.")
]
Name = Annotated[str, typer.Argument(metavar="NAME", help="Small letters, digits, “-” and “_”.")]

commands = typer.Typer()
people = typer.Typer(help="Say who may use a shared server.", no_args_is_help=True)
commands.add_typer(people, name="people")
log = logging.getLogger(__name__)


@commands.command()
@with_models
def share(
    models: Models,
    host: Annotated[str, typer.Option(envvar="SAYWARD_HOST", help="The IPv4 address to listen on.")] = HOST,
    port: Port = DEFAULT_PORT,
    address: Annotated[
        str | None, typer.Option(envvar="SAYWARD_ADDRESS", metavar="URL", help="Where browsers find the server.")
    ] = None,
    certificate: Annotated[
        Path | None, typer.Option(envvar="SAYWARD_CERTIFICATE", metavar="FILE", help="A PEM certificate chain.")
    ] = None,
    key: Annotated[Path | None, typer.Option(envvar="SAYWARD_TLS_KEY", metavar="FILE", help="Its private key.")] = None,
    published_on: Annotated[
        str | None,
        typer.Option(envvar="SAYWARD_PUBLISHED_ON", help="In a container: the address that its port is published on."),
    ] = None,
    home: SharedHome = None,
) -> None:
    """Run one server for a household or school."""
    tls, roll = checked_tls(certificate, key), Roll(own_home(home))
    # A refusal comes before anything listens. Only the port may still be unknown.
    public_address(address, published_on or host, port, tls)
    claimed = claim_port(port, host)
    address = public_address(address, published_on or host, claimed.getsockname()[1], tls)
    _record_address(roll, address)
    common = models.engine(None).loaded()

    def engine_for(folder: Path) -> Engine:
        own = replace(models, dictation=None).engine(folder)
        return replace(own, load_recogniser=lambda: common.recogniser, dictation=common.dictation, is_shared=True)

    async def for_ever() -> None:
        async with serving(claimed, Household(address, roll, engine_for), tls) as sessions:
            log.info("Sharing at %s. Let someone in with “sayward people add NAME”.", address)
            while await sessions.get():
                log.info("A browser has connected.")

    asyncio.run(for_ever())


def _record_address(roll: Roll, address: str) -> None:
    sharing = roll.sharing()
    if sharing.value.address not in ("", address) and roll.names():
        log.warning(
            "The address was %s, so everyone needs a new extension: “sayward people add NAME --again”.",
            sharing.value.address,
        )
    sharing.replace(Sharing(address=address))


@people.command()
def add(
    name: Name,
    output: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A new folder or .zip file, or - for a zip on standard output.")
    ] = None,
    again: Annotated[bool, typer.Option("--again", help="The same person as before, with their data.")] = False,
    home: SharedHome = None,
) -> None:
    """Let someone in, and write an extension that is paired for them."""
    roll = Roll(own_home(home))
    output, is_new, had_key = output or Path(f"sayward-{name}.zip"), name not in roll.names(), roll.key_of(name)
    if not (address := roll.sharing().value.address):
        raise UserError(f"No server has been shared from {roll.home}: start “sayward share” first, or check --home.")
    if not (is_new or again):
        raise UserError(f"The name {name} is taken: choose another, or add --again if this is the same person.")
    pairing = Pairing(server=address, key=roll.admit(name), person=name)
    try:
        _write_extension(pairing, output)
    except OSError as error:
        if not had_key:
            roll.remove(name, erase=is_new)
        raise UserError(f"Cannot write {output} ({error.strerror}): choose another with --output.") from error
    log.info("Give this extension to %s alone, since it holds their key: %s", name, output)


def _write_extension(pairing: Pairing, output: Path) -> None:
    """Never over something that is there, and for its owner alone to read."""
    if str(output) != "-" and output.suffix.lower() != ".zip":
        output.mkdir(0o700)
        install_extension(output, pairing)
        return
    with tempfile.TemporaryDirectory() as name:
        folder = install_extension(Path(name) / "extension", pairing)
        packed = Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()
    if str(output) == "-":
        sys.stdout.buffer.write(packed)
    else:
        output.touch(0o600, exist_ok=False)
        output.write_bytes(packed)


@people.command()
def remove(
    name: Name,
    erase: Annotated[bool, typer.Option("--erase", help="Delete their data too, for good.")] = False,
    home: SharedHome = None,
) -> None:
    """Shut someone out. Their extension stops working."""
    roll = Roll(own_home(home))
    roll.remove(name, erase)
    log.info("Removed %s. Their data is %s.", name, "erased" if erase else f"kept in {roll.home_of(name)}")


@people.command("list")
def list_(home: SharedHome = None) -> None:
    """Show who may use the server, and whose data is kept."""
    roll = Roll(own_home(home))
    for name in roll.names():
        print(name if roll.key_of(name) else f"{name} (removed, data kept)")
