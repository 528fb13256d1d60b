"""Ranks a page's controls for a command, with a chance for each that can be acted on."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from sayward.grounding.encoder import TextEncoder, Vectors
from sayward.grounding.features import MOST_WORDS, Evidence, gather
from sayward.grounding.geometry import position_scores
from sayward.grounding.survey import PLACES, Survey
from sayward.grounding.wording import plain_words
from sayward.models.session import DEFAULT_THREADS, open_session
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.resources import RANKER

T = TypeVar("T")
_KEPT = 9
_WHERE = {
    "shown": "its text",
    "markup": "its markup",
    "title": "the heading over it",
    "item": "the text round it",
    "before": "the text before it",
    "containers": "its region",
}


@dataclass(frozen=True)
class Ranked:
    control: Control
    chance: float
    why: str = ""


class GroundingModel:
    def __init__(self, folder: Path, threads: int = DEFAULT_THREADS) -> None:
        self.encoder = TextEncoder(folder, threads)
        self.ranker = open_session(RANKER, threads=1)


class Grounder:
    """For one page. It is surveyed apart from its other preparation, so that plain names need not wait."""

    def __init__(self, page: Page, model: Callable[[], GroundingModel]) -> None:
        self._page, self._load = page, model
        # Spent on loading the model and on the survey.
        self.preparing_ms = 0.0
        self._survey: Survey | None = None
        self._surveying = threading.Lock()
        self._ranked = lru_cache(maxsize=4)(self._rank)

    def of(self, page: Page) -> "Grounder":
        return Grounder(page, self._load)

    def _prepared(self, make: Callable[[], T]) -> T:
        began, made = time.perf_counter(), make()
        self.preparing_ms += (time.perf_counter() - began) * 1000
        return made

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A vector for the meaning of each."""
        return self._prepared(self._load).encoder.embed(texts)

    def survey(self) -> Survey:
        with self._surveying:
            self._survey = self._survey or self._prepared(lambda: Survey(self._page, self._load().encoder))
            return self._survey

    def rank(self, text: str, among: Iterable[Control]) -> Sequence[Ranked]:
        """Best first. What the chances leave over is the chance that nothing fits."""
        return self._ranked(text, frozenset(among))

    def _rank(self, text: str, among: frozenset[Control]) -> Sequence[Ranked]:
        if not among:
            return ()
        survey, model = self.survey(), self._load()
        evidence = gather(text, survey, model.encoder, survey.allowed(among))
        controls = [survey.controls[index] for index in evidence.candidates]
        [chances] = model.ranker.run(None, evidence.inputs())
        chances[:-1] *= np.exp(position_scores(text, controls, self._page))
        chances = chances[:-1] / chances.sum()
        answers = survey.answers[evidence.candidates]
        totals = (answers[:, None] == answers) @ chances
        leaders = {answers[n]: n for n in np.lexsort((chances, totals))}
        best = sorted(leaders.values(), key=lambda n: -totals[n])[:_KEPT]
        return [Ranked(controls[n], float(totals[n]), _why(text, evidence, n)) for n in best]


def _why(text: str, evidence: Evidence, candidate: int) -> str:
    words, reasons = dict(enumerate(plain_words(text)[:MOST_WORDS])), []
    for place, where in _WHERE.items():
        there = np.flatnonzero(evidence.matches[candidate, :, PLACES.index(place)]).tolist()
        if found := [word for index in there if len(word := words.pop(index, "")) > 2 and word != "the"]:
            reasons.append(f"“{' '.join(found)}” in {where}")
    reasons.append(f"likeness of meaning {evidence.traits[candidate, 0] / 2:.2f}")
    return ", ".join(reasons)
