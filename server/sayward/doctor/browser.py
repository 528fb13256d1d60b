"""The checks in a browser. It has no window, and a profile and port of its own, so another Sayward may be running."""

import asyncio
import base64
import io
import json
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from typing import Any

import soundfile

from sayward.browser.chromium import Browser, has_screen
from sayward.browser.extension import MANIFEST
from sayward.browser.find import find_browser
from sayward.browser.window import Launch, open_window
from sayward.doctor.computer import PHRASE
from sayward.doctor.finding import Finding
from sayward.engine import Engine
from sayward.errors import UserError
from sayward.live.launch import Launched, launched
from sayward.live.port import claim_port
from sayward.live.presenter import MICROPHONE_PROBLEMS
from sayward.settings import Settings
from sayward.speech.audio import RATE
from sayward.speech.cues import cue_sound

_LINKS = ("Browser", "Extension", "Page", "Microphone", "Sound output")
_PATIENCE_SECONDS = 60
# A working microphone hisses louder than this even in a quiet room.
_SILENCE = 2 / 2**15


async def check_browser(named: str | None, engine: Engine, settings: Settings) -> AsyncIterator[Finding]:
    links = list(_LINKS)
    async with AsyncExitStack() as stack:
        try:
            launch = Launch(find_browser(named), headless=True, microphone=False)
            yield await asyncio.wait_for(_check_version(launch), _PATIENCE_SECONDS)
            if not has_screen():
                yield Finding("Screen", "note", "There is none here, so “sayward” cannot open its window.")
            links.pop(0)
            started = await stack.enter_async_context(launched(launch, claim_port(0), engine))
            yield Finding(links.pop(0), "ok", "It loads, and pairs with the server.")
            for check in (_check_page, _check_microphone, _check_loudspeakers):
                yield await asyncio.wait_for(check(started, settings), _PATIENCE_SECONDS)
                links.pop(0)
        except (UserError, TimeoutError) as error:
            cause = str(error) or "The browser did not answer: update it, or name another with --browser."
            yield Finding(links[0], "failed", cause)
            for link in links[1:]:
                yield Finding(link, "not tried", f"Mend “{links[0]}” first.")


async def _check_version(launch: Launch) -> Finding:
    async with open_window(launch) as window:
        try:
            version = await window.browser.version()
        except UserError as error:
            cure = "check that it opens by itself, or name Chrome, Chromium or Edge with --browser"
            raise UserError(f"{launch.program} did not start as a browser: {cure}.") from error
    oldest = int(MANIFEST["minimum_chrome_version"])
    if (number := re.search(r"\d+", version)) and int(number[0]) < oldest:
        raise UserError(f"{launch.program} is {version}: update it to version {oldest} or later.")
    return Finding("Browser", "ok", f"{launch.program} is {version}.")


async def _check_page(started: Launched, _: Settings) -> Finding:
    """The page itself is asked, and Sayward's word is not taken for it."""
    await started.browser.call_tab("Runtime.evaluate", expression="var clicked; onclick = (e) => clicked = e.target.id")
    outcome = await started.session.respond(PHRASE)
    clicked = await started.browser.call_tab("Runtime.evaluate", expression="clicked")
    if clicked["result"].get("value") == "sign-in":
        return Finding("Page", "ok", "The practice page was read, and a button on it was clicked.")
    cure = "see whether chrome://policy limits extensions or developer tools"
    return Finding("Page", "failed", f"The practice page was not clicked (“{outcome.decision.reply}”): {cure}.")


async def _check_microphone(started: Launched, settings: Settings) -> Finding:
    found = await _in_extension(started.browser, "checkMicrophone", settings.microphone)
    if found["state"] == "denied":
        cure = "allow the browser to use it in the system's privacy settings"
        return Finding("Microphone", "failed", f"It is blocked: {cure}.")
    if problem := MICROPHONE_PROBLEMS.get(found["state"]):
        return Finding("Microphone", "failed", problem)
    if found["peak"] < _SILENCE:
        cure = "unmute it, or choose another in the system's sound settings"
        return Finding("Microphone", "failed", f"It gives only silence: {cure}.")
    if settings.microphone and settings.microphone not in found["devices"]:
        return Finding("Microphone", "note", f"“{settings.microphone}” is not plugged in. The default one hears sound.")
    return Finding("Microphone", "ok", "It hears sound.")


async def _check_loudspeakers(started: Launched, _: Settings) -> Finding:
    """Notes and no words, which another Sayward might take for a command."""
    soundfile.write(wav := io.BytesIO(), cue_sound("listening"), RATE, format="WAV")
    if await _in_extension(started.browser, "checkLoudspeakers", base64.b64encode(wav.getvalue()).decode()):
        return Finding("Sound output", "ok", "Three rising notes were played. If you heard none, check the volume.")
    return Finding("Sound output", "failed", "None was found: plug in loudspeakers or headphones to hear replies.")


async def _in_extension(browser: Browser, function: str, argument: str) -> Any:
    """Calls a function of offscreen/checkup.js."""
    session = await browser.attach((await browser.extension_targets()).get("/offscreen/index.html", ""))
    script = f"import('./checkup.js').then((checks) => checks.{function}({json.dumps(argument)}))"
    answer = await browser.call("Runtime.evaluate", session, expression=script, returnByValue=True, awaitPromise=True)
    if "exceptionDetails" in answer:
        raise UserError(f"The extension failed ({answer['result'].get('className')}): install Sayward again.")
    return answer["result"]["value"]
