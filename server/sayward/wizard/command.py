"""The wizard on a terminal, or reading a script from standard input."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sayward.errors import UserError
from sayward.filling.identity import read_site
from sayward.options import Home, own_home
from sayward.wizard.dialogue import answer, unsited_forms
from sayward.wizard.wording import printable
from sayward.wizard.workbench import Form, Workbench

_LEAVING = ("quit", "exit", "done", "q")
_INTERRUPTED = 130


def wizard(
    forms: Annotated[list[Path], typer.Argument(metavar="FORM...", help="Saved HTML pages.")],
    site: Annotated[
        list[str] | None, typer.Option(metavar="HOST", help="The forms' site, or repeat it: one for each form.")
    ] = None,
    home: Home = None,
) -> None:
    """Choose what each field of a site's forms takes, and save it as a site pack."""
    bench = _open(forms, [read_site(host) for host in site or ()], own_home(home))
    _say(bench.packs.problems.values(), is_error=True)
    _say(answer(bench, "show"))
    try:
        status = _converse(bench) if _has_terminal() else _run_script(bench)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    _say(answer(bench, "save"))
    raise typer.Exit(status)


def _has_terminal() -> bool:
    return sys.stdin.isatty()


def _open(paths: list[Path], sites: list[str], home: Path) -> Workbench:
    if len(sites) not in (0, 1, len(paths)):
        raise UserError(f"There are {len(sites)} sites for {len(paths)} forms: give one --site, or one for each form.")
    forms = [Form.read(path) for path in paths]
    if not any(form.fields for form in forms):
        raise UserError(f"{paths[0]} has no fields: save the page from the browser once its form is showing.")
    bench = Workbench(forms, home)
    for form, site in zip(forms, sites * len(forms), strict=False):
        bench.start_on(form, site)
    return bench


def _run_script(bench: Workbench) -> int:
    """A line that fails does not stop the rest, but it shows in the exit status."""
    failed = False
    for number, raw in enumerate(sys.stdin.buffer, 1):
        line = raw.decode("utf-8-sig", errors="replace").strip()
        if line.lower() in _LEAVING:
            break
        if line and not line.startswith("#"):
            failed |= not _obey(bench, line, f"Line {number}: ")
    return int(failed)


def _converse(bench: Workbench) -> int:
    with suppress(ImportError):
        import readline  # noqa: F401  Gives input() its editing keys and history.
    _say(["Type a command, such as link, prebuilt or list, or type help. Every change is saved as you make it."])
    asked: set[Form] = set()
    with suppress(EOFError):
        while (line := input("wizard> ").strip()).lower() not in _LEAVING:
            if line and _obey(bench, line):
                for form in [form for form in unsited_forms(bench) if form not in asked]:
                    asked.add(form)
                    _ask_site(bench, form)
    return 0


def _ask_site(bench: Workbench, form: Form) -> None:
    question = printable(f"Which site is {form.path} from? Give its host, such as example.com, or press Enter: ")
    while host := input(question).strip():
        if host.lower() in _LEAVING:
            raise EOFError
        if _obey(bench, f"site {bench.forms.index(form) + 1} {host.removeprefix('site ')}"):
            return


def _obey(bench: Workbench, line: str, where: str = "") -> bool:
    try:
        _say(answer(bench, line))
    except UserError as error:
        _say([f"{where}{error}"], is_error=True)
        return False
    return True


def _say(lines: Iterable[str], is_error: bool = False) -> None:
    for line in lines:
        typer.echo(printable(line), err=is_error)
