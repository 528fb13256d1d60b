"""A server in this process and a browser, started and stopped together."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from sayward.browser.chromium import Browser
from sayward.browser.window import Launch as Launch
from sayward.browser.window import open_window
from sayward.engine import Engine
from sayward.live.people import OnePerson
from sayward.live.port import local_address
from sayward.live.server import serving
from sayward.live.session import Session
from sayward.pairing import Pairing, new_secret
from sayward.stopping import stopping_cleanly


class Launched(NamedTuple):
    session: Session
    browser: Browser
    # Those that follow, should the extension have to connect again.
    later_sessions: asyncio.Queue[Session]


@asynccontextmanager
async def launched(launch: Launch, port: socket.socket, engine: Engine) -> AsyncIterator[Launched]:
    pairing = Pairing(server=local_address(port), key=new_secret())
    with stopping_cleanly():
        async with serving(port, OnePerson(pairing, engine)) as sessions, open_window(launch) as window:
            session = await window.pair(pairing, sessions.get())
            # This has the extension listening for dialogs before the first page can open one.
            await session.link.look("now")
            await window.open_first_page(pairing)
            await session.link.look("settled")
            await window.browser.forget_history()
            yield Launched(session, window.browser, sessions)
