"""The web application: one websocket for the extension, and Sayward's own pages."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from sayward.browser.extension import EXTENSION_ORIGIN
from sayward.engine import Engine
from sayward.live.link import Link
from sayward.live.listener import Listener
from sayward.live.session import Session
from sayward.live.settings_api import settings_api
from sayward.protocol import (
    INCOMING,
    VERSION,
    Dialog,
    Hello,
    Incoming,
    Microphone,
    Outgoing,
    Restricted,
    Snapshot,
    Talk,
)
from sayward.resources import PACKAGE

_POLICY_VIOLATION = 1008

log = logging.getLogger(__name__)


class ProtocolError(Exception):
    """Its text goes to the extension as the reason for closing, so it must be under 124 bytes."""


def create_app(engine: Engine, on_session: Callable[[Session], None]) -> FastAPI:
    app = FastAPI(openapi_url=None)
    sessions: list[Session] = []
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])

    @app.websocket("/socket")
    async def connect(socket: WebSocket) -> None:
        if socket.headers.get("origin") != EXTENSION_ORIGIN:
            await socket.close(_POLICY_VIOLATION)
            return
        await socket.accept()

        async def send(message: Outgoing) -> None:
            await socket.send_text(message.model_dump_json())

        sessions.append(session := Session(Link(send, engine), engine))
        try:
            await _converse(socket, session, on_session)
        except* ProtocolError as errors:
            log.warning("%s", errors.exceptions[0])
            await socket.close(_POLICY_VIOLATION, str(errors.exceptions[0]))
        except* WebSocketDisconnect:
            log.debug("The extension disconnected.")
        finally:
            session.announcer.close()
            sessions.remove(session)

    @app.middleware("http")
    async def forbid_framing(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        """Another site could otherwise show the settings in disguise, and have them clicked."""
        response = await answer(request)
        response.headers["X-Frame-Options"] = "DENY"
        return response

    app.include_router(settings_api(engine, sessions))
    app.mount("/", StaticFiles(directory=PACKAGE / "pages", html=True))
    return app


async def _converse(socket: WebSocket, session: Session, on_session: Callable[[Session], None]) -> None:
    async with asyncio.TaskGroup() as tasks:
        if await _receive(socket) != Hello(version=VERSION):
            raise ProtocolError("The extension and the server are different versions: reload the extension.")
        tasks.create_task(session.link.keep_prepared(session.keep_highlight))
        tasks.create_task(session.clear_old_replies())
        tasks.create_task(session.tell_of_late_changes())
        listener = Listener(session, tasks)
        on_session(session)
        while True:
            match await _receive(socket):
                case bytes(pcm):
                    listener.hear(pcm)
                case Microphone(state=state, devices=devices):
                    await session.set_microphone(state, devices)
                case Talk():
                    await session.toggle()
                case Hello():
                    raise ProtocolError("The extension said hello twice: reload it.")
                case message:
                    session.link.receive(message)
                    if isinstance(message, Snapshot | Restricted | Dialog):
                        await session.redraw()


async def _receive(socket: WebSocket) -> bytes | Incoming:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    if (pcm := frame.get("bytes")) is not None:
        if len(pcm) % 2:
            raise ProtocolError("Sound must come as whole 16-bit samples: reload the extension.")
        return bytes(pcm)
    try:
        return INCOMING.validate_json(frame["text"])
    except ValidationError as error:
        raise ProtocolError("The extension sent a message that is not in the protocol: reload it.") from error
