import re
from pathlib import Path

import numpy as np
import pytest

from benchmarks.voices import silence, speak
from sayward.dictation.alternatives import alternatives
from sayward.dictation.punctuation import with_spoken_marks
from sayward.speech.audio import RATE
from tests.support.live import drawn_texts, listening
from tests.support.npm import library_page
from tests.support.talk import Talk


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("Hello, comma, Sam. Full stop.", "Hello, Sam."),
        ("are you there question mark new line yes period", "are you there?\nYes."),
        ("she said open quote soon close quote", "she said “soon”"),
        ("over a period of time", "over a period of time"),
        ("press literal comma twice", "press comma twice"),
        ("Add a comma to our new line of shoes.", "Add a comma to our new line of shoes."),
        ("It was a grace period.", "It was a grace period."),
    ],
)
def test_spoken_punctuation(spoken, written):
    assert with_spoken_marks(spoken) == written


@pytest.mark.parametrize(
    ("old", "spoken", "new"),
    [
        ("", "see you soon.", "See you soon."),
        ("I will come", "When I can.", "I will come when I can."),
        ("Say hello to", "Maria.", "Say hello to Maria."),
        ("Done.", "delete the old files.", "Done. Delete the old files."),
        ("One two three", "delete last two words", "One"),
        ("See you on Monday at ten.", "Replace Monday with Tuesday.", "See you on Tuesday at ten."),
        ("It is very good.", "delete very", "It is good."),
        ("Visit new york", "cap new york", "Visit New York"),
        ("One two three", "delete last word twice", "One"),
        ("Ask", "spell capital k a y", "Ask Kay"),
        ("Text", "type scratch that", "Text scratch that"),
    ],
)
def test_text_fits_what_is_there(old, spoken, new):
    assert Talk(f"<textarea id=t>{old}</textarea>", focus="#t").steps(spoken)[-1] == ("fill", "#t", new)


def test_modes():
    talk = Talk("<textarea id=t></textarea>", focus="#t")
    talk.say("dictation mode")
    assert talk.steps("scroll down") == [("fill", "#t", "Scroll down")]
    talk.say("command mode")
    assert talk.steps("lovely weather") == []
    assert talk.steps("scroll down") == [("scroll", "down")]


LETTER = "<textarea id=t></textarea><a id=c href=#>Contact us</a><a id=b href=#>Confirm booking</a><button id=s>Save"


@pytest.mark.parametrize(
    "sentence",
    [
        "Click the link below to confirm your booking with us.",
        "Please click here to unsubscribe.",
        "Click Save when the form is complete.",
        "Click and collect is available on Monday.",
        "Click on the attachment to open it.",
        "Scroll down to see the photos.",
        "Scroll to the bottom for the prices.",
    ],
)
def test_a_sentence_for_the_reader_is_written(sentence):
    assert Talk(LETTER, focus="#t").steps(sentence) == [("fill", "#t", sentence)]


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Click on the contact us link.", ("click", "#c")),
        ("Click save, thank you.", ("click", "#s")),
        ("Click the save button.", ("click", "#s")),
        ("Scroll down to the bottom of the page.", ("scroll", "bottom")),
    ],
)
def test_a_command_is_still_obeyed_from_a_text_area(words, step):
    assert Talk(LETTER, focus="#t").steps(words) == [step]


def test_alternatives_come_from_other_readings_and_homophones():
    assert alternatives("bored", [("I joined the bored today.", "I joined the boat today.")])[:2] == ["boat", "board"]


EDITING = [
    ("Dear Sam comma", "Dear Sam,"),
    ("See you their on Monday.", "Dear Sam, see you their on Monday."),
    ("Bring a 🙂 coat.", "Dear Sam, see you their on Monday. Bring a 🙂 coat."),
    ("delete coat", "Dear Sam, see you their on Monday. Bring a 🙂."),
    ("delete last sentence", "Dear Sam, see you their on Monday."),
    ("Never mind this.", "Dear Sam, see you their on Monday. Never mind this."),
    ("scratch that", "Dear Sam, see you their on Monday."),
    ("correct their", "Dear Sam, see you their on Monday."),
    ("choose one", "Dear Sam, see you there on Monday."),
    ("select Sam", "Dear Sam, see you there on Monday."),
    ("spell that", "Dear Sam, see you there on Monday."),
    ("S-H-A-M", "Dear Sham, see you there on Monday."),
    ("go before Monday", "Dear Sham, see you there on Monday."),
    ("Next.", "Dear Sham, see you there on next Monday."),
    ("go to the end", "Dear Sham, see you there on next Monday."),
    ("new line bye", "Dear Sham, see you there on next Monday.\nBye"),
    ("delete all", ""),
    ("undo that", "Dear Sham, see you there on next Monday.\nBye"),
    ("redo that", ""),
]


@pytest.mark.parametrize(
    "field", ["<textarea id=f aria-label=Note></textarea>", "<div id=f contenteditable aria-label=Note></div>"]
)
def test_writing_and_correcting(visit, field):
    driver = visit(field)
    driver.say("focus note")
    for words, text in EDITING:
        reply = driver.say(words).reply
        assert driver.evaluate("f.value ?? f.innerText").replace("\xa0", " ").rstrip("\n") == text, (words, reply)


def test_editing_keeps_formatting_and_says_what_it_did(visit):
    driver = visit("<div id=f contenteditable aria-label=Note><p><b>Bold</b> start</p><p>second</p></div>")
    driver.say("focus note")
    assert driver.say("type good morning").reply == "Typed “good morning”"
    assert driver.say("delete last word").reply == "Deleted “morning”"
    driver.say("replace start with opening")
    assert driver.evaluate("f.innerHTML").replace("&nbsp;", " ") == "<p><b>Bold</b> opening</p><p>second good</p>"


def test_sentences_that_begin_like_commands_are_written(visit):
    driver = visit(
        "<input id=s aria-label=Subject><textarea id=f aria-label=Message></textarea><button>Cancel</button>"
    )
    driver.say("set subject to Plans")
    driver.say("focus message")
    sentences = ["I meant to call.", "Press on regardless.", "I said we would be late.", "Put it in the message."]
    sentences += ["Replace it with a new one.", "Focus on the main points.", "Set the table to one side."]
    for sentence in sentences:
        driver.say(sentence)
    assert driver.say("No, I said Tuesday.").steps == []
    assert driver.evaluate("[s.value, f.value]") == ["Plans", " ".join(sentences)]
    assert driver.say("press on cancel").reply == "Clicked Cancel"


@pytest.mark.parametrize("library", ["lexical.js", "prosemirror.js"])
def test_a_real_editor_holds_the_words_in_its_own_model(visit, library):
    driver = visit(library_page(library))
    driver.evaluate("addEventListener('keydown', (e) => (window.sent ||= e.key == 'Enter' && !e.shiftKey), true)")

    def after(*utterances):
        for words in utterances:
            driver.say(words)
        return driver.evaluate("model()")

    driver.say("focus message")
    assert driver.say("undo that").reply == "The text is unchanged."
    assert after("New paragraph.", "See you their.") == ["Dear *Sam*,", "See you their."]
    assert after("replace Sam with Kay", "correct their", "choose one") == ["Dear *Kay*,", "See you there."]
    letter = ["Dear *Kay*,", "See you there.\nThanks."]
    assert after("New line.", "Thanks.") == letter
    assert after("new paragraph so long") == [*letter, "So long"]
    # Editors undo edits that come close together as one.
    driver.wait(0.6)
    assert after("scratch that") == letter
    assert after("undo that") == [*letter, "So long"]
    assert after("redo that") == letter
    assert driver.evaluate("sent") is False


def test_a_canvas_editor_gets_the_text_and_no_success_is_claimed(visit):
    driver = visit((Path(__file__).parent / "pages" / "canvas-editor.html").read_text())
    driver.say("click document")
    assert "cannot read this editor" in driver.say("type check emails").reply
    driver.say("dictation mode")
    driver.say("And go back.")
    refusal = driver.say("scratch that").reply
    driver.say("default mode")
    assert "cannot read this editor" in refusal
    assert driver.evaluate("written").replace("\xa0", " ") == "check emails and go back."


def test_an_unreported_frame_that_takes_no_text_is_refused(visit):
    driver = visit("<iframe id=f style='position: absolute; top: -9999px; height: 1px' srcdoc='<button>'></iframe>")
    driver.evaluate("f.contentDocument.querySelector('button').focus()")
    driver.page()
    assert "would not take the focus" in driver.say("type check emails").reply


def test_a_correction_may_be_spoken_or_given_up(visit):
    driver = visit("<textarea id=f aria-label=Note></textarea>")
    for words in ("focus note", "Is the shop open?", "Question mark.", "correct shop", "Store.", "I hope so."):
        driver.say(words)
    for words in ("spell that", "Never mind.", "correct hope", "Never mind."):
        driver.say(words)
    assert driver.evaluate("f.value") == "Is the store open? I hope so."


def test_an_editing_command_does_not_become_the_password():
    assert Talk("<input id=p type=password value=maple>", focus="#p").steps("delete last character") == []


def test_words_are_shown_while_they_are_still_being_spoken(visit):
    driver = visit("<textarea id=f aria-label=Note></textarea>")
    driver.say("focus note")
    speech = speak("The garden looks lovely in the morning when all the yellow roses are open")
    with listening(driver) as play:
        play(np.concatenate([silence(1), speech[: 2 * RATE]]))
        driver.wait_until(lambda: any(re.search("garden looks.*…", text) for text in drawn_texts(driver)))
        assert driver.evaluate("f.value") == ""
        play(np.concatenate([speech[2 * RATE :], silence(2)]))
        driver.wait_until(lambda: "roses" in driver.evaluate("f.value"))
    assert driver.evaluate("f.value").count("garden") == 1
