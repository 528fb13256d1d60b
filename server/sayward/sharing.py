"""The commands for a server that several people share."""

import typer

commands = typer.Typer()
