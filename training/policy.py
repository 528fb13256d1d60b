"""Trains the policy for hidden steps by policy gradient, from task reward alone: `python -m training.policy`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random

import numpy as np
import typer

from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.planning.candidates import Candidate, Candidates
from sayward.planning.policy import TRAINED, Policy, Weights, chances
from sayward.speech.whisper_engine import WhisperRecogniser
from training.practice_sites.simulator import Simulator
from training.practice_sites.site import Site
from training.practice_sites.tasks import Attempt, Task, tasks_on
from training.practice_sites.vocabulary import HELD_OUT, TRAINING, Vocabulary

# Before any reward, the policy follows the grounding model's scores, and prefers usable controls with the goal's name.
START: Weights = {"grounded": 3.0, "leads grounded": 3.0, "fit": 3.0, "exact": 1.0, "disabled": -3.0}
_REWARDS = {"right": 1.0, "lost": 0.0, "wrong": -1.0, "harm": -3.0}
_MOVE_COST = 0.03
_TRIES, _RATE, _DECAY = 5, 0.35, 0.0005


class Fork:
    """A point in an attempt. Reading a page is the costly part, so attempts that begin alike share their forks."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self._next: dict[int, Fork] = {}

    @cached_property
    def candidates(self) -> list[Candidate]:
        self._scene = self.attempt.scene
        return Candidates(self.attempt.task.goal, self._scene, self.attempt.trail).all()

    def follow(self, weights: Weights, choose: Callable[[np.ndarray], int]) -> tuple[Attempt, dict[str, float]]:
        """How it ends, and the gradient of the log chance of the choices made."""
        fork, gradient = self, defaultdict[str, float](float)
        while not fork.attempt.result:
            if not fork.candidates:
                return fork.attempt.after(None, fork._scene), gradient
            likely = chances(fork.candidates, weights)
            chosen = choose(likely)
            for at, candidate in enumerate(fork.candidates):
                for name, value in candidate.features.items():
                    gradient[name] += value * ((at == chosen) - likely[at])
            if chosen not in fork._next:
                fork._next[chosen] = Fork(fork.attempt.after(fork.candidates[chosen].move, fork._scene))
            fork = fork._next[chosen]
        return fork.attempt, gradient


def reward(attempt: Attempt) -> float:
    return _REWARDS[attempt.result] - _MOVE_COST * len(attempt.trail.tried)


def generated(vocabulary: Vocabulary, seeds: range, experience: float | None = None) -> Iterator[Task]:
    engine = Engine(lambda: WhisperRecogniser(prepared_model()))
    for seed in seeds:
        chance = Random(seed)
        simulator = Simulator(Site(chance, vocabulary))
        known = chance.choice([0, 0, 0.3, 0.7]) if experience is None else experience
        yield from tasks_on(simulator, engine, Random(seed), 5, known)


def train(tasks: Iterator[Task]) -> Weights:
    """REINFORCE, with the mean reward of a task's attempts as the baseline and AdaGrad's step sizes."""
    weights, squares, chance = defaultdict(float, START), defaultdict[str, float](float), np.random.default_rng(0)
    for task in tasks:
        start = Fork(Attempt(task, task.start))
        attempts = [start.follow(weights, lambda p: int(chance.choice(len(p), p=p))) for _ in range(_TRIES)]
        rewards = np.array([reward(attempt) for attempt, _ in attempts])
        advantages = (rewards - rewards.mean()) / (rewards.std() + 0.1)
        for name in sorted({name for _, gradient in attempts for name in gradient}):
            slope = float(advantages @ [gradient[name] for _, gradient in attempts]) / _TRIES - _DECAY * weights[name]
            squares[name] += slope**2
            weights[name] += _RATE * slope / (squares[name] + 0.01) ** 0.5
    return {name: round(weight, 3) for name, weight in sorted(weights.items())}


def report(title: str, weights: Weights, tasks: Iterator[Task]) -> None:
    ends = [Fork(Attempt(task, task.start)).follow(weights, lambda p: int(p.argmax()))[0] for task in tasks]
    results = Counter(end.result for end in ends)
    shares = ", ".join(f"{results[result] / len(ends):.0%} {result}" for result in _REWARDS)
    moves = np.mean([len(end.trail.tried) for end in ends])
    print(f"{title}: {len(ends)} tasks, {shares}, {moves:.1f} moves each", flush=True)


def main(sites: int = 90, held_out_sites: int = 12) -> None:
    weights = train(generated(TRAINING, range(sites)))
    TRAINED.write_text(Policy(weights=dict(weights)).model_dump_json(indent=1) + "\n", encoding="utf-8")
    seeds = range(10_000, 10_000 + held_out_sites)
    report("Untrained, on new sites", START, generated(HELD_OUT, seeds, 0))
    report("Trained, on new sites", weights, generated(HELD_OUT, seeds, 0))
    report("Trained, on sites whose places have all been visited", weights, generated(HELD_OUT, seeds, 1))


if __name__ == "__main__":
    typer.run(main)
