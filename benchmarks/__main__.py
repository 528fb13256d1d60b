"""Runs every benchmark in turn, keeps what each prints, and draws accuracy against speed."""

import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.plot import draw

DATA = "DATA"
# The model server's benchmark is left out, since it needs a server to be named.
ARGUMENTS = {
    "commands": [DATA],
    "values": [DATA],
    "dictation": [DATA],
    "field_types": [DATA],
    "grounding": [DATA],
    "false_actions": [DATA],
    "confirmations": [DATA],
    "accounts": [DATA],
    "questions": [DATA],
    "articles": [DATA],
    "reaching": [DATA],
    "preparing": [],
    "page_cost": [],
    "interfaces": [],
    "miniwob": ["--first-seed", "5000"],
    "instructions": ["third"],
    "hidden_steps": ["--data", DATA],
    "live": [],
    "interruptions": [],
    "crowd": [],
    "soak": [],
}


def main(
    data: Path,
    names: Annotated[list[str] | None, typer.Argument(help="All of them if none is named.")] = None,
    output: Annotated[Path, typer.Option(help="A folder for the tables and the plot.")] = Path("benchmark-results"),
) -> None:
    if unknown := set(names or ()) - set(ARGUMENTS):
        raise typer.BadParameter(f"{', '.join(sorted(unknown))}: choose from {', '.join(ARGUMENTS)}.")
    output.mkdir(parents=True, exist_ok=True)
    failed = []
    for name in names or ARGUMENTS:
        arguments = [str(data) if argument == DATA else argument for argument in ARGUMENTS[name]]
        command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
        run = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
        (output / f"{name}.md").write_text(run.stdout, encoding="utf-8")
        print(f"## {name}\n{run.stdout}", flush=True)
        failed += [name] * bool(run.returncode)
    tables = "".join(path.read_text(encoding="utf-8") for path in sorted(output.glob("*.md")))
    draw(tables, output / "accuracy-and-speed.png")
    if failed:
        sys.exit(f"These did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    typer.run(main)
