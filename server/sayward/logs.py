"""Progress and warnings go to standard error."""

import logging
import os
import sys
from pathlib import Path


def start_logging() -> None:
    # Started at log-in on Windows there is none, and a download's progress bar would fail.
    sys.stderr = sys.stderr or Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    logging.basicConfig(format="%(message)s")
    logging.getLogger("sayward").setLevel(logging.INFO)
