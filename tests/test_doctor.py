import asyncio
import subprocess
import sys

import numpy as np
from typer.testing import CliRunner

from sayward.cli import app
from sayward.doctor.computer import check_port
from sayward.live.people import OnePerson
from sayward.live.port import claim_port, local_address
from sayward.live.server import serving
from sayward.pairing import Pairing, new_secret
from sayward.speech.audio import RATE
from tests.support.desktop import needs, room


def doctor(home, *options):
    result = CliRunner().invoke(app, ["doctor", "--home", str(home), *map(str, options)], catch_exceptions=False)
    return result.exit_code, dict(line.partition(": ")[::2] for line in result.stdout.splitlines())


@needs("pulseaudio")
def test_a_sound_chain_passes_and_a_silent_microphone_does_not(tmp_path):
    with room() as sound:
        hiss = sound.say(np.random.default_rng(0).normal(0, 0.001, 120 * RATE))
        status, found = doctor(tmp_path / "home", "--port", 0)
        assert status == 0, found
        links = "Data folder, Stored files, Voice, Recognition, Browser, Extension, Page, Microphone, Sound output"
        assert all(found[link].startswith("ok") for link in links.split(", "))
        assert not (tmp_path / "home").exists()
        subprocess.run(["pactl", "set-source-mute", "microphone", "1"], check=True)
        status, found = doctor(tmp_path / "home", "--port", 0)
        assert (status, found["To mend"]) == (1, "Microphone.") and "unmute" in found["Microphone"]
        hiss.kill()
        hiss.wait()


def test_each_broken_link_is_named_with_its_cure(tmp_path):
    (tmp_path / "settings.json").write_text('{"pause_seconds": 99}')
    with claim_port(0) as taken:
        options = ("--port", taken.getsockname()[1], "--model", tmp_path, "--browser", sys.executable)
        status, found = doctor(tmp_path, *options)
    assert (status, found["To mend"]) == (1, "Stored files, Speech model, Port, Browser.")
    assert "pause_seconds" in found["Stored files"] and "--port" in found["Port"] and "--browser" in found["Browser"]
    assert found["Recognition"].startswith("not tried") and found["Page"].startswith("not tried")
    assert [path.name for path in tmp_path.iterdir()] == ["settings.json"]


def test_a_running_sayward_on_the_port_is_no_fault(engine):
    async def story():
        port = claim_port(0)
        async with serving(port, OnePerson(Pairing(server=local_address(port), key=new_secret()), engine)):
            return await check_port(port.getsockname()[1])

    finding = asyncio.run(story())
    assert finding.verdict == "ok" and "is running" in finding.detail
