"""Starts Sayward at log-in, by each system's own means."""

import plistlib
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs.unix import Unix

from sayward.errors import UserError
from sayward.files import write_whole

_AGENT = "org.sayward.login"
_RUN_KEY, _RUN_VALUE = r"Software\Microsoft\Windows\CurrentVersion\Run", "Sayward"
_LONGEST_RUN_VALUE = 260


def turn_on(arguments: Sequence[str]) -> str:
    """Gives where the entry is. Python is named in full, since the PATH at log-in may not hold `sayward`."""
    command = [sys.executable, "-P", "-m", "sayward", *arguments]
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            winreg.SetValueEx(key, _RUN_VALUE, 0, winreg.REG_SZ, run_value(command))
        return rf"HKEY_CURRENT_USER\{_RUN_KEY}"
    write_whole(_entry_path(), launch_agent(command) if sys.platform == "darwin" else desktop_entry(command))
    return str(_entry_path())


def turn_off() -> None:
    try:
        with suppress(FileNotFoundError):
            if sys.platform == "win32":
                import winreg

                with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                    winreg.DeleteValue(key, _RUN_VALUE)
            else:
                _entry_path().unlink()
    except OSError as error:
        raise UserError(f"Cannot remove the log-in entry ({error}): remove it yourself.") from error


def _entry_path() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{_AGENT}.plist"
    return Unix().user_config_path / "autostart" / "sayward.desktop"


def run_value(command: Sequence[str]) -> str:
    """pythonw opens no console, whose closing would end Sayward."""
    line = subprocess.list2cmdline([re.sub(r"(?i)\bpython(?=\.exe$)", "pythonw", command[0]), *command[1:]])
    if len(line) > _LONGEST_RUN_VALUE:
        raise UserError(f"Windows runs at most {_LONGEST_RUN_VALUE} characters at log-in: use shorter folder names.")
    return line


def launch_agent(command: Sequence[str]) -> bytes:
    # launchd would otherwise slow it down as background work.
    kind = {"ProcessType": "Interactive", "LimitLoadToSessionType": "Aqua"}
    return plistlib.dumps({"Label": _AGENT, "ProgramArguments": list(command), "RunAtLoad": True, **kind})


def desktop_entry(command: Sequence[str]) -> str:
    """By the Desktop Entry Specification, each argument is quoted, and then the whole line is escaped."""
    line = " ".join('"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", argument)) for argument in command)
    line = line.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    return f"[Desktop Entry]\nType=Application\nName=Sayward\nComment=Browse the web by voice\nExec={line}\n"
