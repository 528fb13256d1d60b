"""Chooses the next move towards a goal, with a log-linear policy (Branavan, Zettlemoyer and Barzilay, 2010)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel

from sayward.planning.candidates import Candidate, Candidates
from sayward.planning.trail import Trail
from sayward.scene import Scene
from sayward.sites.goal import Goal, Move

__all__ = ["Trail", "next_move"]

# What `python -m training.policy` writes.
TRAINED = Path(__file__).parent / "trained" / "policy.json"

Weights = Mapping[str, float]


class Policy(BaseModel):
    version: Literal[1] = 1
    weights: dict[str, float]


@cache
def trained_weights() -> Weights:
    return Policy.model_validate_json(TRAINED.read_bytes()).weights


def chances(candidates: Sequence[Candidate], weights: Weights) -> np.ndarray:
    scores = np.array([sum(weights.get(name, 0) * value for name, value in c.features.items()) for c in candidates])
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())


def next_move(goal: Goal, scene: Scene, trail: Trail, weights: Weights | None = None) -> Move | None:
    """None when lost, or when nothing justifies a move."""
    candidates = Candidates(goal, scene, trail).all()
    if not candidates:
        return None
    likely = chances(candidates, trained_weights() if weights is None else weights)
    move = candidates[likely.argmax()].move
    # An arrival's chance is against other controls that could be the goal, and not against ways of looking further.
    rivals = [candidate.move.kind == move.kind for candidate in candidates]
    return replace(move, chance=float(likely.max() / (likely[rivals].sum() if move.kind == "arrive" else 1)))
