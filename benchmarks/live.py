"""The whole product through a virtual microphone: python -m benchmarks.live

Needs Linux with PulseAudio installed, and a screen (xvfb-run will do). It starts a sound server of its own.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from queue import Queue
from statistics import median

import numpy as np
import psutil

from benchmarks.table import print_header, print_row
from benchmarks.voices import VOICES, silence, speak
from sayward.browser.find import find_browser
from sayward.models.store import prepared_model
from sayward.speech.audio import RATE, Floats
from sayward.speech.voice import voice_folder

COMMANDS = {
    "a complete command": ("Click sign in", "Click contact us", "Scroll down", "Go to top"),
    "a field's value": ("Set town to Maple Falls", "Set town to New York"),
}
PAGE = b"""<!doctype html><title>Bench</title><body style="height: 400vh">
<button>Sign in</button> <button>Contact us</button> <label>Town <input></label>
<script>for (const type of ["click", "input", "scroll"])
  addEventListener(type, () => fetch("/", { method: "POST", body: Date.now() }), true)</script>"""
_CHUNK = RATE // 100


class VirtualMicrophone:
    """Plays sound into the default source in real time, and knows when each sound ended."""

    def __init__(self) -> None:
        options = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=10"]
        self._player = subprocess.Popen(["pacat", "-d", "room", *options], stdin=subprocess.PIPE, bufsize=0)

    def play(self, samples: Floats) -> float:
        assert self._player.stdin
        began = time.time()
        for start in range(0, len(samples), _CHUNK):
            self._player.stdin.write(samples[start : start + _CHUNK].tobytes())
            time.sleep(max(0, began + (start + _CHUNK) / RATE - time.time()))
        return time.time()


@contextmanager
def sound_server(folder: Path) -> Iterator[VirtualMicrophone]:
    os.environ |= {"PULSE_SERVER": f"unix:{folder}/pulse", "PULSE_RUNTIME_PATH": str(folder)}
    modules = [
        f"module-native-protocol-unix socket={folder}/pulse auth-anonymous=1",
        "module-null-sink sink_name=speakers",
        "module-null-sink sink_name=room norewinds=1",
        "module-remap-source master=room.monitor source_name=microphone",
    ]
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            time.sleep(2)
            subprocess.run(["pactl", "set-default-source", "microphone"], check=True)
            subprocess.run(["pactl", "set-default-sink", "speakers"], check=True)
            yield VirtualMicrophone()
        finally:
            server.terminate()


def serve_page(changes: Queue[float]) -> int:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE)

        def do_POST(self) -> None:
            changes.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))) / 1000)
            self.wfile.write(b"HTTP/1.0 204 No Content\r\n\r\n")

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port


def share_of_a_core(processes: list[psutil.Process]) -> float:
    """Since the last call."""
    return float(sum(process.cpu_percent() for process in processes))


def peak_megabytes(process: psutil.Process) -> float:
    peak = next(line for line in Path(f"/proc/{process.pid}/status").read_text().splitlines() if "VmHWM" in line)
    return int(peak.split()[1]) / 1000


def measure(folder: Path, microphone: VirtualMicrophone) -> None:
    changes: Queue[float] = Queue()
    sounds = {kind: [speak(text, voice) for voice in VOICES for text in texts] for kind, texts in COMMANDS.items()}
    browser = folder / "browser"
    browser.write_text(f'#!/bin/sh\nexec "{find_browser()}" --disable-background-networking "$@"\n')
    browser.chmod(0o700)
    options = ["--home", folder / "home", "--port", "0", "--browser", browser]
    options += ["--open", f"http://127.0.0.1:{serve_page(changes)}/"]
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "sayward", *map(str, options)], stderr=subprocess.PIPE) as sayward:
        try:
            assert sayward.stderr and b"ready" in (line := sayward.stderr.readline()), line
            print_header("Measure", "Result")
            print_row("Start to ready, with the browser", f"{time.perf_counter() - began:.1f} s")
            launcher = psutil.Process(sayward.pid)
            ours = [launcher, *(child for child in launcher.children() if "sayward.launcher.child" in child.cmdline())]
            microphone.play(silence(3))
            share_of_a_core(ours)
            microphone.play(np.random.default_rng(0).normal(0, 0.001, 20 * RATE).astype(np.float32))
            print_row("Launcher's and server's share of a core in a quiet room", f"{share_of_a_core(ours):.1f}%")
            for kind, group in sounds.items():
                delays = []
                for sound in group:
                    ended = microphone.play(sound)
                    microphone.play(silence(2))
                    seen = [changes.get() for _ in range(changes.qsize())]
                    delays += [(min(seen) - ended) * 1000] if seen else []
                result = (
                    f"median {median(delays):.0f} ms, worst {max(delays):.0f} ms ({len(delays)} of {len(group)} acted)"
                )
                print_row(f"End of speech to the page changing, {kind}", result)
            peaks = [peak_megabytes(process) for process in ours]
            print_row("Peak memory, launcher and server", f"{sum(peaks):.0f} MB ({peaks[0]:.0f} MB the launcher's)")
        finally:
            sayward.terminate()


if __name__ == "__main__":
    prepared_model()
    voice_folder()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, sound_server(Path(name)) as virtual:
        measure(Path(name), virtual)
