"""Tabs, places, keys and the pointer, in real Chromium."""

import base64
import io
import json

import pytest
import soundfile

from benchmarks.driver import driving
from benchmarks.voices import silence
from sayward.browser.find import find_browser
from sayward.commands.keys import chord_of
from sayward.commands.places import address_in
from sayward.live.launch import Launch
from sayward.speech.audio import RATE
from tests.support.talk import Talk


@pytest.mark.parametrize(
    ("words", "chord"),
    [
        ("enter", "Enter"),
        ("the down arrow key", "ArrowDown"),
        ("Control, Shift, Z.", "Control+Shift+z"),
        ("Ctrl-Alpha", "Control+a"),
        ("F five", "F5"),
        ("sign in", None),
    ],
)
def test_chords(words, chord):
    assert chord_of(words) == chord


@pytest.mark.parametrize(
    ("words", "address"),
    [
        ("example dot org", "https://example.org"),
        ("Example.org/Help.", "https://Example.org/Help"),
        ("the sale", None),
        ("javascript:alert(1)", None),
    ],
)
def test_addresses(words, address):
    assert address_in(words) == address


def test_tap_is_a_tab_only_in_a_command():
    talk = Talk("<form><input id=q type=search name=q></form>")
    assert talk.steps("close tap") == [("close_tab",)]
    assert talk.steps("search for tap") == [("fill", "#q", "tap"), ("press", "Enter")]


def test_an_unknown_site_is_not_searched_for_unasked():
    assert Talk("<p>No links").say("go to the shops").confirm
    assert not any(step.action == "open" for step in Talk("<a href=/f>Files</a>").say("open report.pdf").steps)


def test_enter_waits_for_a_yes_when_it_would_pay():
    assert Talk("<form><input id=a><button>Pay now</button></form>", focus="#a").say("press enter").confirm


def test_repeating():
    talk = Talk("<button id=d>Delete</button>")
    assert len(talk.steps("scroll down three times")) == 3
    assert len(talk.steps("press tab")) == len(talk.steps("again")) == 1
    assert len(talk.steps("twice")) == 2
    talk.say("click delete")
    talk.say("yes")
    assert talk.say("again").confirm


def test_tabs(visit, publish):
    weather = publish("<title>Weather today</title>")
    driver = visit(f"<title>Home</title><a href={weather}>Forecast</a>")
    driver.say("open forecast in a new tab")
    assert driver.page().view.title == "Home"
    assert driver.say("switch to the weather tab").reply.endswith("Weather today")
    assert driver.say("close tab").reply.endswith("Home")
    assert driver.say("reopen tab").reply.endswith("Weather today")
    assert "1 Home; 2 Weather today" in driver.say("show tabs").reply
    assert driver.say("one").reply.endswith("Home")
    assert driver.say("new tab").reply.endswith("New tab")
    assert driver.say(f"go to {weather}").reply.endswith("Weather today")
    for _ in range(2):
        driver.say("close tab")
        if driver.page().view.title == "Home":
            driver.say("next tab")
    assert driver.say("next tab").reply == "There is no other tab."


def test_windows(visit):
    driver = visit("<title>Home</title>")
    assert driver.say("new window").reply.endswith("New tab")
    assert driver.say("close window").confirm
    assert driver.say("yes").reply.endswith("Home")
    driver.say("close window")
    assert "last window" in driver.say("yes").reply


def test_keys_carry_their_standard_codes(visit):
    driver = visit("<input autofocus onkeydown='document.title = event.code'>")
    driver.say("press comma")
    assert driver.evaluate("document.title") == "Comma"


def test_closing_asks_when_text_would_be_lost(visit):
    driver = visit("<label>Message <textarea></textarea></label>")
    driver.say("set message to hello")
    assert driver.say("close tab").confirm


def test_bookmarks_history_and_zoom(visit):
    driver = visit("<title>Plum recipes</title>")
    driver.say("bookmark this page")
    visit("<title>Elsewhere</title>")
    assert "Plum recipes" in driver.say("show history").reply
    assert driver.say("open bookmark recipes").reply.endswith("Now on Plum recipes")
    driver.say("zoom in twice")
    assert driver.evaluate("devicePixelRatio") == 1.25
    driver.say("reset zoom")
    assert driver.evaluate("devicePixelRatio") == 1


def test_searching_the_site_and_the_page(visit):
    driver = visit("<form><input type=search name=q></form><p style='margin-top: 3000px'>Opening hours")
    driver.say("search for red shoes")
    assert driver.evaluate("location.search") == "?q=red+shoes"
    driver.say("find opening hours on this page")
    assert driver.evaluate("scrollY") > 2000
    assert "not on this page" in driver.say("find zebra on this page").reply


def test_searching_the_web_uses_the_browsers_search_engine(engine, publish, tmp_path):
    provider = {
        "short_name": "Local",
        "keyword": "local",
        "url": publish("<title>Results</title>") + "?q={searchTerms}",
    }
    (tmp_path / "browser" / "Default").mkdir(parents=True)
    preferences = {"default_search_provider_data": {"template_url_data": provider}}
    (tmp_path / "browser" / "Default" / "Preferences").write_text(json.dumps(preferences))
    # Should the browser ignore that engine, the words must still not leave this computer.
    flags = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with driving(Launch(find_browser(), None, tmp_path, True, microphone=False, browser_flags=flags), engine) as driver:
        query = "new URLSearchParams(location.search).get('q')"
        assert driver.say("Search the web for fish & chips.").reply.endswith("Now on Results")
        assert driver.evaluate(query) == "fish & chips"
        driver.say("search this site for plums")
        assert driver.evaluate(query).startswith("plums site:127.0.0.1")


def test_keys_and_the_clipboard(visit):
    driver = visit("<input id=a aria-label=First value=plum><input id=b aria-label=Second>")
    driver.say("focus first")
    assert driver.say("copy that").reply == "Nothing is selected."
    for words in ("press shift left four times", "cut that", "press tab", "paste", "press x"):
        driver.say(words)
    assert driver.evaluate("[a.value, b.value]") == ["", "plumx"]


def test_media(visit):
    wave = io.BytesIO()
    soundfile.write(wave, silence(30), RATE // 2, "PCM_U8", format="WAV")
    driver = visit(f"<audio id=a src='data:audio/wav;base64,{base64.b64encode(wave.getvalue()).decode()}'></audio>")
    for words in ("play", "skip ahead", "volume down"):
        driver.say(words)
    assert driver.evaluate("[a.paused, a.currentTime >= 10, a.volume]") == [False, True, 0.8]
    driver.say("pause the music")
    assert driver.evaluate("a.paused")


def test_steady_scrolling_until_stop(visit):
    driver = visit("<p style='height: 90000px'>Long")
    for words in ("start scrolling down", "faster"):
        driver.say(words)
    driver.wait_until(lambda: driver.evaluate("scrollY") > 150)
    driver.say("stop")
    driver.wait(0.5)
    stopped = driver.evaluate("scrollY")
    driver.wait(0.4)
    assert driver.evaluate("scrollY") == stopped


def test_hover_double_and_right_click(visit):
    driver = visit("""<style>nav a + a { display: none } nav:hover a + a { display: inline }</style>
        <nav><a href=#p>Products</a> <a href=#lamps>Lamps</a></nav>
        <p ondblclick="opened = 1" oncontextmenu="menu = 1">Notes</p>""")
    for words in ("hover over products", "click lamps", "double click notes", "right click notes"):
        driver.say(words)
    assert driver.evaluate("[location.hash, opened, menu]") == ["#lamps", 1, 1]


def test_dragging(visit):
    driver = visit("""<p draggable=true ondragstart="event.dataTransfer.setData('text', 'd1')">Draft</p>
        <p style="margin-top: 200px" ondragover="return false"
        ondrop="got = event.dataTransfer.getData('text')">Archive""")
    driver.say("drag draft to archive")
    assert driver.evaluate("got") == "d1"


def test_the_grid_clicks_and_drags_on_a_canvas(visit):
    driver = visit("""<canvas style="position: fixed; inset: 0; width: 100vw; height: 100vh"></canvas><script>
        seen = []; onmousedown = onmouseup =
            e => seen.push([e.x / innerWidth, e.y / innerHeight].map(n => Math.floor(n * 9)))
    </script>""")
    for words in ("show grid", "one", "back", "three", "click seven", "show grid", "mark one", "nine", "drag"):
        driver.say(words)
    assert driver.evaluate("seen") == [[6, 2], [6, 2], [1, 1], [7, 7]]
