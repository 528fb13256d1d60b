"""Latency with several people on one server: python -m benchmarks.crowd [--people 1 --people 5] [--commands 12]

Everyone is paired, has a page of their own, streams sound in real time, and says a command every few seconds
in a synthetic voice. Their browsers are stand-ins, so the time is from the end of speech to the step's arrival.
"""

import asyncio
import random
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated

import numpy as np
import psutil
import typer

from benchmarks.household import StandIn, sharing, standing_in
from benchmarks.table import print_header, print_row
from benchmarks.voices import VOICES, speak
from sayward.page.html import parse_html
from sayward.page.tree import Tree
from sayward.pairing import Pairing
from sayward.protocol import Microphone
from sayward.roll import Roll
from sayward.speech.audio import Floats

NAMES = [
    f"{kind} {thing}"
    for kind in ("Recent", "Popular", "Local", "Weekly", "Family", "Garden", "Winter", "Science")
    for thing in ("stories", "pictures", "events", "questions", "projects", "letters", "videos", "reports")
]
_GAP_SECONDS = (3.0, 6.0)
# For the greeting to end, and for the last step to come.
_MARGIN_SECONDS = 8

# The element that is meant, and the words as sound.
Line = tuple[int, Floats]


def _script(person: int, commands: int) -> tuple[Tree, list[Line]]:
    names = random.Random(person).sample(NAMES, len(NAMES))
    links = "".join(f'<li><a href="/{number}">{name}</a>' for number, name in enumerate(names))
    tree = parse_html(f"<title>Page {person}</title><ul>{links}</ul>", url=f"https://site-{person}.test/")
    nodes = [node.id for node, _ in tree.walk(tree.view.root) if node.tag == "a"]
    voice = VOICES[person % len(VOICES)]
    return tree, [(nodes[at], speak(f"Click {names[at]}", voice)) for at in range(commands)]


async def _talk(person: StandIn, lines: list[Line], chance: random.Random) -> list[float]:
    """Gives the milliseconds that each command took, of those that led to the right step."""
    await asyncio.sleep(_MARGIN_SECONDS + chance.uniform(0, max(_GAP_SECONDS)))
    ended = {}
    for node, samples in lines:
        ended[node] = person.say(samples)
        await asyncio.sleep(ended[node] - time.monotonic() + chance.uniform(*_GAP_SECONDS))
    await asyncio.sleep(_MARGIN_SECONDS)
    return [(at - ended.pop(step.node)) * 1000 for at, step in person.steps if step.node in ended]


async def _measure(roll: Roll, server: psutil.Process, size: int, commands: int, spoken_replies: bool) -> None:
    scripts, address = [_script(number, commands) for number in range(size)], roll.sharing().value.address
    async with AsyncExitStack() as stack:
        people = []
        for number, (tree, _) in enumerate(scripts):
            pairing = Pairing(server=address, key=roll.admit(name := f"person-{number}"), person=name)
            # An overloaded server should show as lateness, and not as a missed ping.
            people.append(await stack.enter_async_context(standing_in(pairing, tree, ping_interval=None)))
            if spoken_replies:
                await people[-1].send(Microphone(state="on"))
        server.cpu_percent()
        talks = (_talk(person, scripts[n][1], random.Random(n)) for n, person in enumerate(people))
        delays = [delay for talk in await asyncio.gather(*talks) for delay in talk]
        load = f"{server.cpu_percent() / 100:.2f}", f"{server.memory_info().rss / 1e6:.0f}"
    times = [f"{np.percentile(delays, share):.0f}" if delays else "-" for share in (50, 95, 100)]
    wrong = sum(len(person.steps) for person in people) - len(delays)
    print_row(size, f"{len(delays)} of {size * commands}", wrong, *times, *load)


def main(
    people: Annotated[list[int] | None, typer.Option(min=1, help="May be repeated. 1, 5 and 20 if not given.")] = None,
    commands: Annotated[int, typer.Option(min=1, max=len(NAMES), help="For each person.")] = 12,
    spoken_replies: Annotated[bool, typer.Option(help="The server makes a voice for each reply.")] = True,
) -> None:
    print_header("People", "Done", "Wrong steps", "Median, ms", "95th", "Worst", "Server's cores", "Server, MB")
    for size in people or (1, 5, 20):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, sharing(Path(home)) as server:
            asyncio.run(_measure(Roll(Path(home)), psutil.Process(server.pid), size, commands, spoken_replies))


if __name__ == "__main__":
    typer.run(main)
