import pytest

from sayward.dictation.alternatives import alternatives
from sayward.dictation.punctuation import with_spoken_marks
from tests.support.talk import Talk


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("Hello, comma, Sam. Full stop.", "Hello, Sam."),
        ("are you there question mark new line yes period", "are you there?\nYes."),
        ("she said open quote soon close quote", "she said “soon”"),
        ("over a period of time", "over a period of time"),
        ("the literal comma key", "the comma key"),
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


def test_alternatives_come_from_other_readings_and_homophones():
    assert alternatives("bored", [("I joined the bored today.", "I joined the boat today.")])[:2] == ["boat", "board"]


EDITING = [
    ("Dear Sam comma", "Dear Sam,"),
    ("See you their on Monday.", "Dear Sam, see you their on Monday."),
    ("Bring a 🙂 coat.", "Dear Sam, see you their on Monday. Bring a 🙂 coat."),
    ("delete coat", "Dear Sam, see you their on Monday. Bring a 🙂."),
    ("delete last sentence", "Dear Sam, see you their on Monday.."),
    ("delete next character", "Dear Sam, see you their on Monday."),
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
