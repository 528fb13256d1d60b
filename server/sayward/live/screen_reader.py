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
    facts = (process.as_dict(["status", "username"]) for process in named)
    # On Windows a screen reader may run with rights that hide its owner.
    owners = (None, psutil.Process().as_dict(["username"])["username"])
    return any(fact["status"] != psutil.STATUS_ZOMBIE and fact["username"] in owners for fact in facts)
