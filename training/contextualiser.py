"""Trains the selector of accounts by the loop of LCoW (Lee and others, 2025): python -m training.contextualiser DATA"""

import random
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
import typer

from sayward.context.account import Account, account_by, compose, fact_odds, room_on
from sayward.context.descriptions import FACTS
from sayward.context.selector import TRAINED, UNTRAINED, Clues, Rounds, Weights
from sayward.filling.packs import NO_PACKS
from sayward.grounding.convert import convert
from sayward.grounding.memory import Memory
from sayward.grounding.model import Grounder, GroundingModel
from sayward.models.store import TEXT, download
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.scene import Scene
from training import contextualiser_agents as agents
from training.grounding import tuning_path
from training.labelled_pages import training_pages

SAMPLES, HINTED_SAMPLES = 6, 3
# In characters. Short accounts are cheap to judge, and make every choice count.
_LEAST_ROOM, _MOST_ROOM = 200, 360
# How firmly a round's weights are held to the last round's.
_STEADINESS = 0.5


@dataclass(frozen=True)
class Step:
    """A task with its right action, and the agents that judge accounts for it."""

    clues: Clues
    targets: frozenset[int]
    judges: Sequence[agents.Agent]

    @property
    def room(self) -> int:
        return min(room_on(self.clues.scene.page, _LEAST_ROOM), _MOST_ROOM)

    def reward(self, account: Account) -> int:
        """How many agents choose the right action from the text alone."""
        right = {number for number, control in enumerate(account.controls, 1) if control.id in self.targets}
        return (
            sum(agents.choice(judge, self.clues.task, account.text) in right for judge in self.judges) if right else 0
        )


@dataclass(frozen=True)
class Sample:
    step: Step
    # Positions of the controls in the order drawn, as far as the right one. What follows only fills the room.
    order: list[int]
    facts: dict[Control, list[str]]
    account: Account

    @cached_property
    def reward(self) -> int:
        return self.step.reward(self.account)


def draw(step: Step, weights: Weights, chance: np.random.Generator, hinted: bool) -> Sample:
    """Gumbel noise on the scores draws controls by their softmax. The hint puts the right one first."""
    clues = step.clues
    is_right = np.array([control.id in step.targets for control in clues.catalogue.controls])
    scores = clues.scores(weights) + chance.gumbel(size=len(is_right))
    if hinted:
        scores[np.where(is_right, scores, -np.inf).argmax()] = np.inf
    facts: dict[Control, list[str]] = {}

    def choose_facts(control: Control) -> list[str]:
        facts[control] = [fact for fact, odds in fact_odds(weights, clues, control).items() if odds > chance.logistic()]
        return facts[control]

    account, order = compose(clues, scores, choose_facts, step.room), np.argsort(-scores)
    given = {control: facts[control] for control in account.controls}
    return Sample(step, order[: is_right[order].argmax() + 1].tolist(), given, account)


def best_of(step: Step, weights: Weights, chance: np.random.Generator) -> tuple[Sample, bool]:
    """The best sample, and whether it took a hint. Of equals, the one that needs least room to reach the action."""
    for hinted, count in ((False, SAMPLES), (True, HINTED_SAMPLES)):
        samples = sorted((draw(step, weights, chance, hinted) for _ in range(count)), key=lambda s: len(s.order))
        # Judging is the costly part, and nothing beats a sample that satisfies every agent.
        perfect = (sample for sample in samples if sample.reward == len(step.judges))
        best = next(perfect, None) or max(samples, key=lambda sample: sample.reward)
        if best.reward:
            break
    return best, hinted


def fit(kept: Sequence[Sample], last: Weights) -> Weights:
    """Makes the kept samples likely."""
    before = [torch.tensor(part, dtype=torch.float64) for part in (last.controls, last.facts)]
    for_controls, for_facts = weights = [part.clone().requires_grad_() for part in before]
    # The controls drawn go last, in reverse, so that each is drawn from those up to it.
    orders = []
    for sample in kept:
        clues = sample.step.clues.of_controls
        orders.append(np.concatenate([np.delete(clues, sample.order, axis=0), clues[sample.order[::-1]]]))
    tables = [torch.from_numpy(order) for order in orders]
    rows = [
        (FACTS.index(fact), clues, float(fact in chosen))
        for sample in kept
        for control, chosen in sample.facts.items()
        for fact, clues in sample.step.clues.of_facts(control)[1].items()
    ]
    kinds, fact_clues, given = (torch.from_numpy(np.array(column)) for column in zip(*rows, strict=True))
    optimiser = torch.optim.LBFGS(weights, max_iter=40, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        odds = (for_facts[kinds] * fact_clues).sum(dim=1)
        total = torch.nn.functional.binary_cross_entropy_with_logits(odds, given, reduction="sum")
        for table, sample in zip(tables, kept, strict=True):
            scores = table @ for_controls
            total = total + (scores.logcumsumexp(0) - scores)[-len(sample.order) :].mean()
        total = total + _STEADINESS * sum(((now - then) ** 2).sum() for now, then in zip(weights, before, strict=True))
        total.backward()
        return total

    optimiser.step(loss)
    controls, facts = (part.detach().round(decimals=3).tolist() for part in weights)
    return Weights(controls=controls, facts=facts)


def _model_unused_to(half: int, folder: Path) -> GroundingModel:
    """The shipped encoder knows the training commands, and would teach the selector to trust it too far."""
    tuning = tuning_path(half) if tuning_path(half).exists() else None
    if tuning is None:
        print("training.grounding has left no encoder for each half of the pages, so the untuned one is used.")
    folder.mkdir()
    convert(download(TEXT.default, TEXT), folder, tuning)
    return GroundingModel(folder, threads=1)


def _steps(data: Path, folder: Path, count: int) -> list[Step]:
    """Up to `count` from each page."""
    pages, cross_encoder, steps = training_pages(data), agents.cross_encoder(), []
    for half in (0, 1):
        model = _model_unused_to(half, folder / str(half))
        judges = (agents.word_overlap, agents.sentence_encoder(model), agents.grounding_ranker(model), cross_encoder)
        for labelled in pages[half::2]:
            scene = _scene(labelled.page, model)
            usable = [command for command in labelled.commands if any(map(labelled.page.control, command.targets))]
            commands = random.Random(labelled.path.name).sample(usable, min(count, len(usable)))
            steps += [Step(Clues(scene, command.say), command.targets, judges) for command in commands]
    return [step for step in steps if any(control.id in step.targets for control in step.clues.catalogue.controls)]


def _scene(page: Page, model: GroundingModel) -> Scene:
    return Scene(page, NO_PACKS, Grounder(page, lambda: model), Memory())


def main(data: Path, rounds: int = 3, steps_a_page: int = 2) -> None:
    """Each round takes fresh steps, and reports how the weights that it starts from do on them."""
    torch.set_num_threads(1)
    chance, history = np.random.default_rng(0), [UNTRAINED]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        steps = _steps(data, Path(folder), rounds * steps_a_page)
        for number in range(rounds):
            fresh = steps[number::rounds]
            rewards = [step.reward(account_by(history[-1], step.clues, step.room)) for step in fresh]
            bests = [best_of(step, history[-1], chance) for step in fresh]
            kept = [sample for sample, _ in bests if sample.reward]
            history.append(fit(kept, history[-1]))
            TRAINED.write_text(Rounds(rounds=history[1:]).model_dump_json() + "\n", encoding="utf-8")
            print(
                f"Round {number + 1}: {len(fresh)} steps, {np.mean(rewards):.2f} agents right before it, "
                f"{sum(hinted for _, hinted in bests)} hinted, {len(kept)} kept",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
