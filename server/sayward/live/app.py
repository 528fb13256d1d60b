"""The web application: one websocket for the extension, and Sayward's own pages."""

import asyncio
import logging
import mimetypes
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.staticfiles import StaticFiles

from sayward.browser.extension import EXTENSION_ORIGIN
from sayward.limits import MOST_CONNECTIONS_A_PERSON
from sayward.live.link import Link
from sayward.live.listener import Listener
from sayward.live.people import People
from sayward.live.session import Session
from sayward.live.settings_api import settings_api
from sayward.live.wire import NOT_PAIRED, ProtocolError, Wire
from sayward.pairing import Pairing, new_secret
from sayward.protocol import Dialog, Hello, Microphone, Proof, Recovered, Restricted, Snapshot, Talk, Tick, Welcome
from sayward.resources import PACKAGE

_POLICY_VIOLATION = 1008
_PAIRING_CHECK_SECONDS = 1

log = logging.getLogger(__name__)


def create_app(people: People, on_session: Callable[[Session], None]) -> FastAPI:
    app = FastAPI(openapi_url=None)
    # By the ticket that lets each one's settings page in.
    sessions: dict[str, Session] = {}
    hosts = ["127.0.0.1", "localhost", urlsplit(people.address).hostname or "localhost"]
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)

    @app.websocket("/socket")
    async def connect(socket: WebSocket) -> None:
        if socket.headers.get("origin") != EXTENSION_ORIGIN:
            await socket.close(_POLICY_VIOLATION)
            return
        await socket.accept()
        wire, ticket = Wire(socket), new_secret()
        try:
            pairing, proof = await wire.admit(people)
            engine = people.engine_of(pairing.person)
            if sum(other.engine is engine for other in sessions.values()) >= MOST_CONNECTIONS_A_PERSON:
                raise ProtocolError(f"{MOST_CONNECTIONS_A_PERSON} browsers are connected already: close one.")
            session = sessions[ticket] = Session(Link(wire.send, engine), engine, proof.asleep, proof.returning)
            await wire.send(Welcome(ticket=ticket))
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_while_paired(pairing, people))
                on_session(session)
                await _converse(wire, session, tasks)
        except* ProtocolError as errors:
            log.warning("%s", errors.exceptions[0])
            with suppress(RuntimeError, WebSocketDisconnect):
                await socket.close(_POLICY_VIOLATION, str(errors.exceptions[0]))
        except* WebSocketDisconnect:
            log.debug("The extension disconnected.")
        finally:
            if ended := sessions.pop(ticket, None):
                ended.close()

    @app.middleware("http")
    async def forbid_framing(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        """Another site could otherwise show the settings in disguise, and have them clicked."""
        response = await answer(request)
        response.headers["X-Frame-Options"] = "DENY"
        return response

    @app.get("/health")
    async def health() -> str:
        return "sayward"

    app.include_router(settings_api(sessions))
    # The Windows registry may call scripts plain text, and a browser then refuses them as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=PACKAGE / "pages", html=True))
    return app


async def _while_paired(pairing: Pairing, people: People) -> None:
    while people.pairing_of(pairing.person) == pairing:
        await asyncio.sleep(_PAIRING_CHECK_SECONDS)
    raise ProtocolError(NOT_PAIRED)


async def _converse(wire: Wire, session: Session, tasks: asyncio.TaskGroup) -> None:
    presenter = session.presenter
    tasks.create_task(session.link.keep_prepared(presenter.keep_highlight))
    tasks.create_task(presenter.greet_once_loaded())
    tasks.create_task(presenter.clear_old_replies())
    tasks.create_task(presenter.tell_of_late_changes())
    listener = Listener(session, tasks)
    while True:
        match await wire.receive():
            case bytes(pcm):
                listener.hear(pcm)
            case Tick(at=at):
                listener.keep_time(at)
            case Microphone(state=state, devices=devices):
                listener.start_afresh()
                await presenter.set_microphone(state, devices)
            case Talk():
                await presenter.toggle()
            case Recovered(what=what):
                await session.recover(what)
            case Hello() | Proof():
                raise ProtocolError("The extension said hello twice: reload it.")
            case message:
                session.link.receive(message)
                if isinstance(message, Snapshot | Restricted | Dialog):
                    await presenter.show()
