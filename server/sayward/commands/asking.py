"""Commands that ask about the page."""

from sayward.commands.command import Command

COMMANDS: tuple[Command, ...] = ()
