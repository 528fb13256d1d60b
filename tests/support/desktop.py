"""A private sound server and desktop, for tests that need real loudspeakers, a microphone or Orca."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
import soundfile

from sayward.speech.audio import RATE

# Sound that is played in real time drops out when the processor is busy, and a word is then misheard.
in_real_time = pytest.mark.flaky(reruns=1)


def needs(*programs):
    """CI installs them all, so there nothing is skipped."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing) and not os.environ.get("CI"), reason=f"needs {', '.join(missing)}")


@contextmanager
def running(*command, **options):
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()


def wait_for(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


class Room:
    """Whatever the loudspeakers play goes straight into the microphone."""

    def __init__(self, folder):
        self.folder = folder

    def say(self, samples):
        with tempfile.NamedTemporaryFile(suffix=".wav", dir=self.folder, delete=False) as file:
            soundfile.write(file, samples, RATE)
        return subprocess.Popen(["paplay", "-d", "room", file.name])


@contextmanager
def room():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        places = {f"XDG_{kind}": name for kind in ("RUNTIME_DIR", "CONFIG_HOME", "DATA_HOME")}
        modules = (
            f"module-native-protocol-unix socket={name}/sound auth-anonymous=1",
            "module-null-sink sink_name=room norewinds=1",
            "module-remap-source master=room.monitor source_name=microphone",
        )
        # With the browser's usual small buffers, a busy machine loses some of the microphone's sound.
        sound = {"PULSE_SERVER": f"unix:{name}/sound", "PULSE_LATENCY_MSEC": "80"}
        with (
            patch.dict(os.environ, places | sound),
            running("pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules)),
        ):
            choose = ["pactl", "set-default-source", "microphone"]
            wait_for(lambda: not subprocess.run(choose, capture_output=True, check=False).returncode)
            yield Room(folder)


class Orca:
    def __init__(self, log):
        self._log, self._heard = log, 0

    def _lines(self):
        text = self._log.read_text(errors="replace") if self._log.exists() else ""
        return re.findall(r"SPEECH OUTPUT: '(.*?)' ?(?:voice=\w+)? ?\{", text)

    def news(self):
        """What it has said since the last call."""
        lines = self._lines()
        new, self._heard = lines[self._heard :], len(lines)
        print(*new, sep="\n", end="\n" * bool(new))  # Shown if the test fails.
        return " ".join(new)


@contextmanager
def orca(folder):
    """Needs a `room` to speak into."""
    with ExitStack() as stack:

        def first_line(*command):
            return stack.enter_context(running(*command, stdout=subprocess.PIPE, text=True)).stdout.readline().strip()

        stack.enter_context(
            patch.dict(os.environ, DISPLAY=":" + first_line("Xvfb", "-displayfd", "1"), GIO_USE_VFS="local")
        )
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = first_line("dbus-daemon", "--session", "--nofork", "--print-address")
        os.environ |= {"ACCESSIBILITY_ENABLED": "1", "SPEECHD_ADDRESS": f"unix_socket:{folder}/speech"}
        stack.enter_context(running("openbox"))
        stack.enter_context(
            running("speech-dispatcher", "-s", "-t", "0", "-S", f"{folder}/speech", "-P", f"{folder}/pid")
        )
        wait_for((folder / "speech").exists)
        # Orca would otherwise hold its log in a buffer until it ends.
        (folder / "orca").mkdir(exist_ok=True)
        (folder / "orca" / "orca-customizations.py").write_text(
            "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n"
        )
        stack.enter_context(running("orca", "--debug-file", f"{folder}/orca.log"))
        reader = Orca(folder / "orca.log")
        wait_for(reader.news)
        yield reader
