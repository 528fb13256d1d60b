"""Reaches the parts of a running Sayward that a page cannot."""

import asyncio
from contextlib import contextmanager

import numpy as np

from sayward.live.listener import Listener

CHUNK = 2048


@contextmanager
def listening(driver):
    """Gives a function that plays samples to the session as its microphone would, without waiting for them."""
    sounds = asyncio.Queue()

    async def listen():
        async with asyncio.TaskGroup() as tasks:
            listener = Listener(driver.session, tasks)
            while True:
                pcm = (np.clip(await sounds.get(), -1, 1) * 32767).astype("<i2")
                for start in range(0, len(pcm), CHUNK):
                    listener.hear(pcm[start : start + CHUNK].tobytes())
                    await asyncio.sleep(0)

    async def begin():
        return asyncio.create_task(listen())

    task = driver.run(begin())
    try:
        yield sounds.put_nowait
    finally:
        task.cancel()
        driver.run(asyncio.wait([task]))


def target_of(driver, path):
    targets = driver.run(driver.browser.call("Target.getTargets"))["targetInfos"]
    [target] = [target for target in targets if target["url"].partition("?")[0].endswith(path)]
    return target["targetId"]


def in_extension(driver, path, script):
    call = driver.browser.call
    session = driver.run(call("Target.attachToTarget", targetId=target_of(driver, path), flatten=True))["sessionId"]
    answer = driver.run(call("Runtime.evaluate", session, expression=script, returnByValue=True, awaitPromise=True))
    driver.run(call("Target.detachFromTarget", sessionId=session))
    assert "exceptionDetails" not in answer, answer
    return answer["result"].get("value")


def drawn_texts(driver):
    """All text in the tab, with the caption's, which is in a closed shadow root."""

    def texts(node):
        yield node["nodeValue"]
        for child in (*node.get("children", ()), *node.get("shadowRoots", ())):
            yield from texts(child)

    return list(texts(driver.devtools("DOM.getDocument", depth=-1, pierce=True)["root"]))
