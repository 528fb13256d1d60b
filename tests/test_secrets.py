import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

from benchmarks.voices import speak
from sayward.live.link import Link
from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward.speech.audio import RATE
from tests.support.talk import Talk

# A number that card networks publish for testing.
CARD = "4111 1111 1111 1111"
HELD = f"""<input type=password value=tulip1><label>Verification code <input value=tulip2></label>
<input placeholder=CVC value=tulip3><span id=l>Passphrase</span><input aria-labelledby=l value=tulip4>
<table><tr><td>Card number</td><td><input value=tulip5></td></table><p>Reference <input id=luhn value="{CARD}"></p>
<div>{"".join(f"<input maxlength=1 value={digit}>" for digit in "ⅰⅱⅲⅳ")}</div>
<p>We charged {CARD} today.</p><p>{"".join(f"<span>{group}</span>" for group in CARD.split())}</p>
<textarea id=note aria-label=Note>Use {CARD} please</textarea><div id=rich contenteditable>Or {CARD}</div>
<a href="/reset?user=ann&token=tulip6" title="{CARD}">Reset</a><input type=hidden value=tulip7>
<label>Promo code <input value=SPRING></label><input type=submit name=password_go value=Onward>
<p>Order 4111111111111112"""


@pytest.fixture
def received(monkeypatch):
    """Every report of the page, as the server got it."""
    messages, receive = [], Link.receive
    monkeypatch.setattr(Link, "receive", lambda link, m: (messages.append(m.model_dump_json()), receive(link, m))[1])
    return messages


def test_secrets_on_a_page_never_reach_the_server(visit, received):
    driver = visit(HELD)
    for field in ("luhn", "note", "rich"):
        driver.evaluate(f"{field}.focus()")
        driver.page()
    sent = " ".join(received)
    assert [secret for secret in ("tulip", "ⅱ", "1111 1111", '"4111"') if secret in sent] == []
    assert all(plain in sent for plain in ("SPRING", "Onward", "4111111111111112", "We charged", "user=ann"))


def test_a_saved_page_has_the_same_secret_fields_as_a_live_one(visit):
    markup = f"""{HELD.replace(f'value="{CARD}"', "")}</p><label for=api>API key</label><p>Any will do</p><input id=api>
    <div><b>Security code</b></div><div><input></div><input><label>Password hint <input></label>
    <textarea aria-label="Password notes"></textarea><label>PIN <input type=email></label>"""
    saved, live = Page(parse_html(markup)), visit(markup).page()
    secrets = [[control.node.secret for control in page.controls] for page in (saved, live)]
    assert secrets[0] == secrets[1] and sum(secrets[0]) == 11
    assert not any("tulip" in control.value for control in saved.controls)


def test_a_masked_card_number_is_never_written_back(visit):
    driver = visit(HELD)
    for words in ("focus note", "type thanks", "set note to nothing else", "undo"):
        driver.say(words)
        assert "•" not in driver.evaluate("note.value")


LOGIN = """<title>Bank</title><form onsubmit="return false"><label>User <input></label>
<label>Password <input id=word type=password></label><label>Card number <input id=card></label>
<label>Note <textarea id=note></textarea></label><button>Log in</button></form><a href=#forgot>Forgot password</a>"""
SPOKEN = [
    "my password is tulip",
    "the code is 4111",
    "set password to tulip",
    "set my passcode to tulip",
    "remember that as first",
    "focus password",
    "tulip",
    "click tulip",
    "say that again",
    "remember that as second",
    f"set card number to {CARD}",
    "read the form",
    "log in with the user ann and the password tulip",
    "remember that as third",
    "click my pin is 4111",
    "focus note",
    "type the password is tulip",
    f"type use {CARD}",
]


def test_spoken_secrets_are_neither_shown_nor_said(visit, monkeypatch):
    driver = visit(LOGIN)
    link, shown = driver.session.link, []
    send = link.send

    async def record(message):
        if message.type in ("show", "announce"):
            shown.append(message.model_dump_json(include={"heard", "reply", "tips", "text", "note"}))
        await send(message)

    monkeypatch.setattr(link, "send", record)
    for words in SPOKEN:
        shown.append(driver.say(words).reply)
        dialogue = driver.session.dialogue
        shown += [dialogue.last_said, dialogue.last_reply]
        assert [text for text in shown if "tulip" in text.lower() or "4111" in text] == [], words
    assert "tulip" in driver.evaluate("word.value") and "tulip" in driver.evaluate("note.value")
    assert driver.evaluate("card.value").replace(" ", "") == CARD.replace(" ", "")


@pytest.mark.parametrize("words", ["Dear Ann, my password is tu", "so use 4111 1111 1", "PIN, four one"])
def test_the_start_of_a_secret_is_kept_from_the_preview(words):
    talk = Talk("<textarea id=note></textarea>", "#note")
    talk.say(words)
    assert talk.decision.secret


@pytest.mark.parametrize("words", ["I forgot my password", "click forgot password", "set user to ann"])
def test_talk_of_passwords_is_no_secret(words):
    talk = Talk(LOGIN)
    assert talk.steps(words) and not talk.decision.secret


# Only watches: each address that Python looks up or sends to is written down.
WATCHED_RUN = """
import runpy, sys
log = open(sys.argv.pop(1), "w", buffering=1)
def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind") and isinstance(arguments[1], tuple):
        print(arguments[1][0], file=log)
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        print(arguments[0], file=log)
sys.addaudithook(watch)
runpy.run_module("sayward", run_name="__main__")
"""


def test_a_run_keeps_no_speech_and_reaches_no_other_computer(tmp_path, publish, engine):
    engine.loaded()
    home, hosts, recording = tmp_path / "home", tmp_path / "hosts", tmp_path / "speech.flac"
    soundfile.write(recording, speak("I do like marmalade"), RATE)
    lines = [f"@{recording}", "what a lovely marmalade", *SPOKEN]
    command = [sys.executable, "-c", WATCHED_RUN, hosts, "run", publish(LOGIN), "--headless", "--home", home]
    online = {name: value for name, value in os.environ.items() if not name.endswith("_OFFLINE")}
    run = subprocess.run(
        command, input="\n".join(lines), capture_output=True, encoding="utf-8", env=online, timeout=200
    )
    results = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(results) == len(lines) and results[0]["heard"]
    assert set(hosts.read_text().split()) == {"127.0.0.1"}
    kept = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert any(path.name == "settings.json" for path in kept)
    for path, content in {**kept, Path("log"): run.stderr.encode()}.items():
        assert not content.startswith((b"RIFF", b"fLaC", b"OggS")), path
        assert not any(word in content.lower() for word in (b"tulip", b"4111 1111", b"marmalade")), path
