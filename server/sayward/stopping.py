"""Ends cleanly, however Sayward is told to."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Being terminated, or losing the terminal, counts as Ctrl+C, so that no process or temporary profile is left."""
    is_main = threading.current_thread() is threading.main_thread()
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if is_main and hasattr(signal, name)]
    taken = [stop for stop in stops if signal.getsignal(stop) == signal.SIG_DFL]
    # A background job may ignore Ctrl+C, and must still stop when told to.
    interrupt = handler if callable(handler := signal.getsignal(signal.SIGINT)) else signal.default_int_handler
    for stop in taken:
        signal.signal(stop, interrupt)
    try:
        yield
    finally:
        for stop in taken:
            signal.signal(stop, signal.SIG_DFL)
