"""`sayward` itself, with its real server under a real browser, and starting it at log-in."""

import asyncio
import json
import logging
import os
import plistlib
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

import psutil
import pytest
from typer.testing import CliRunner

from benchmarks.voices import speak
from sayward import autostart
from sayward.browser import window
from sayward.browser.find import find_browser
from sayward.cli import app
from sayward.errors import UserError
from sayward.launcher import supervisor
from sayward.launcher.supervisor import Orders, supervised
from sayward.live.people import OnePerson
from sayward.live.port import claim_port, is_healthy, local_address
from sayward.live.presenter import BACK
from sayward.live.server import serving
from sayward.options import Models
from sayward.pairing import Pairing, new_secret
from tests.support.desktop import needs, room, running, wait_for

COUNTER = b"""<button onclick="fetch(++count, { method: 'POST' })">Add one</button><script>var count = 0</script>"""


@contextmanager
def counter():
    """A page's address, and its count as of each click."""
    clicks = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + COUNTER)

        def do_POST(self):
            clicks.append(int(self.path[1:]))
            self.do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", clicks
        server.shutdown()


def descendants(pid, argument):
    found = []
    for process in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [process] * (argument in " ".join(process.cmdline()))
    return found


def server_of(pid=None):
    [server] = descendants(pid, "sayward.launcher.child")
    return server


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def sayward(folder, *arguments):
    log = folder / "log"
    command = [sys.executable, "-m", "sayward", *arguments, "--home", folder / "home", "--port", "0"]
    with log.open("w") as file, running(*command, stderr=file) as process:
        yield process, lambda: log.read_text(encoding="utf-8")


@needs("pulseaudio")
def test_a_killed_server_and_a_crashed_extension_come_back_and_nothing_outlives_the_launcher(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\nexec "{find_browser()}" --headless=new --disable-background-networking "$@"\n')
    browser.chmod(0o700)
    (tmp_path / "home").mkdir()
    # Its own voice would be in the room too.
    (tmp_path / "home" / "settings.json").write_text('{"output": "caption", "sounds": false}')
    with (
        counter() as (url, clicks),
        room() as sound,
        patch.dict(os.environ, DISPLAY=":none"),
        sayward(tmp_path, "--browser", browser, "--open", url) as (launcher, log),
    ):

        def obeys():
            """Says it until it is heard, and finds that the page has lasted and no click was doubled."""
            before = len(clicks)
            for _ in range(15):
                sound.say(speak("Click add one")).wait()
                with suppress(AssertionError):
                    wait_for(lambda: len(clicks) > before, 3)
                    return clicks == list(range(1, before + 2))
            return False

        wait_for(lambda: "ready" in log(), 90)
        assert obeys()
        assert not any("onnxruntime" in part.path for part in psutil.Process(launcher.pid).memory_maps())

        server_of(launcher.pid).kill()
        wait_for(lambda: "starting it again" in log())
        assert obeys()

        for process in descendants(launcher.pid, "--extension-process"):
            process.kill()
        wait_for(lambda: "loading it again" in log())
        assert obeys()

        family = psutil.Process(launcher.pid).children()
        launcher.kill()
        wait_for(lambda: all(map(has_ended, family)))


def test_the_window_says_that_it_is_starting_and_later_that_the_extension_is_back(engine, monkeypatch):
    monkeypatch.setattr(window, "_LOOK_SECONDS", 0.2)
    port = claim_port(0)
    pairing = Pairing(server=local_address(port), key=new_secret())
    launch = window.Launch(find_browser(), headless=True, browser_flags=["--use-fake-device-for-media-stream"])

    async def story():
        async with serving(port, OnePerson(pairing, engine)) as sessions, window.open_window(launch) as opened:
            await opened.show_starting()
            text = await opened.browser.call_tab("Runtime.evaluate", expression="document.body.innerText")
            assert "Sayward is starting" in text["result"]["value"]
            await opened.pair(pairing, sessions.get())
            await opened.open_first_page(pairing)
            keeping = asyncio.create_task(opened.keep_extension(pairing))
            for process in descendants(opened.browser.process.pid, "--extension-process"):
                process.kill()
            session = await sessions.get()
            while BACK not in session.presenter.shown.reply:
                await asyncio.sleep(0.05)
            keeping.cancel()

            await session.link.look("settled")
            assert (await session.respond("close the browser")).decision.tone == "question"
            closing = asyncio.create_task(session.respond("yes"))
            await opened.browser.abandoned()
            await asyncio.gather(closing, return_exceptions=True)

    asyncio.run(asyncio.wait_for(story(), 90))


def test_a_stuck_server_is_replaced_and_one_that_cannot_start_is_given_up(tmp_path, monkeypatch, caplog):
    for name, value in {"_CHECK_SECONDS": 0.1, "_ANSWER_SECONDS": 0.3, "_DELAYS": (0.5, 0)}.items():
        monkeypatch.setattr(supervisor, name, value)

    async def story():
        async with supervised(Orders(Models(), tmp_path, 0, new_secret())) as server:
            port = int((await server.address()).rpartition(":")[2])
            while not await is_healthy(port):
                pass
            keeping, stuck = asyncio.create_task(server.keep_running()), server_of()
            stuck.suspend()
            while "stopped answering" not in caplog.text:
                await asyncio.sleep(0.01)
            assert has_ended(stuck)
            with claim_port(port), pytest.raises(UserError, match=f"after 2 tries.*Port {port} is taken"):
                await keeping

    with caplog.at_level(logging.WARNING):
        asyncio.run(asyncio.wait_for(story(), 90))


def test_a_browser_that_leaves_at_once_ends_the_launcher_too(tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":none")
    with sayward(tmp_path, "--browser", sys.executable) as (launcher, log):
        assert launcher.wait(60) == 1 and "close any other Sayward" in log()


def test_a_server_without_its_voice_still_serves_and_ends_when_told(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYWARD_VOICE", str(tmp_path))
    with sayward(tmp_path, "serve") as (launcher, log):
        wait_for(lambda: "Listening on" in log() and "replies are only shown" in log(), 60)
        server = server_of(launcher.pid)
        launcher.terminate()
        wait_for(lambda: has_ended(server))
    assert "Traceback" not in log()


AWKWARD = 'My "own" $HOME 100% `a` b\\c'


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gio"), reason="needs a launcher of desktop entries")
def test_a_linux_desktop_runs_the_entry_with_its_arguments_whole(tmp_path, monkeypatch):
    python, entry = tmp_path / "my python", tmp_path / "autostart" / "sayward.desktop"
    python.write_text(f"#!{sys.executable}\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\n")
    python.chmod(0o700)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(app, ["autostart", "on", "--serve", "--home", AWKWARD, "--model", "."])
    given = json.loads(subprocess.run(["gio", "launch", entry], capture_output=True, check=True).stdout)
    assert given == ["-P", "-m", "sayward", "serve", f"--home={tmp_path / AWKWARD}", f"--model={tmp_path}"]
    for _ in range(2):
        assert CliRunner().invoke(app, ["autostart", "off"]).exit_code == 0 and not entry.exists()


def test_the_entries_for_macos_and_windows():
    command = ["/Users/A & B/python", "-m", "sayward", f"--home={AWKWARD}"]
    agent = plistlib.loads(autostart.launch_agent(command))
    assert agent["ProgramArguments"] == command and agent["RunAtLoad"]
    command = [r"C:\Program Files\python\python.exe", "-m", "sayward", "--home=D:\\My data\\"]
    assert autostart.run_value(command) == r'"C:\Program Files\python\pythonw.exe" -m sayward "--home=D:\My data\\"'
    with pytest.raises(UserError, match="260"):
        autostart.run_value([*command, "x" * 260])
