"""Past each limit comes a refusal that names the cause, and the browser can still be driven."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from benchmarks.voices import speak
from sayward import limits
from sayward.commands.grammar import readings
from sayward.engine import Engine
from sayward.live.link import Link
from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward.page.size import PageTooLarge
from sayward.page.tree import Node, Tree, View
from sayward.protocol import Changes, Snapshot
from sayward.speech.audio import RATE
from sayward.speech.endpoint import Endpointer
from sayward.speech.vad import FRAME
from sayward_lm.grammar_files import grammar_rules
from sayward_lm.parsing import Parser
from tests.support.talk import Talk

ROOT = Path(__file__).parents[1]
CAPS = """import resource
resource.setrlimit(resource.RLIMIT_DATA, (1500 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))
"""


def capped(script, *arguments):
    pytest.importorskip("resource")
    command = [sys.executable, "-c", CAPS + script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, check=False)


def capped_sayward(*arguments):
    return capped("from sayward.cli import main; main()", *arguments)


SAVED = {
    "nest over": "<div>" * 50_000,
    "over 20 MB": "<p>" + "word " * 4_100_000,
    "characters of text": "<p>" + "word " * 1_100_000,
    "fields": "<input>" * (limits.MOST_FIELDS + 1),
    "names of its controls": "<p id=long>" + "word " * 200_000 + "<button aria-labelledby=long></button>" * 5000,
}


def test_saved_pages_are_refused_by_cause_and_the_next_is_read(tmp_path):
    pages = [tmp_path / f"{number}.html" for number in range(len(SAVED) + 1)]
    for page, markup in zip(pages, [*SAVED.values(), "<label>Town <input></label>"], strict=True):
        page.write_text(markup, encoding="utf-8")
    cases = tmp_path / "cases.jsonl"
    cases.write_text("\n".join(json.dumps({"page": str(page), "say": "go back"}) for page in pages), encoding="utf-8")
    *refused, last = map(json.loads, capped_sayward("try", "--batch", cases).stdout.splitlines())
    assert all(cause in result["error"] for cause, result in zip(SAVED, refused, strict=True))
    assert last["steps"][0]["action"] == "back"
    listed = capped_sayward("fields", pages[2], pages[-1])
    assert listed.returncode == 1 and "characters of text" in listed.stderr and "Town" in listed.stdout


def test_a_saved_page_is_given_up_in_mid_parse(monkeypatch):
    monkeypatch.setattr("sayward.page.html.MOST_ELEMENTS", 1000)
    with pytest.raises(PageTooLarge, match="elements"):
        parse_html("<br>" * 1_000_000)


def flat(outer, inner, count):
    nodes = {number: Node(id=number, tag=inner) for number in range(1, count + 1)}
    return Tree("d", nodes | {0: Node(id=0, tag=outer, children=list(nodes))}, View())


@pytest.mark.parametrize(
    ("outer", "inner", "most", "cause"),
    [("body", "button", limits.MOST_CONTROLS, "controls"), ("select", "option", limits.MOST_OPTIONS, "options")],
)
def test_a_page_that_grows_past_a_limit_is_refused(outer, inner, most, cause):
    with pytest.raises(PageTooLarge, match=cause):
        Page(flat(outer, inner, 3)).revised(flat(outer, inner, most + 1))


def test_the_server_holds_neither_endless_changes_nor_frames_that_have_gone(monkeypatch):
    monkeypatch.setattr("sayward.live.link.MOST_ELEMENTS", 10)
    link = Link(None, Engine(lambda: None))
    link.receive(Snapshot(document="d", nodes=[Node(id=0, tag="html")], view=View()))
    for number in range(1, 50):
        link.receive(Snapshot(frame=f"/{number}", document="f", nodes=[Node(id=number, tag="p")], view=View()))
    assert not link.restricted
    for number in range(1, 50):
        link.receive(Changes(document="d", nodes=[Node(id=number, tag="p")], removed=[], view=View()))
    assert "elements" in link.refusal and not asyncio.run(link.prepared()).scene.page.tree.nodes


GRAMMARS = """
from sayward_lm.automaton import compile_expansion
from sayward_lm.parsing import Parser
from sayward_lm.srgs.abnf import read_grammar
from sayward_lm.srgs.expansion import GrammarError
for text in [
    "$a = go <1000000000>;",
    "$a = (((go <100>) <100>) <100>) <100>;",
    "$a = " + "(" * 100_000,
    "$a = go" + " <1>" * 100_000,
    "$a = " + "{" * 1_000_000,
    "$a = " + "go " * 4_000_000,
    "$a = $r0;" + "".join(f"$r{n} = $r{n + 1};" for n in range(5000)) + "$r5000 = go;",
    "$a = {out = 'x'} ({out += out}) <100> go;",
    "$a = {out = 9} ({out = out * out}) <100> go;",
    "$a = ({out.a = out; out.b = out}) <100> go;",
    "$a = $a go | go;",
    "$a = $r0 go;" + "".join(f"$r{n} = [$r{n + 1} $r{n + 1}];" for n in range(60)) + "$r60 = on;",
]:
    try:
        rules = read_grammar("#ABNF 1.0;" + text).rules
        print("Matches", len(Parser({name: compile_expansion(rules[name]) for name in rules}, "go").whole("a")))
    except GrammarError as error:
        print(error)
"""


def test_runaway_grammars_are_refused_and_recursive_ones_end():
    causes = ["repeat", "written out", "nest more", "expected ;", "never closed", "characters", "too deeply"]
    causes += [*["too large"] * 3, *["Matches 1"] * 2]
    lines = capped(GRAMMARS).stdout.splitlines()
    assert [cause for cause, line in zip(causes, lines, strict=True) if cause not in line] == []


def test_too_many_words_are_refused():
    result = Talk("<textarea></textarea>", "textarea").say("word " * limits.MOST_UTTERANCE_CHARACTERS)
    assert not result.steps and "shorter parts" in result.reply


def test_words_with_endless_readings_are_given_up_and_long_dictation_is_not():
    assert Parser(grammar_rules(), "9" * 4000).whole("email.gram") == []
    words = ("we went to the shop and then " * 200)[:3900].strip()
    assert {"text": words} in [slots for _, slots in readings(f"type {words}")]


def utterances_in(samples):
    endpointer, found = Endpointer(), []
    for event in endpointer.feed(np.concatenate([samples, np.zeros(3 * RATE, np.float32)])):
        if event.kind == "paused":
            latest = event.samples
        elif event.kind == "ended":
            found.append(latest)
    return found


def test_minutes_of_speech_end_between_words():
    words = np.pad(speak("and then we walked along the river"), (0, RATE * 3 // 10))
    parts = utterances_in(np.tile(words, 130 * RATE // len(words)))
    assert len(parts) == 3 and sum(map(len, parts)) >= 130 * RATE - len(words)
    assert not any(part[-FRAME:].any() for part in parts)


def test_speech_with_no_gap_is_cut_without_losing_a_sample(monkeypatch):
    monkeypatch.setattr("sayward.speech.vad.VoiceDetector.probabilities", lambda _, sound: sound[::FRAME] != 0)
    sound = np.random.default_rng(0).uniform(0.1, 1, 4000 * FRAME).astype(np.float32)
    parts = utterances_in(sound)
    assert len(parts) == 3 and max(map(len, parts)) <= limits.MOST_UTTERANCE_SECONDS * RATE
    assert np.array_equal(np.concatenate(parts)[: len(sound)], sound)


NEST = """let inner = box;
    for (let n = 0; n < 200; n++) {
        const chain = document.createElement("div");
        chain.innerHTML = "<div>".repeat(250);
        inner.append(chain);
        inner = [...chain.querySelectorAll("div")].at(-1);
    }"""
LIVE = {
    "a million elements": ("elements", "box.innerHTML = '<br>'.repeat(1e6)"),
    "in a shadow root": ("elements", "box.attachShadow({mode: 'closed'}).innerHTML = '<br>'.repeat(4e5)"),
    "100 MB of text": ("text", "box.textContent = 'word '.repeat(2e7)"),
    "in frames": ("text", "for (const n of [0, 1]) frames[n].document.head.append('word '.repeat(6e5))"),
    "deep": ("nest", NEST),
    "fields": (
        "fields",
        "box.innerHTML = '<input>'.repeat(5001); box.hidden = false",
    ),
}


@pytest.mark.parametrize(("cause", "script"), LIVE.values(), ids=LIVE)
def test_a_live_page_past_a_limit_can_be_left(visit, publish, cause, script):
    driver = visit("<button id=first>First</button>")
    # What is hidden costs the browser no layout, which is not what is being tried.
    address = publish("<button>Large</button><iframe></iframe><iframe></iframe><div id=box hidden></div>")
    driver.run(driver.browser.go_to(address))
    assert driver.page().controls
    driver.evaluate(f"{script}; 0")
    assert not driver.page().controls
    assert cause in driver.session.link.refusal
    assert not driver.say("click large").steps
    assert driver.say("go back").steps[0].action == "back"
    assert driver.say("click first").steps[0].selector == "#first"


def test_a_page_that_shrinks_is_read_again_and_broken_text_is_no_fault(visit):
    driver = visit("<button id=go>Go on</button><div id=box hidden></div>")
    driver.evaluate("box.textContent = 'word '.repeat(2e6); 0")
    assert not driver.page().controls
    driver.evaluate(r"box.innerHTML = '<a\ud800 aria-\ud800=1>'; box.hidden = false; box.style = 'scale: 1e39 1e39'; 0")
    assert driver.page().controls and driver.say("click go on").steps[0].selector == "#go"


def fail(*_):
    raise ZeroDivisionError


def test_a_page_that_cannot_be_prepared_does_not_end_the_session(visit, monkeypatch):
    driver = visit("<button id=first>First</button>")
    with monkeypatch.context() as patch:
        patch.setattr("sayward.live.link.complete", fail)
        driver.run(driver.session.link.catch_up())
        patch.setattr(Page, "revised", fail)
        visit("<button>Odd</button>")
        assert "could not read" in driver.session.link.refusal
        assert driver.say("new tab").steps[0].action == "new_tab"
        assert driver.say("close tab").steps[0].action == "close_tab"
    assert visit("<button id=next>Fine</button>").say("click fine").steps[0].selector == "#next"


def test_the_extension_and_the_manual_state_the_same_limits():
    script = (ROOT / "extension" / "protocol.js").read_text(encoding="utf-8")
    shared = {name: int(value) for name, value in re.findall(r"(MOST_\w+) = ([\d_]+)", script)}
    assert shared and shared == {name: getattr(limits, name) for name in shared}
    manual = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    for name in ("ELEMENTS", "TEXT_CHARACTERS", "NESTING", "CONTROLS", "FIELDS", "OPTIONS", "UTTERANCE_CHARACTERS"):
        assert f"| {getattr(limits, f'MOST_{name}'):,} |" in manual
