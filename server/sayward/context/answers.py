"""Finds the words of a page that answer a question."""

import math
from collections import defaultdict
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from sayward.context.facts import Fact, facts_of
from sayward.context.keywords import days_in, keywords
from sayward.context.question import Question
from sayward.reading.passages import Passage
from sayward.scene import Scene

# A passage that scores this much is given as the answer.
ANSWERS = 0.75
_EMBEDDED = 12
_IN_SETTING, _IN_TITLE, _BY_SYNONYM = 0.7, 0.5, 0.8


@dataclass(frozen=True)
class Match:
    fact: Fact
    score: float


class _FactIndex:
    def __init__(self, scene: Scene) -> None:
        self.facts = facts_of(scene.document, scene.tables)
        self.title = set(keywords(scene.page.view.title))
        self._postings: dict[str, dict[int, float]] = defaultdict(dict)
        for number, fact in enumerate(self.facts):
            for text, weight in ((fact.setting, _IN_SETTING), (fact.passage.text, 1.0)):
                for word in keywords(text):
                    self._postings[word][number] = weight

    def coverage(self, question: Question) -> dict[int, float]:
        """The share of the question's keywords, by rarity, that each fact has."""
        if not question.wanted:
            is_enough = question.days or (question.kind and question.kind.is_distinct)
            return dict.fromkeys(range(len(self.facts)), 1.0) if is_enough else {}
        held: dict[int, float] = defaultdict(float)
        total = everywhere = 0.0
        for word, alike in question.wanted.items():
            posting: dict[int, float] = {}
            for other in alike | {word}:
                for number, weight in self._postings.get(other, {}).items():
                    posting[number] = max(posting.get(number, 0), weight * (1 if other == word else _BY_SYNONYM))
            rarity = math.log(2 + len(self.facts) / (len(posting) + 2))
            given = _IN_TITLE * (word in self.title)
            total, everywhere = total + rarity, everywhere + rarity * given
            for number, weight in posting.items():
                held[number] += rarity * max(weight - given, 0)
        return {number: (weight + everywhere) / total for number, weight in held.items()}


_INDEXES: WeakKeyDictionary[Scene, _FactIndex] = WeakKeyDictionary()


def matches(scene: Scene, question: Question) -> list[Match]:
    """Best first. Words pick a few facts, and only those are embedded."""
    index = _INDEXES.get(scene) or _INDEXES.setdefault(scene, _FactIndex(scene))
    rough = [
        Match(index.facts[n], _fit(index.facts[n], share, question)) for n, share in index.coverage(question).items()
    ]
    best = sorted(rough, key=lambda match: -match.score)[:_EMBEDDED]
    if not best:
        return []
    vectors = scene.grounder._model().encoder.embed([question.text, *(match.fact.passage.text for match in best)])
    likeness = vectors[1:] @ vectors[0]
    scored = (Match(m.fact, 0.75 * m.score + 0.4 * float(like)) for m, like in zip(best, likeness, strict=True))
    return sorted(scored, key=lambda match: -match.score)


def _fit(fact: Fact, coverage: float, question: Question) -> float:
    if question.kind and not question.kind.looks_like.search(fact.value):
        coverage *= 0.5
    elif fact.is_name and not (question.kind and question.kind.is_distinct):
        coverage *= 0.6
    if question.days and not question.days & days_in(fact.passage.text):
        coverage *= 0.5
    return coverage - 0.001 * len(fact.passage.text.split())


def relevant_passages(scene: Scene, question: str) -> list[tuple[Passage, float]]:
    """Best first, each with a score from about 0 to 1. Those under `ANSWERS` only touch on the question."""
    return [(match.fact.passage, match.score) for match in matches(scene, Question.of(question))]
