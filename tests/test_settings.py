import asyncio
import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from benchmarks.driver import driving
from benchmarks.voices import speak
from sayward.browser.find import find_browser
from sayward.engine import Engine
from sayward.live.launch import Launch
from sayward.settings import Settings, stored_settings
from tests.support.live import in_extension
from tests.support.npm import node_modules
from tests.support.talk import Talk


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
    driver.wait_until(lambda: driver.session.presenter.microphones)
    driver.open(f"{driver.address}/settings.html")
    assert driver.evaluate("microphone.length") > 1
    driver.wait_until(lambda: driver.evaluate("level.value") > 0.1)


def test_choosing_another_microphone_opens_it_and_closes_the_last(driver):
    spy = """const devices = navigator.mediaDevices, open = devices.getUserMedia.bind(devices);
        globalThis.tracks = [];
        devices.getUserMedia = (wanted) => open(wanted).then((s) => (tracks.push(...s.getTracks()), s))"""
    in_extension(driver, "offscreen/index.html", spy)
    driver.wait_until(lambda: driver.session.presenter.microphones)
    driver.open(f"{driver.address}/settings.html")
    in_use = "[...new Set(tracks.filter((track) => track.readyState == 'live').map((track) => track.label))]"
    for label in driver.session.presenter.microphones[-2:]:
        driver.say(f"set microphone to {label}")
        driver.wait_until(lambda: in_extension(driver, "offscreen/index.html", in_use) == [label], 10)  # noqa: B023
    driver.session.level = 0
    driver.wait_until(lambda: driver.session.level > 0.1, 10)


def test_the_talk_key_sleeps_and_wakes(driver, visit):
    visit("<button onclick='hits++'>Go</button><script>hits = 0</script>")
    shortcuts = in_extension(driver, "worker/main.js", "chrome.commands.getAll()")
    assert [command["name"] for command in shortcuts if command["shortcut"]] == ["_execute_action"]
    for badge, hits in (("zz", 0), ("on", 1)):
        # DevTools sends keys to the page alone, so this raises the event that the browser gives that shortcut.
        in_extension(driver, "worker/main.js", "chrome.action.onClicked.dispatch()")
        driver.wait_until(lambda: in_extension(driver, "worker/main.js", "chrome.action.getBadgeText({})") == badge, 10)  # noqa: B023
        driver.say("click go")
        assert driver.evaluate("hits") == hits


@pytest.mark.parametrize("field", ["<textarea id=f></textarea>", "<label>Last name <input id=f></label>"])
def test_vocabulary_changes_how_a_name_is_spelled(recogniser, field):
    talk, speech = Talk(field, focus="#f", recogniser=recogniser), speak("Katherine Philips")
    assert "Kathryn" not in talk.say(speech).heard
    talk.engine.settings.replace(Settings(vocabulary=["Kathryn Fillips"]))
    talk.replace_page(field, focus="#f")
    assert "Kathryn Fillips" in talk.prepared.expectation.prompt
    assert "Kathryn" in talk.say(speech).heard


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
    driver.run(driver.session.presenter.toggle())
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
