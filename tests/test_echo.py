"""Sayward must not obey its own voice or a screen reader's. All speech here is synthetic."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.driver import driving
from benchmarks.interruptions import LINES, furnished, read_aloud
from benchmarks.voices import VOICES, speak, with_noise
from sayward.browser.find import find_browser
from sayward.commands.decision import Situation
from sayward.engine import Engine
from sayward.live.launch import Launch
from sayward.live.timekeeping import SoundClock
from sayward.settings import Settings
from sayward.speech.audio import RATE, read_recording
from sayward.speech.echo import Clip, Played, is_quoted
from sayward.speech.voice import synthesise
from tests.support.desktop import in_real_time, needs, room
from tests.support.live import in_extension
from tests.support.talk import Talk

COMMANDS_AS_TEXT = """<title>Manual</title><label>Note <textarea id=note autofocus></textarea></label>
    <p>Close tab.<p>Go back.<p>Next button.<p>Click submit.
    <p>Type hello there.<p>Go to sleep.<p>Open new tab.<p>Scroll down.
    <p>When you have had enough of this page, it is easy to leave it, and there are several good ways to do so.
    <p>The first is to wait until the reader has come to the very end of all that is written here.
    <p>The last line.<p style="height: 3000px"><button onclick="window.pressed = true">Submit</button>"""
WITHOUT_CANCELLER = """{
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = ({ audio }) => open({ audio: { ...audio, echoCancellation: false } });
}"""


def overlap(heard, spoken):
    played, sound = Played(), synthesise(spoken, 1.0)
    played.add(Clip(spoken, 0, len(sound) / RATE, sound))
    return played.overlap(heard, len(heard) / RATE - 0.1)


def test_an_echo_is_known_through_a_distorting_loudspeaker_and_a_room():
    random, length = np.random.default_rng(0), RATE * 4 // 10
    walls = np.r_[1, random.standard_normal(length) * np.exp(-7 * np.arange(length) / length) / 30]
    sound = synthesise("Close tab.", 1.0)
    echo = with_noise(np.convolve(np.tanh(3 * sound), walls)[: len(sound)].astype(np.float32), 12, random)
    assert overlap(echo, "Close tab.").explains("Go back")


@pytest.fixture
def same_voice_each_time(monkeypatch):
    monkeypatch.setattr("sayward.live.announcer.synthesise", lambda words, _: speak(words, VOICES[1]))


@pytest.mark.parametrize(("seconds", "loudness"), [(0.7, 0.25), (1.9, 0.8), (3.1, 1.0)])
def test_stop_is_heard_through_an_echo(engine, same_voice_each_time, seconds, loudness):
    room = furnished(np.random.default_rng(0), loudness)
    trial = read_aloud(engine, room, list(LINES), speak("Stop") * 0.25, seconds)
    assert trial.stopped_after is not None and trial.stopped_after > -0.5
    assert not trial.own_words


def test_its_own_stop_is_not_obeyed(engine, same_voice_each_time):
    lines = ["Close tab.", "Stop.", "Say stop to end the reading.", "Stop.", *LINES]
    assert read_aloud(engine, furnished(np.random.default_rng(0), 1), lines, None, 6).stopped_after is None


def test_sound_that_arrives_in_a_bunch_keeps_its_time():
    clock = SoundClock()
    assert [clock.note(1, arrived) for arrived in (10, 11, 14, 14, 14, 15)] == [10, 11, 12, 13, 14, 15]


def test_the_person_can_speak_over_a_list_that_has_their_words():
    heard = with_noise(speak("Scroll down"), 25, np.random.default_rng(0))
    assert not overlap(heard, "You can say: show numbers; scroll down; go back").explains("Scroll down.")


def test_an_answer_is_no_echo_of_its_question():
    assert is_quoted("Say yes or no.", "Click Pay? Say yes or no.") and not is_quoted(
        "Yes.", "Click Pay? Say yes or no."
    )


@pytest.mark.parametrize("words", ["Submit, button", "submit button", "Note, edit, blank"])
def test_a_screen_readers_words_are_known_even_if_none_is_found_running(words):
    assert not Talk(COMMANDS_AS_TEXT, "#note").steps(words)


@pytest.mark.parametrize(
    ("words", "has_reader"),
    [("Submit, button", False), *((w, True) for w in ("Submit, button", "Submit push button", "Note, edit, blank"))],
)
def test_a_screen_readers_phrase_is_neither_pressed_nor_typed(engine, tmp_path, words, has_reader):
    assert not heard_from_a_reader(engine, tmp_path, words, has_reader).steps


@pytest.mark.parametrize("words", ["Go back.", "Scroll down.", "The first is to wait until the reader has come"])
def test_a_screen_reader_reading_the_page_is_ignored(engine, tmp_path, words):
    assert heard_from_a_reader(engine, tmp_path, words, has_reader=False).steps
    assert not heard_from_a_reader(engine, tmp_path, words, has_reader=True).steps


def heard_from_a_reader(engine, folder, words, has_reader):
    subprocess.run(["espeak-ng", "-v", "en-us", "-w", folder / "reader.wav", words], check=True)
    return decided(engine, read_recording(folder / "reader.wav"), has_reader)


def decided(engine, sound, has_reader):
    prepared = Talk(COMMANDS_AS_TEXT, "#note").prepared
    situation = replace(Situation(prepared.scene), screen_reader=has_reader)
    return engine.understand(sound, situation, prepared.expectation).decision


@pytest.mark.parametrize("words", ["Please scroll down", "See you at the station on Friday", "Next button"])
def test_the_person_is_still_heard_beside_a_screen_reader(engine, words):
    assert decided(engine, speak(words), has_reader=True).steps


@in_real_time
@needs("pulseaudio")
@pytest.mark.parametrize("cancelled", [True, False], ids=["echo canceller", "no echo canceller"])
def test_its_own_voice_does_nothing_and_stop_still_works(recogniser, publish, cancelled, monkeypatch):
    # The server stands still while a voice is loaded, and would take that for the computer's sleep.
    engine, stop = Engine(lambda: recogniser), speak("Stop") * 1.3
    with room() as sound, driving(Launch(find_browser(), publish(COMMANDS_AS_TEXT), headless=True), engine) as driver:
        session, announcer = driver.session, driver.session.announcer
        driver.wait_until(lambda: announcer.audible and not announcer.is_speaking)
        if not cancelled:
            in_extension(driver, "offscreen/index.html", WITHOUT_CANCELLER)
            # Naming another microphone has it opened afresh.
            engine.settings.replace(Settings(microphone="another"))
            driver.run(session.presenter.show())
            driver.wait_until(lambda: announcer.is_speaking)
            driver.wait_until(lambda: not announcer.is_speaking)
        obeyed, respond = [], session.respond
        monkeypatch.setattr(session, "respond", lambda heard, at: (obeyed.append(heard.text), respond(heard, at))[1])
        driver.run(respond("read page"))
        driver.wait_until(lambda: session.presenter.shown.reply.startswith("When you have had enough"), seconds=60)
        assert obeyed == []
        assert announcer.played.is_audible
        driver.wait(1)
        sound.say(stop)
        driver.wait_until(lambda: not announcer.is_speaking, seconds=20)
        assert session.dialogue.reading.unread, obeyed
        assert driver.evaluate("[note.value, window.pressed, document.title]") == ["", None, "Manual"]
