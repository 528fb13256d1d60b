"""Whole tasks by synthetic speech through Chromium's microphone input."""

from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import soundfile

from benchmarks.driver import driving
from benchmarks.voices import silence, speak
from sayward.browser.find import find_browser
from sayward.live.launch import Launch
from sayward.speech.audio import RATE
from tests.support.desktop import in_real_time
from tests.support.npm import library_page

pytestmark = in_real_time


@pytest.fixture
def journey(engine, publish, tmp_path):
    """Speaks on a page, and gives the driver once the last utterance, "go to sleep", has had its turn."""

    @contextmanager
    def journey(markup, *utterances):
        parts = (part for words in (*utterances, "Go to sleep") for part in (speak(words), silence(1.4)))
        soundfile.write(tmp_path / "speech.wav", np.concatenate([silence(6), *parts]), RATE)
        flags = [
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-audio-capture={tmp_path}/speech.wav%noloop",
        ]
        with driving(Launch(find_browser(), url=publish(markup), headless=True, browser_flags=flags), engine) as driver:
            respond, results = driver.session.respond, []

            async def noting(utterance, spoken_at):
                outcome = await respond(utterance, spoken_at)
                print(outcome.heard.text, "→", outcome.decision.reply)  # Shown if the journey fails.
                results.append(outcome.decision)
                return outcome

            driver.session.respond = noting
            driver.wait_until(lambda: any(d.dialogue and d.dialogue.asleep for d in results), seconds=180)
            yield driver, results

    return journey


def test_search_compare_in_tabs_and_check_out(journey):
    with journey(
        (Path(__file__).parent / "pages" / "shop.html").read_text(encoding="utf-8"),
        "Search for kettle",
        "Open copper kettle in a new tab",
        "Open glass kettle in a new tab",
        "Switch to the copper kettle tab",
        "Click show details",
        "Switch to the glass kettle tab",
        "Click show details",
        "Click add to basket",
        "Click basket",
        "Set town to Maple Falls",
        "Check gift wrap",
        "Click place order",
        "Yes",
    ) as (driver, decisions):
        driver.open(driver.page().view.url)
        compared, orders = driver.evaluate("[stored('compared'), stored('orders')]")
    assert compared == ["Copper kettle", "Glass kettle"]
    assert orders == [[["Glass kettle"], "Maple Falls", True]]
    question, answer = decisions[-3:-1]
    assert question.tone == "question"
    assert [step.action for step in answer.steps] == ["click"]


def test_write_and_correct_a_message(journey):
    with journey(
        library_page("lexical.js"),
        "Focus message",
        "New paragraph",
        "The meeting is on Monday morning.",
        "I meant to tell you sooner.",
        "The weather is terrible.",
        "Scratch that",
        "Replace Monday with Friday",
        "Please bring the yellow folder.",
        "Delete yellow",
        "New paragraph",
        "Thank you very much.",
        "Delete the last sentence",
        "Undo that",
    ) as (driver, _):
        paragraphs = driver.evaluate("model()")
    # Whether a recogniser ends an utterance with a full stop is a close call.
    assert [paragraph.replace(".", "").lower() for paragraph in paragraphs] == [
        "dear *sam*,",
        "the meeting is on friday morning i meant to tell you sooner please bring the folder",
        "thank you very much",
    ]
