"""The server's process. Its orders come on standard input, and its news goes to the launcher as lines of JSON."""

import asyncio
import json
import logging
import os
import pickle
import signal
import sys
import threading
import time

from sayward.errors import UserError
from sayward.launcher.supervisor import Orders
from sayward.logs import start_logging

_PULSE_SECONDS = 0.25

log = logging.getLogger("sayward")


def _tell(**news: object) -> None:
    try:
        os.write(sys.stdout.fileno(), f"\n{json.dumps(news)}\n".encode())
    except OSError:
        # The launcher has gone. Whatever is stored was written whole, so there is nothing to finish.
        os._exit(1)


def _pulse() -> None:
    """Finds out that the launcher has gone. Waiting on standard input would hold up imports on Windows."""
    while True:
        _tell()
        time.sleep(_PULSE_SECONDS)


def _fetch_voice() -> None:
    from sayward.speech.voice import voice_folder

    try:
        voice_folder()
    except UserError as error:
        log.warning("%s Until then, replies are only shown.", error)


async def _serve(orders: Orders) -> None:
    # Imported once the pulse has begun.
    from fastapi import WebSocketDisconnect

    from sayward.live.people import OnePerson
    from sayward.live.port import claim_port, local_address
    from sayward.live.server import serving
    from sayward.pairing import Pairing

    port, engine = claim_port(orders.port), orders.models.engine(orders.home).loaded()
    # Sayward works without the voice, so a slow or failed download holds nothing up.
    threading.Thread(target=_fetch_voice, daemon=True).start()
    pairing = Pairing(server=local_address(port), key=orders.key)
    async with serving(port, OnePerson(pairing, engine)) as sessions:
        _tell(address=pairing.server)
        while session := await sessions.get():
            try:
                # This has the extension listening for dialogs before the first page can open one.
                await session.link.look("now")
            except WebSocketDisconnect:
                continue
            _tell(connected=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    orders = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_pulse, daemon=True).start()
    start_logging()
    try:
        asyncio.run(_serve(orders))
    except UserError as error:
        _tell(failure=str(error))
        sys.exit(1)


if __name__ == "__main__":
    main()
