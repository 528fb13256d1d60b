import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def _tool(name):
    return shutil.which(name) or pytest.skip("tests with real libraries need Node.js")


@cache
def node_modules():
    if not (ROOT / "node_modules").exists():
        subprocess.run([_tool("npm"), "install", "--silent"], cwd=ROOT, check=True)
    return ROOT / "node_modules"


@cache
def library_page(name):
    """Markup that runs tests/libraries/NAME with the real packages that it imports."""
    node_modules()
    options = ["--bundle", "--minify", "--jsx=automatic", "--log-level=error"]
    command = [_tool("npx"), "esbuild", ROOT / "tests" / "libraries" / name, *options]
    script = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, encoding="utf-8").stdout
    return f"<div id=app></div><script>{script}</script>"
