"""One server for several people."""

import asyncio
import base64
import hashlib
import os
import shutil
import ssl
import subprocess
import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import httpx2
import numpy as np
import pytest
import soundfile
import websockets
from typer.testing import CliRunner

from benchmarks.household import sharing, standing_in
from benchmarks.voices import silence, speak
from sayward.browser.chromium import open_browser
from sayward.browser.find import find_browser
from sayward.cli import app
from sayward.commands import consulting, uploading
from sayward.errors import UserError
from sayward.filling.packs import pack_folder
from sayward.live import screen_reader
from sayward.live.exposure import checked_tls, public_address
from sayward.live.link import Link
from sayward.live.presenter import Presenter
from sayward.page.html import parse_html
from sayward.pairing import Pairing
from sayward.roll import Roll, Sharing
from sayward.speech.audio import RATE
from tests.support.model_server import ScriptedServer

ROOT = Path(__file__).parents[1]
PAGE = parse_html("<a href=/news>Latest news</a><button>Attach a file</button>", url="https://site.test/")


def people(home, *arguments):
    return CliRunner().invoke(app, ["people", *map(str, arguments), "--home", str(home)], catch_exceptions=False)


def added(home, name, *options):
    people(home, "add", name, "--output", home / f"for-{name}", *options)
    return Pairing.model_validate_json((home / f"for-{name}" / "connection.json").read_bytes())


def openssl(*arguments):
    return subprocess.run(["openssl", *map(str, arguments)], check=True, capture_output=True).stdout


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    certificate, key = (tmp_path_factory.mktemp("tls") / name for name in ("certificate.pem", "key.pem"))
    names = ["-subj", "/CN=Sayward", "-addext", "subjectAltName=IP:127.0.0.1"]
    openssl("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-out", certificate, "-keyout", key, *names)
    return checked_tls(certificate, key)


@pytest.fixture(scope="module")
def trust(tls):
    return ssl.create_default_context(cafile=tls.certificate)


@pytest.fixture(scope="module")
def served(tls, tmp_path_factory):
    """The home of a running `sayward share`."""
    home = tmp_path_factory.mktemp("shared")
    with sharing(home, "--certificate", tls.certificate, "--key", tls.key):
        yield home


@pytest.fixture
def home(tmp_path):
    Roll(tmp_path).sharing().replace(Sharing(address="https://sayward.test"))
    return tmp_path


async def until(holds):
    async with asyncio.timeout(60):
        while not holds():
            await asyncio.sleep(0.05)


async def settings_of(person, pairing, trust, **changes):
    async with httpx2.AsyncClient(verify=trust, trust_env=False, headers={"Sayward-Ticket": person.ticket}) as client:
        if changes:
            await client.put(f"{pairing.server}/api/settings", json=changes)
        return (await client.get(f"{pairing.server}/api/settings")).json()


@pytest.mark.parametrize(
    ("address", "host", "has_tls", "origin"),
    [
        (None, "127.0.0.1", False, "http://127.0.0.1:8473"),
        (None, "localhost", True, "https://127.0.0.1:8473"),
        ("https://Voice.School.test:443/", "0.0.0.0", True, "https://voice.school.test"),
        ("https://voice.test:9000", "192.0.2.7", False, "https://voice.test:9000"),
    ],
)
def test_the_address_is_written_as_a_browser_writes_it(tls, address, host, has_tls, origin):
    assert public_address(address, host, 8473, tls if has_tls else None) == origin


@pytest.mark.parametrize(
    ("address", "host", "has_tls", "reason"),
    [
        (None, "0.0.0.0", False, "Other computers could reach"),
        (None, "", False, "Other computers could reach"),
        (None, "0.0.0.0", True, "https --address"),
        ("http://127.0.0.1:8473", "0.0.0.0", False, "must begin with https"),
        ("http://voice.test", "127.0.0.1", False, "must begin with https"),
        ("http://localhost:8473", "127.0.0.1", True, "must begin with https"),
        ("voice.test", "0.0.0.0", True, "not a server's address"),
        ("https://voice.test/sayward", "0.0.0.0", True, "not a server's address"),
    ],
)
def test_nothing_crosses_a_network_without_tls(tls, address, host, has_tls, reason):
    with pytest.raises(UserError, match=reason):
        public_address(address, host, 8473, tls if has_tls else None)


def test_a_container_published_to_a_network_needs_tls(tmp_path):
    with pytest.raises(UserError, match="Other computers could reach"):
        arguments = ["share", "--home", str(tmp_path), "--port", "0"]
        CliRunner().invoke(app, arguments, env={"SAYWARD_PUBLISHED_ON": "0.0.0.0"}, catch_exceptions=False)


def test_a_bad_certificate_is_explained(tls, tmp_path):
    for key, reason in ((None, "both"), (tls.certificate, "not a matching"), (tmp_path / "none", "No such file")):
        with pytest.raises(UserError, match=reason):
            checked_tls(tls.certificate, key)


def test_a_zip_holds_the_paired_extension(home):
    people(home, "add", "first", "--output", home / "first.zip")
    streamed = people(home, "add", "first", "--again", "--output", "-").stdout_bytes
    for packed in map(zipfile.ZipFile, (home / "first.zip", BytesIO(streamed))):
        pairing = Pairing.model_validate_json(packed.read("connection.json"))
        assert pairing == Pairing(server="https://sayward.test", key=Roll(home).key_of("first"), person="first")
        assert "manifest.json" in packed.namelist()


def test_a_mistake_in_adding_changes_nothing(home, tmp_path_factory):
    first = added(home, "first")
    for arguments, reason in (
        (["first"], "is taken"),
        (["../second"], "cannot be a name"),
        (["second", "--output", home / "for-first"], "Cannot write"),
    ):
        with pytest.raises(UserError, match=reason):
            people(home, "add", *arguments)
    with pytest.raises(UserError, match="start “sayward share” first"):
        people(tmp_path_factory.mktemp("empty"), "add", "second")
    assert people(home, "list").stdout == "first\n"
    assert first.key in (home / "for-first" / "connection.json").read_text()


def test_removing_keeps_data_unless_asked(home):
    old, data = added(home, "first"), Roll(home).home_of("first") / "settings.json"
    data.write_text("{}")
    people(home, "remove", "first")
    assert people(home, "list").stdout == "first (removed, data kept)\n"
    people(home, "add", "first", "--again", "--output", "-")
    assert data.exists() and Roll(home).key_of("first") not in (None, old.key)
    people(home, "remove", "first", "--erase")
    assert not data.parent.exists()
    with pytest.raises(UserError, match="Nobody is called"):
        people(home, "remove", "first")


def test_two_people_stay_apart_and_one_can_be_removed(served, trust):
    one, two = added(served, "one"), added(served, "two")
    (packs := pack_folder(Roll(served).home_of("one"))).mkdir()
    (packs / "mine.json").write_text('{"version": 1, "site": "site.test", "fields": []}')
    words = speak("Click latest news")

    async def run():
        async with standing_in(two, PAGE, ssl=trust) as second:
            with pytest.raises(ExceptionGroup) as ending:
                async with standing_in(one, PAGE, ssl=trust) as first:
                    mine = await settings_of(first, one, trust, vocabulary=["Zanzibar"])
                    theirs = await settings_of(second, two, trust)
                    assert (mine["settings"]["vocabulary"], mine["packs"]) == (["Zanzibar"], ["mine.json"])
                    assert (theirs["settings"]["vocabulary"], theirs["packs"]) == ([], [])
                    first.say(words)
                    await until(lambda: first.replies)
                    assert (len(first.steps), second.steps, second.replies) == (1, [], [])
                    people(served, "remove", "one")
                    await asyncio.sleep(30)
            assert ending.group_contains(websockets.ConnectionClosed, match="not paired")
            for pairing in (one, two.model_copy(update={"key": one.key})):
                with pytest.raises(websockets.ConnectionClosed, match="not paired"):
                    async with standing_in(pairing, PAGE, ssl=trust):
                        pass
            second.say(words)
            await until(lambda: second.replies)

    asyncio.run(run())
    assert [path.parent.name for path in served.rglob("settings.json")] == ["one"]
    assert {"one", "two"} <= {path.parent.name for path in served.rglob("sites.sqlite")}


def test_the_servers_files_and_network_are_out_of_reach(served, trust):
    pairing, model = added(served, "curious"), ScriptedServer()

    async def run():
        async with standing_in(pairing, PAGE, ssl=trust) as person:
            await settings_of(person, pairing, trust, model_server={"address": model.address, "model": "any"})
            person.failure = "chooser"
            for words, refusal in (
                ("Click attach a file", uploading.NOT_WHEN_SHARED),
                ("Work out how to stop these emails", consulting.NOT_WHEN_SHARED),
            ):
                person.say(speak(words))
                await until(lambda refusal=refusal: refusal in " ".join(person.replies))
            assert [step.action for _, step in person.steps] == ["click"]

    asyncio.run(run())
    model.shutdown()
    assert not model.requests


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_screen_reader_on_a_shared_server_is_nobodys(engine, monkeypatch, is_shared):
    monkeypatch.setattr(screen_reader, "is_running", lambda: True)
    engine = replace(engine, is_shared=is_shared)
    presenter = Presenter(link := Link(None, engine), engine, asleep=False, returning=False)
    assert presenter.situation(link.latest).screen_reader != is_shared


def test_chromium_hears_and_acts_over_tls(served, tls, tmp_path):
    pairing = added(served, "browser")
    soundfile.write(tmp_path / "speech.wav", np.concatenate([silence(3), speak("Click sign in"), silence(2)]), RATE)
    public_key = openssl("pkey", "-in", tls.key, "-pubout", "-outform", "DER")
    flags = [
        # Trusts this one certificate, as installing it would.
        f"--ignore-certificate-errors-spki-list={base64.b64encode(hashlib.sha256(public_key).digest()).decode()}",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={tmp_path}/speech.wav",
    ]

    async def run():
        async with open_browser(find_browser(), tmp_path / "profile", True, flags) as browser, asyncio.timeout(90):
            await browser.load_extension(served / "for-browser")
            for page, script in (
                ("", "greeting.textContent.includes('Welcome')"),
                ("settings.html", "packs.innerText"),
            ):
                await browser.go_to(f"{pairing.server}/{page}")
                question = f"isSecureContext && Boolean({script})"
                while not (await browser.call_tab("Runtime.evaluate", expression=question))["result"].get("value"):
                    await asyncio.sleep(0.2)

    assert pairing.server.startswith("https://")
    asyncio.run(run())


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="needs docker-compose")
@pytest.mark.parametrize(("chosen", "published"), [("", "127.0.0.1"), ("192.0.2.7", "192.0.2.7")])
def test_compose_tells_the_server_where_it_is_published(chosen, published):
    environment = os.environ | {"SAYWARD_PUBLISHED_ON": chosen}
    config = subprocess.check_output(["docker-compose", "config"], cwd=ROOT, env=environment, text=True)
    assert f"SAYWARD_PUBLISHED_ON: {published}\n" in config
    assert f"- {published}:8473:8473" in config or f"host_ip: {published}" in config
