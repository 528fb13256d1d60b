"""Each part is made to fail, in real Chromium."""

import asyncio
import json
import subprocess
import time
from contextlib import AsyncExitStack, contextmanager, suppress

import psutil
import pytest
import websockets

from benchmarks.driver import driving
from benchmarks.voices import silence, speak
from sayward.browser.chromium import open_browser
from sayward.browser.extension import install_extension
from sayward.browser.find import find_browser
from sayward.errors import UserError
from sayward.live import link, session, timekeeping
from sayward.live.launch import Launch
from sayward.live.people import OnePerson
from sayward.live.port import claim_port, local_address
from sayward.live.server import serving
from sayward.live.timekeeping import Timekeeper
from sayward.pairing import Pairing, new_secret
from sayward.protocol import Step
from tests.support.desktop import in_real_time, needs, room
from tests.support.live import drawn_texts, in_extension, target_of

COUNTER = "<title>Counter</title><script>var count = 0</script><button onclick='count++'>Add one</button>"


def told(driver, words):
    driver.wait_until(lambda: words in driver.session.presenter.shown.reply)


def counts_once(driver):
    before = driver.evaluate("count")
    assert driver.say("click add one").reply == "Clicked Add one"
    assert driver.evaluate("count") == before + 1


def test_the_worker_dies(visit):
    driver = visit(COUNTER)
    driver.devtools("ServiceWorker.enable")
    driver.devtools("ServiceWorker.stopAllWorkers")
    told(driver, "working again")
    counts_once(driver)


def test_the_tab_crashes(visit):
    driver = visit(COUNTER)
    with suppress(TimeoutError, UserError):
        driver.run(asyncio.wait_for(driver.browser.call_tab("Page.crash"), 1))
    told(driver, "This tab crashed")
    driver.run(driver.session.link.look("settled"))
    assert driver.say("click add one").reply == "Clicked Add one"


def test_a_step_that_arrives_late_is_refused(visit, monkeypatch):
    driver = visit(COUNTER)
    page = driver.page()
    monkeypatch.setattr(link, "_ACT_SECONDS", 0.2)
    driver.wait(0.4)
    assert driver.run(driver.session.link.act(Step(action="click", node=page.controls[0].id), page.tree.document))
    assert driver.evaluate("count") == 0


def test_a_command_or_a_yes_from_long_ago_does_nothing(visit, monkeypatch):
    driver = visit(COUNTER + "<button onclick='count--'>Delete account</button>")
    assert "too far behind" in driver.run(driver.session.respond("click add one", time.time() - 60)).decision.reply
    assert driver.say("click delete account").confirm
    monkeypatch.setattr(session, "LATEST_ANSWER_SECONDS", -60)
    assert not driver.say("yes").steps and driver.evaluate("count") == 0


def test_a_page_cannot_read_the_caption_or_speak_to_the_extension(visit):
    driver = visit(COUNTER)
    driver.say("where is the quetzal")
    driver.wait_until(lambda: any("quetzal" in text for text in drawn_texts(driver)))
    assert driver.evaluate("""[find("quetzal", false, false, true), (document.execCommand("selectAll"),
        `${getSelection()} ${document.documentElement.innerText} ${document.documentElement.getHTML()}`)
        .includes("quetzal"), typeof window.chrome?.runtime]""") == [False, False, "undefined"]
    key_file = in_extension(driver, "worker/main.js", "chrome.runtime.getURL('connection.json')")
    assert driver.evaluate(f"fetch('{key_file}').then(() => 'read', () => 'refused')") == "refused"


def test_late_sound_is_told_from_a_sleep_and_from_a_clock_that_was_set():
    def timings(*ticks):
        keeper = Timekeeper()
        return [keeper.note(sent, arrived) for sent, arrived in ticks]

    assert timings((0, 500), (1, 501), (61, 561), (62, 562)) == ["fresh", "fresh", "woken", "fresh"]
    assert timings((0, 500), (1, 520), (2, 520), (20, 520)) == ["fresh", "late", "late", "woken"]
    assert timings((0, 500), *((n, 900 + n) for n in range(1, 6)))[1:] == ["late", "late", "late", "fresh", "fresh"]


@pytest.fixture
def listening(engine, publish):
    with room() as sound, driving(Launch(find_browser(), publish(COUNTER), headless=True), engine) as driver:
        told(driver, "listening")
        driver.run(driver.session.announcer.hush())
        yield driver, sound


@needs("pulseaudio")
def test_the_offscreen_document_dies_while_asleep(listening):
    driver, _ = listening
    driver.say("go to sleep")
    driver.wait(0.3)
    driver.run(driver.browser.call("Target.closeTarget", targetId=target_of(driver, "offscreen/index.html")))
    driver.session = driver.run(asyncio.wait_for(driver.sessions.get(), 30))
    told(driver, "is back. Asleep")
    assert not driver.say("click add one").steps
    driver.say("wake up")
    counts_once(driver)


@in_real_time
@needs("pulseaudio")
def test_the_microphone_is_unplugged(listening):
    driver, sound = listening
    # The server runs meanwhile, or it would take the wait for the computer's sleep.
    command = driver.run(asyncio.to_thread(speak, "Click add one"))
    subprocess.run(["pactl", "unload-module", "module-null-sink"], check=True)
    driver.wait_until(lambda: driver.session.presenter.shown.state == "off")
    assert "microphone" in driver.session.presenter.shown.reply
    subprocess.run(["pactl", "load-module", "module-null-sink", "sink_name=room"], check=True)
    subprocess.run(["pactl", "load-module", "module-remap-source", "master=room.monitor"], check=True)
    told(driver, "Sayward is listening")
    driver.wait_until(lambda: driver.session.announcer.is_speaking)
    driver.wait_until(lambda: not driver.session.announcer.is_speaking)
    # Until then, a sound may be the greeting's echo.
    driver.wait_until(lambda: not driver.session.announcer.played.sounds(0, time.monotonic()))
    sound.say(command)
    driver.wait_until(lambda: driver.evaluate("count") == 1)


@contextmanager
def frozen(process):
    family = [process, *process.children(recursive=True)]
    for member in family:
        member.suspend()
    yield
    for member in family:
        member.resume()


@needs("pulseaudio")
def test_the_computer_sleeps_with_a_question_open(listening, monkeypatch):
    driver, _ = listening
    monkeypatch.setattr(timekeeping, "_SLEPT", 3)
    driver.evaluate("document.querySelector('button').textContent = 'Delete account'")
    driver.page()
    assert driver.say("click delete account").confirm
    driver.wait(1.2)
    with frozen(psutil.Process(driver.browser.process.pid)):
        time.sleep(4)
    told(driver, "listening again")
    assert not driver.say("yes").steps and driver.evaluate("count") == 0


@needs("pulseaudio")
def test_what_was_said_while_the_server_was_stalled_is_not_done_late(listening):
    driver, sound = listening
    driver.wait(2.2)
    # The server runs only while the driver waits.
    sound.say([*silence(1.2), *speak("Click add one"), *silence(4.5)]).wait()
    told(driver, "was not done")
    driver.wait(2)
    assert driver.evaluate("count") == 0


def test_the_server_restarts_and_a_stranger_on_its_port_gets_nothing(engine, publish, tmp_path):
    async def story():
        port = claim_port(0)
        number, pairing = port.getsockname()[1], Pairing(server=local_address(port), key=new_secret())
        flags = ["--use-fake-device-for-media-stream"]
        async with AsyncExitStack() as stack:
            browser = await stack.enter_async_context(open_browser(find_browser(), tmp_path / "profile", True, flags))

            async def in_page(script):
                return (await browser.call_tab("Runtime.evaluate", expression=script))["result"].get("value")

            async with serving(port, OnePerson(pairing, engine)) as sessions:
                await browser.load_extension(install_extension(tmp_path / "extension", pairing))
                await sessions.get()
                await browser.go_to(publish(COUNTER))

            received, has_left = [], asyncio.Event()

            async def stranger(socket):
                with suppress(websockets.ConnectionClosed):
                    received.append(await socket.recv())
                    await socket.send(json.dumps({"type": "challenge", "nonce": "1", "proof": "0" * 64}))
                    await socket.send(json.dumps({"type": "welcome", "ticket": ""}))
                    step = Step(action="open", value="about:blank").model_dump()
                    await socket.send(json.dumps({"type": "act", "request": 0, "step": step, "expires": 1e15}))
                    received.extend([frame async for frame in socket])
                has_left.set()

            async with websockets.serve(stranger, "127.0.0.1", number):
                await has_left.wait()
            assert [json.loads(frame)["type"] for frame in received] == ["hello"]
            assert await in_page("document.title") == "Counter"

            async with serving(claim_port(number), OnePerson(pairing, engine)) as sessions:
                back = await sessions.get()
                while "is back" not in back.presenter.shown.reply:
                    await asyncio.sleep(0.05)
                await back.link.look("now")
                await back.respond("click add one")
                assert await in_page("count") == 1

    asyncio.run(asyncio.wait_for(story(), 90))
