"""Who may use the socket, and what may be sent on it."""

import asyncio
import re
import typing
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
import websockets

from benchmarks.client import greeted, next_of, paired
from sayward import protocol
from sayward.browser.extension import EXTENSION_ORIGIN
from sayward.limits import MOST_CONNECTIONS_A_PERSON
from sayward.live.people import OnePerson
from sayward.live.port import claim_port, local_address
from sayward.live.server import serving
from sayward.pairing import Pairing, new_secret

MICROPHONE = '{"type": "microphone", "state": "on"}'


def with_server(engine, talk):
    async def run():
        port = claim_port(0)
        assert port.getsockname()[0] == "127.0.0.1"
        pairing = Pairing(server=local_address(port), key=new_secret())
        async with serving(port, OnePerson(pairing, engine)):
            return await asyncio.wait_for(talk(pairing), 30)

    return asyncio.run(run())


def converse(engine, *frames, origin=EXTENSION_ORIGIN, until="show", **changes):
    async def talk(pairing):
        async with paired(pairing.server, pairing.model_copy(update=changes), origin) as (socket, _):
            for frame in frames:
                await socket.send(frame)
            return await next_of(until, socket)

    return with_server(engine, talk)


def test_the_paired_extension_is_admitted(engine):
    assert converse(engine, MICROPHONE)["state"] == "listening"


@pytest.mark.parametrize("origin", [None, "https://example.org", "chrome-extension://" + "a" * 32, "null"])
def test_other_origins_are_refused(engine, origin):
    with pytest.raises(websockets.InvalidStatus, match="403"):
        converse(engine, origin=origin)


@pytest.mark.parametrize("changes", [{"key": "0" * 64}, {"person": "another"}, {"server": "http://127.0.0.1:1"}])
def test_a_proof_for_another_key_person_or_address_is_refused(engine, changes):
    with pytest.raises(websockets.ConnectionClosed, match="not paired"):
        converse(engine, MICROPHONE, **changes)


@pytest.mark.parametrize(("version", "reason"), [(protocol.VERSION, "not paired"), (1, "different versions")])
def test_nothing_is_accepted_before_the_proof(engine, version, reason):
    async def talk(pairing):
        async with greeted(pairing.server, version=version) as socket:
            await socket.send(MICROPHONE)
            await next_of("show", socket)

    with pytest.raises(websockets.ConnectionClosed, match=reason):
        with_server(engine, talk)


@pytest.mark.parametrize(
    ("frames", "reason"),
    [(["{"], "not in the protocol"), ([b"odd"], "16-bit"), ([bytes(30_000_000)], "sound faster than the limit")],
    ids=["text", "sound", "flood"],
)
def test_bad_messages_close_with_a_reason(engine, frames, reason):
    with pytest.raises(websockets.ConnectionClosed, match=reason):
        converse(engine, *frames, until="nothing")


def test_one_person_cannot_take_every_connection(engine):
    admitted = []

    async def talk(pairing):
        async with paired(pairing.server, pairing) as (_, ticket):
            admitted.append(ticket)
            await talk(pairing)

    with pytest.raises(websockets.ConnectionClosed, match="connected already"):
        with_server(engine, talk)
    assert len(admitted) == MOST_CONNECTIONS_A_PERSON


def test_settings_need_the_ticket_of_a_live_connection_and_our_own_host(engine):
    def status(url, headers):
        try:
            return urlopen(Request(f"{url}/api/settings", headers=headers)).status
        except HTTPError as error:
            return error.code

    async def talk(pairing):
        async def ask(headers):
            return await asyncio.to_thread(status, pairing.server, headers)

        async with paired(pairing.server, pairing) as (_, ticket):
            held = {"Sayward-Ticket": ticket}
            answers = [await ask(sent) for sent in (held, {"Sec-Fetch-Site": "same-origin"}, held | {"Host": "a.test"})]
        await asyncio.sleep(0.2)
        return [*answers, await ask(held)]

    assert with_server(engine, talk) == [200, 403, 400, 403]


def test_the_extension_and_the_docs_follow_the_protocol():
    root = Path(__file__).parents[1]
    script = (root / "extension" / "protocol.js").read_text(encoding="utf-8")
    assert f"VERSION = {protocol.VERSION};" in script
    assert {*protocol.Step(action="back").model_dump(), *protocol.Show.model_fields} <= set(
        re.findall(r"\} \[?(\w+)", script)
    )
    manual = (root / "docs" / "architecture.md").read_text(encoding="utf-8")
    for message in typing.get_args(protocol.Incoming | protocol.Outgoing):
        assert f"`{message.model_fields['type'].default}`" in manual
