"""Tells whether a screen reader is running on this computer."""

import time
from functools import lru_cache

import psutil

_PROGRAMS = frozenset({"orca", "nvda.exe", "jfw.exe", "narrator.exe", "voiceover", "zt.exe", "snova.exe"})
_FRESH_SECONDS = 5


def is_running() -> bool:
    return _is_running(int(time.monotonic() / _FRESH_SECONDS))


@lru_cache(maxsize=1)
def _is_running(_period: int) -> bool:
    named = (p for p in psutil.process_iter(["name"]) if (p.info["name"] or "").lower() in _PROGRAMS)
    return any(process.as_dict(["status"])["status"] != psutil.STATUS_ZOMBIE for process in named)
