import asyncio
import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from benchmarks.driver import driving
from sayward.browser.find import find_browser
from sayward.engine import Engine
from sayward.live.launch import Launch
from sayward.settings import Settings, stored_settings
from tests.support.npm import node_modules


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def driver(recogniser, home):
    engine = Engine(lambda: recogniser, settings=stored_settings(home))
    launch = Launch(find_browser(), headless=True, browser_flags=["--use-fake-device-for-media-stream"])
    with driving(launch, engine) as driver:
        driver.address = driver.evaluate("location.origin")
        yield driver


def saved(home):
    return json.loads((home / "settings.json").read_text(encoding="utf-8"))


def test_settings_are_changed_by_voice_and_kept(driver, home):
    assert driver.say("voice settings").reply.endswith("Sayward settings")
    for words in ("set caption size to large", "set pause to two point five", "set vocabulary to Siobhan, Leith"):
        driver.say(words)
    driver.wait_until(lambda: saved(home)["vocabulary"])
    assert stored_settings(home).value == Settings(
        caption_size="large", pause_seconds=2.5, vocabulary=["Siobhan", "Leith"]
    )
    driver.say("close tab")


def test_the_page_lists_microphones_and_shows_their_level(driver):
    driver.wait_until(lambda: driver.session.microphones)
    driver.open(f"{driver.address}/settings.html")
    assert driver.evaluate("microphone.length") > 1
    driver.wait_until(lambda: driver.evaluate("level.value") > 0.1)


@pytest.mark.parametrize("page", ["settings.html", "start.html", "index.html"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_own_pages_pass_axe(driver, page, scheme):
    driver.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
    driver.open(f"{driver.address}/{page}")
    driver.evaluate((node_modules() / "axe-core" / "axe.min.js").read_text(encoding="utf-8") + ";0")
    assert driver.evaluate("axe.run().then(r => r.violations.map(v => [v.id, v.nodes[0].html]))") == []


def test_own_commands(driver, home, publish):
    form = publish("<title>Post</title><label>Note <textarea id=n></textarea></label><button onclick='done = 1'>Save")
    commands = [
        ("my post", "site", form),
        ("sign off", "text", "Best, Ada."),
        ("file it", "commands", "focus note\ntype Filed\nclick save"),
    ]
    driver.open(f"{driver.address}/settings.html")
    for count, (phrase, kind, value) in enumerate(commands, 1):
        driver.say(f"set phrase to {phrase}")
        driver.evaluate(f"kind.value = {kind!r}; document.getElementById('value').value = {json.dumps(value)}")
        driver.say("click add command")
        driver.wait_until(lambda: len(saved(home)["commands"]) == count)  # noqa: B023
    for words in ("go back", "my post", "file it", "focus note", "sign off"):
        driver.say("yes" if driver.say(words).confirm else "hide numbers")
    assert driver.evaluate("[n.value, done]") == ["Filed Best, Ada.", 1]


def test_push_to_talk_takes_one_command_for_each_press(driver, visit):
    driver.open(f"{driver.address}/settings.html")
    driver.say("set when to listen to push to talk")
    visit("<button onclick='hits = (window.hits ?? 0) + 1'>Go</button>")
    driver.say("go to sleep")
    driver.run(driver.session.toggle())
    for _ in range(2):
        driver.say("click go")
    assert driver.evaluate("hits") == 1


def test_only_the_settings_page_reaches_the_settings(driver):
    async def ask():
        await asyncio.to_thread(urlopen, f"{driver.address}/api/settings")

    with pytest.raises(HTTPError, match="403"):
        driver.run(ask())


def test_stop_cannot_be_taken_as_a_phrase():
    with pytest.raises(ValueError, match="needed by Sayward"):
        Settings(commands=[{"phrase": "Stop!", "kind": "text", "value": "x"}])
