"""Command-line options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

Home = Annotated[Path | None, typer.Option(metavar="DIR", help="Where Sayward keeps its data.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def own_home(home: Path | None) -> Path:
    return home or user_data_path("sayward", appauthor=False)
