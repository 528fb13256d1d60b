import asyncio
import json
import re
import typing
from pathlib import Path

import pytest
import websockets

from sayward import protocol
from sayward.browser.extension import EXTENSION_ORIGIN
from sayward.live.server import claim_port, serving

HELLO = json.dumps({"type": "hello", "version": protocol.VERSION})


def converse(engine, origin, *frames):
    async def talk():
        port = claim_port(0)
        host, number = port.getsockname()
        assert host == "127.0.0.1"
        async with (
            serving(port, engine),
            websockets.connect(f"ws://{host}:{number}/socket", origin=origin) as socket,
        ):
            for frame in frames:
                await socket.send(frame)
            while (message := json.loads(await socket.recv()))["type"] != "show":
                pass
            return message

    return asyncio.run(talk())


def test_the_extension_is_admitted(engine):
    reply = converse(engine, EXTENSION_ORIGIN, HELLO, '{"type": "microphone", "state": "on"}')
    assert reply["state"] == "listening"


@pytest.mark.parametrize("origin", [None, "https://example.org", "chrome-extension://" + "a" * 32, "null"])
def test_other_origins_are_refused(engine, origin):
    with pytest.raises(websockets.InvalidStatus, match="403"):
        converse(engine, origin, HELLO)


@pytest.mark.parametrize(
    ("frames", "reason"),
    [
        (['{"type": "hello", "version": 0}'], "different versions"),
        ([HELLO, "{"], "not in the protocol"),
        ([HELLO, b"odd"], "16-bit"),
    ],
)
def test_bad_messages_close_with_a_reason(engine, frames, reason):
    with pytest.raises(websockets.ConnectionClosed, match=reason):
        converse(engine, EXTENSION_ORIGIN, *frames)


def test_the_extension_and_the_docs_follow_the_protocol():
    root = Path(__file__).parents[1]
    script = (root / "extension" / "protocol.js").read_text(encoding="utf-8")
    assert f"VERSION = {protocol.VERSION};" in script
    assert {*protocol.Step(action="back").model_dump(), *protocol.Show.model_fields} <= set(
        re.findall(r"\} \[?(\w+)", script)
    )
    manual = (root / "docs" / "protocol.md").read_text(encoding="utf-8")
    for message in typing.get_args(protocol.Incoming | protocol.Outgoing):
        assert f"`{message.model_fields['type'].default}`" in manual
