"""Synthetic speech through Chromium's microphone input, the extension, the socket and the recogniser."""

import numpy as np
import soundfile

from benchmarks.driver import driving
from benchmarks.voices import silence, speak
from sayward.browser.find import find_browser
from sayward.live.launch import Launch
from sayward.speech.audio import RATE
from tests.support.desktop import in_real_time


@in_real_time
def test_speech_changes_the_practice_page(engine, tmp_path):
    commands = ["Click sign in", "Set town to Maple Falls", "Go to sleep", "Check remember me", "Wake up"]
    commands.append("Select February")
    recording = np.concatenate([silence(4), *(part for c in commands for part in (speak(c), silence(1.8)))])
    soundfile.write(tmp_path / "speech.wav", recording, RATE)
    flags = [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={tmp_path}/speech.wav%noloop",
    ]
    with driving(Launch(find_browser(), headless=True, browser_flags=flags), engine) as driver:
        driver.wait_until(lambda: driver.evaluate("choice.month.value") == "February", seconds=60)
        state = driver.evaluate("[greeting.textContent, town.value, remember.checked]")
    assert state == ["Welcome! That worked.", "Maple Falls", False]


def test_a_blocked_microphone_is_explained(engine, caplog, tmp_path):
    (tmp_path / "browser" / "Default").mkdir(parents=True)
    (tmp_path / "browser" / "Default" / "Preferences").write_text("{}")
    flags = ["--use-fake-device-for-media-stream"]
    with driving(Launch(find_browser(), home=tmp_path, headless=True, browser_flags=flags), engine) as driver:
        driver.wait_until(lambda: caplog.messages)
    [message] = caplog.messages
    assert message.startswith("The browser blocks the microphone: allow it")
