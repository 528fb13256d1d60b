"""The `sayward` command. Each command imports what it needs when it runs, so that none pays for the others."""

import io
import os
import sys

import typer

from sayward.cli import browsing, pages, upkeep
from sayward.errors import UserError
from sayward.logs import start_logging


def _new_app(*parts: typer.Typer) -> typer.Typer:
    whole = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for part in parts:
        whole.add_typer(part)
    return whole


app = _new_app(browsing.commands, pages.commands, upkeep.commands)
app.callback(invoke_without_command=True)(browsing.start)


def _hand_over(context: typer.Context) -> None:
    """To a command that is written beside its work, and so is slow to import."""
    if context.info_name == "wizard":
        from sayward.wizard.command import wizard

        commands = typer.Typer()
        commands.command()(wizard)
    else:
        from sayward.sharing import commands
    _new_app(commands)([context.info_name, *context.args], prog_name=context.find_root().info_name)


for _name, _purpose in {
    "wizard": "Choose what each field of a site's forms takes, and save it as a site pack.",
    "share": "Run one server for a household or school.",
    "people": "Say who may use a shared server.",
}.items():
    _untouched = {"allow_extra_args": True, "ignore_unknown_options": True}
    app.command(_name, help=_purpose, add_help_option=False, context_settings=_untouched)(_hand_over)


def main() -> None:
    # NumPy's matrices here are small, and its threads would only spin on the cores that the models need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A label or a path may hold letters that the output's encoding lacks, as in a pipe on Windows.
        sys.stdout.reconfigure(errors="replace")
    start_logging()
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
