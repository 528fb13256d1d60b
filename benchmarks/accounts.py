"""How short accounts are, and how well they serve an agent, on the dev pages: python -m benchmarks.accounts DATA"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import typer

from benchmarks.table import print_header, print_row, share
from sayward.context.account import FLOOR, Account, Part, account_by, account_for, room_on
from sayward.context.catalogue import catalogue_of
from sayward.context.selector import UNTRAINED, Clues, trained_rounds
from sayward.engine import Engine, complete
from sayward.models.store import prepared_model
from sayward.speech.whisper_engine import WhisperRecogniser
from training.contextualiser_agents import HELD_OUT, Agent, choice, held_out_encoder
from training.labelled_pages import dev_pages

# A task on a page, and its right controls.
Case = tuple[Clues, frozenset[int]]
Observe = Callable[[Clues, int], Account]


def raw_page(clues: Clues, room: int | None) -> Account:
    """In reading order and cut at `room`, with each control's name, role and state as an account gives them."""
    parts: dict[object, Part] = {}
    for block in clues.scene.document.blocks:
        if block.prose:
            parts[block] = Part(f"“{block.prose}”")
        for control in filter(clues.catalogue.positions.__contains__, block.controls):
            parts[control] = Part(clues.catalogue.description(control).line([]), control)
    whole = Account(tuple(parts.values()))
    return whole if room is None else Account(whole.parts[: f"{whole.text}\n"[: room + 1].count("\n")])


def _report(name: str, observe: Observe, cases: Sequence[Case], floor: int, agent: Agent) -> None:
    shares, sizes, held, right = [], [], 0, 0
    for clues, targets in cases:
        account = observe(clues, room_on(clues.scene.page, floor))
        numbers = {number for number, control in enumerate(account.controls, 1) if control.id in targets}
        shares.append(len(account.text) / len(clues.scene.page.text))
        sizes.append(len(account.controls))
        held += bool(numbers)
        right += bool(numbers) and choice(agent, clues.task, account.text) in numbers
    lengths = f"{median(shares):.1%}", f"{max(shares):.1%}", f"{median(sizes):.0f}"
    print_row(name, *lengths, share(held, len(cases)), share(right, len(cases)))


def main(data: Path) -> None:
    engine, agent = Engine(lambda: WhisperRecogniser(prepared_model())), held_out_encoder()
    cases, times = [], []
    for labelled in dev_pages(data):
        scene = engine.prepare(labelled.page.tree).scene
        complete(scene)
        catalogue_of(scene)
        for command in (command for command in labelled.commands if command.targets):
            began = time.perf_counter()
            account_for(scene, command.say)
            times.append(time.perf_counter() - began)
            cases.append((Clues(scene, command.say), command.targets))
    print(f"{len(cases)} model-labelled commands. An account takes {median(times) * 1000:.1f} ms (median).")
    print(f"The agent is {HELD_OUT}, which took no part in training.")

    observers: dict[str, Observe] = {"Raw page, cut": raw_page, "Untrained": partial(account_by, UNTRAINED)}
    observers |= {f"Round {n}": partial(account_by, weights) for n, weights in enumerate(trained_rounds(), 1)}
    titles = ("Share of the page's text, median", "Most", "Controls, median", "Holds the target", "Agent is right")
    for heading, floor in (("Within a tenth", 0), (f"With the floor of {FLOOR} characters", FLOOR)):
        print_header(heading, *titles)
        for name, observe in observers.items():
            _report(name, observe, cases, floor, agent)
    print_header("With no limit", *titles)
    _report("Raw page, whole", lambda clues, _: raw_page(clues, None), cases, 0, agent)


if __name__ == "__main__":
    typer.run(main)
