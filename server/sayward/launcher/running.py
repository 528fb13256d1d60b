"""`sayward` and `sayward serve`."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

from sayward.browser.extension import install_extension
from sayward.browser.window import Launch, Window, open_window
from sayward.errors import UserError
from sayward.launcher.supervisor import Orders, Supervisor, supervised
from sayward.live.port import claim_port
from sayward.options import Models
from sayward.pairing import Pairing, new_secret, stored_key
from sayward.stopping import stopping_cleanly

log = logging.getLogger(__name__)


async def with_browser(launch: Launch, models: Models, home: Path, port: int) -> None:
    """Until the browser is closed."""
    # Fails before a window opens, perhaps in another Sayward's browser.
    claim_port(port).close()
    key = new_secret()
    with stopping_cleanly():
        async with supervised(Orders(models, home, port, key)) as server, open_window(launch) as window:
            await window.show_starting()
            await _until_one_ends(
                _keep_server(server, window), _attend(server, window, key), window.browser.abandoned()
            )


async def _attend(server: Supervisor, window: Window, key: str) -> None:
    pairing = Pairing(server=await server.address(), key=key)
    await window.pair(pairing, server.connections.get())
    await window.open_first_page(pairing)
    await window.browser.forget_history()
    log.info("Sayward is ready. Say “what can I say”, or “close the browser” to stop.")
    await window.keep_extension(pairing)


async def _keep_server(server: Supervisor, window: Window) -> None:
    # A first start that fails is not tried again.
    await server.address()
    try:
        await server.keep_running()
    except UserError as error:
        # The browser would close with the launcher, and its tabs may hold unsent text.
        log.error("%s", error)
        await window.show(f"{error}\n\nClose this browser and start Sayward again.")
        with suppress(asyncio.CancelledError):
            await window.browser.abandoned()
        raise UserError("Start Sayward again, or run “sayward doctor”.") from error


async def alone(models: Models, home: Path, port: int) -> None:
    key = stored_key(home)
    with stopping_cleanly():
        async with supervised(Orders(models, home, port, key)) as server:
            pairing = Pairing(server=await server.address(), key=key)
            folder = install_extension(home / "extension", pairing)
            log.info("Listening on %s/. The extension to load is in %s", pairing.server, folder)
            await _until_one_ends(server.keep_running(), _log_connections(server))


async def _log_connections(server: Supervisor) -> None:
    while True:
        await server.connections.get()
        log.info("The extension has connected.")


async def _until_one_ends(*jobs: Coroutine[Any, Any, object]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        endings = await asyncio.gather(*tasks, return_exceptions=True)
    for ending in endings:
        if isinstance(ending, Exception):
            raise ending
