"""What the real Orca says, on a desktop of its own."""

from pathlib import Path

import pytest

from benchmarks.driver import driving
from sayward.browser.find import find_browser
from sayward.live import screen_reader
from sayward.live.launch import Launch
from tests.support.desktop import needs, orca, room, wait_for

# On a busy machine Orca may skip or repeat a change. Each try has a fresh desktop.
pytestmark = [needs("orca", "Xvfb", "openbox", "pulseaudio"), pytest.mark.flaky(reruns=2)]
USES_SCREEN_READER = True
MUSEUM = (Path(__file__).parent / "pages" / "museum.html").as_uri()
FLAGS = ["--force-renderer-accessibility"]


@pytest.fixture
def hear(engine):
    launch = Launch(find_browser(), MUSEUM, microphone=False, browser_flags=FLAGS)
    with room() as sound, orca(sound.folder) as reader, driving(launch, engine) as driver:

        def hear(words, *expected):
            """Each expected phrase is spoken, and only once."""
            said = []
            if words:
                print(words, "→", driver.say(words).reply)  # Shown if the journey fails.
            driver.wait_until(lambda: said.append(reader.news()) or all(e in " ".join(said) for e in expected))
            driver.wait(0.4)
            whole = " ".join([*said, reader.news()])
            assert [whole.count(phrase) for phrase in expected] == [1] * len(expected), whole

        hear("", "Finished loading Harbour Museum")
        driver.wait_until(lambda: driver.session.announcer.has_screen_reader)
        yield hear


def test_the_greeting_waits_for_the_first_page(engine):
    with room() as sound, orca(sound.folder) as reader:
        wait_for(screen_reader.is_running)
        with driving(Launch(find_browser(), MUSEUM, browser_flags=FLAGS), engine) as driver:
            driver.wait_until(lambda: "Sayward is listening" in reader.news())


def test_a_reading_journey(hear):
    hear("next heading", "Harbour Museum", "heading level 1")
    hear("next paragraph", "Boats, maps and stories")
    hear("next link", "opening hours", "link")
    hear("list headings", "4 headings", "3 Hours")
    hear("2", "Your visit", "heading level 2")
    hear("read from here", "Most people stay", "Lockers are free")
    hear("stop", "Stopped")
    hear("next table", "Opening times", "3 rows")
    hear("last row", "Sunday")
    hear("last column", "Closes", "4 pm")
    hear("where am I", "Under Hours")


def test_a_form_journey(hear):
    hear("fill in this form", "Surname", "required", "4 fields")
    hear("Okafor", "Okafor", "Tour", "Say one of")
    hear("stop", "Stopped")
    hear("select evening", "Tour: Evening")
    hear("check audio guide", "Audio guide", "checked")
    hear("click reserve", "Click Reserve?", "Say yes or no")
    hear("yes", "Your places are held")
