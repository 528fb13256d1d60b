"""Starts a browser with a DevTools pipe.

Branded Chrome no longer takes an extension on its command line, but does over this pipe. Unlike a
debugging port, no other program can reach it, and the browser exits when it closes.
"""

import os
import subprocess
import sys
from typing import IO


def spawn(command: list[str]) -> tuple[subprocess.Popen[bytes], IO[bytes], IO[bytes]]:
    """The process, the stream to it, and the stream from it."""
    browser_reads, we_write = os.pipe()
    we_read, browser_writes = os.pipe()
    command = [*command, "--remote-debugging-pipe"]
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(end) for end in (browser_reads, browser_writes)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        process = subprocess.Popen(
            [*command, f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
        )
    else:
        # The browser expects descriptors 3 and 4, which only a shell can safely arrange.
        process = subprocess.Popen(
            ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", *command],
            stdin=browser_reads,
            stdout=browser_writes,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    os.close(browser_reads)
    os.close(browser_writes)
    return process, os.fdopen(we_write, "wb"), os.fdopen(we_read, "rb", buffering=0)
