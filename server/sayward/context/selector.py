"""The log-linear model that chooses an account's controls, and the facts to give about each."""

import math
import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel

from sayward.context.answers import ANSWERS, relevant_passages
from sayward.context.catalogue import catalogue_of, telling_terms
from sayward.context.descriptions import FACTS, Description
from sayward.grounding.features import place_named
from sayward.grounding.wording import plain_words
from sayward.page.controls import Control
from sayward.phrasing import called
from sayward.reading.passages import Passage
from sayward.scene import Scene
from sayward_lm.number_words import ordinal

TRAINED = Path(__file__).parent / "trained" / "selector.json"
CONTROL_CLUES = ("overlap", "exact", "in text", "ranked", "log chance", "rank")
FACT_CLUES = ("always", "adds a word", "share added", "vague name", "chance")
_LEAST_CHANCE = 1e-5
_CLAUSE_BREAK = re.compile(r"[,;]|\b(?:and then|then|and)\b")
_ASKS = re.compile(r"\b(what|when|where|which|who|why|how|whether)|^(is|are|does|do)\b|\?", re.I)
_MOST_CLAUSES = 4
_DONE = 4.0
# With a control as likely as this in view, there is no need to look further.
_IN_VIEW = 0.5
_MOST_PASSAGES = 2


class Weights(BaseModel):
    # For each of CONTROL_CLUES, and for each of FACTS by each of FACT_CLUES.
    controls: list[float]
    facts: list[list[float]]


class Rounds(BaseModel):
    """The weights after each round of training. The last are used."""

    version: Literal[1] = 1
    rounds: list[Weights]


# Word overlap alone: controls that share the task's words, with the facts that share more.
UNTRAINED = Weights(
    controls=[8.0 if clue == "overlap" else 0.0 for clue in CONTROL_CLUES],
    facts=[[{"always": -1, "adds a word": 2}.get(clue, 0) for clue in FACT_CLUES]] * len(FACTS),
)


@cache
def trained_rounds() -> list[Weights]:
    return Rounds.model_validate_json(TRAINED.read_bytes()).rounds


class Clues:
    """How one task bears on each control of a page."""

    def __init__(self, scene: Scene, task: str, history: Sequence[str] = ()) -> None:
        self.scene, self.task, self.catalogue = scene, task, catalogue_of(scene)
        self.terms, self._place = telling_terms(task), place_named(plain_words(task))
        catalogue = self.catalogue
        overlap, self.chances = np.zeros((len(catalogue.controls), 3)), np.zeros(len(catalogue.controls))
        for clause, worth in _clauses(task):
            for hit in scene.index.search(clause):
                if (at := catalogue.positions.get(hit.control)) is not None:
                    overlap[at] = np.maximum(overlap[at], (hit.score * worth, hit.exact * worth, hit.in_text * worth))
            for ranked in scene.grounder.rank(clause, catalogue.controls):
                at = catalogue.positions[ranked.control]
                self.chances[at] = max(self.chances[at], ranked.chance * worth)
        ranked_at_all = self.chances > 0
        self.of_controls = np.column_stack(
            [
                overlap,
                ranked_at_all,
                np.log(np.maximum(self.chances / _LEAST_CHANCE, 1)) / 4,
                ranked_at_all / (1 + np.argsort(np.argsort(-self.chances))),
            ]
        )
        self.done = _done(catalogue.controls, history)
        likely = (catalogue.controls[at] for at in np.flatnonzero(self.chances >= _IN_VIEW))
        self.is_lost = all(control in self.done for control in likely)
        self._described: dict[Control, tuple[Description, dict[str, list[float]]]] = {}

    @cached_property
    def passages(self) -> list[Passage]:
        """Finding them costs more than all the rest, so a plain command with a likely control goes without."""
        is_worthwhile = self.is_lost or _ASKS.search(self.task)
        found = relevant_passages(self.scene, self.task)[:_MOST_PASSAGES] if is_worthwhile else []
        secrets = self.catalogue.secrets
        return [p for p, score in found if score >= ANSWERS and secrets.isdisjoint(plain_words(p.text))]

    def scores(self, weights: Weights) -> np.ndarray:
        # Prominence only breaks ties. Left to learn its weight, training fills accounts with what no agent would pick.
        scores = self.of_controls @ weights.controls + self.catalogue.prominence / 100
        return np.asarray(scores - _DONE * np.array([control in self.done for control in self.catalogue.controls]))

    def of_facts(self, control: Control) -> tuple[Description, dict[str, list[float]]]:
        """Its description, and the clues for each fact that it has."""
        if control not in self._described:
            description, at = self.catalogue.description(control), self.catalogue.positions[control]
            if place := self._place_of(control):
                description = Description(
                    description.name, description.essentials, description.facts | {"place": place}
                )
            wanted = self.terms - telling_terms(description.line([]))
            is_vague = float(self.catalogue.has_twins[at] or len(description.name) < 3)
            clues = {}
            for fact, text in description.facts.items():
                added = 1 if fact == "place" else len(wanted & telling_terms(text))
                share = added / max(len(self.terms), 1)
                clues[fact] = [1, min(added, 1), share, is_vague, math.sqrt(self.chances[at])]
            self._described[control] = description, clues
        return self._described[control]

    def _place_of(self, control: Control) -> str:
        """Such as "3rd of 12", if it has the place that the task names in some run of like controls."""
        if not (place := self._place):
            return ""
        survey = self.scene.grounder.survey()
        runs = (group for group in survey.groups if abs(place) <= len(group.members))
        own = [run for run in runs if survey.controls[run.members[place - (place > 0)]] is control]
        if not own:
            return ""
        size = len(max(own, key=lambda run: len(run.ways)).members)
        number = place if place > 0 else size + 1 + place
        return f"last of {size}" if place == -1 else f"{number}{ordinal(number)[-2:]} of {size}"


def _clauses(task: str) -> list[tuple[str, float]]:
    """The task, and at half the worth each thing that it asks for, since the ranker expects only one."""
    clauses = [clause.strip() for clause in _CLAUSE_BREAK.split(task) if len(clause.split()) > 1]
    parts = [(clause, 0.5) for clause in clauses[:_MOST_CLAUSES] if len(clauses) > 1]
    return [(task, 1.0), *parts] if task else []


def _done(controls: Sequence[Control], history: Sequence[str]) -> list[Control]:
    """Those that a reply says were clicked or given a value."""
    if not history:
        return []
    said = "".join(f". {reply}" for reply in history) + "."
    named = (c for c in controls if (c.label or c.text).strip(" :*")[:8] in said)
    return [c for c in named if f". Clicked {called(c)}." in said or f". {called(c)}: " in said]
