"""Commands for sliders, uploads and other widgets."""

from sayward.commands.command import Command

COMMANDS: tuple[Command, ...] = ()
