"""Finds controls by name: PhraseNode's retrieval model (Pasupat and others, 2018).

A control is a bag of terms from its text and, counting a third as much, from its attributes.
Controls are ranked by the cosine of their TF-IDF vectors with the phrase's.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sayward.page.controls import Control
from sayward_lm.words import identifier_words, singular, terms

ATTRIBUTE_WEIGHT = 1 / 3
_ATTRIBUTES = ("id", "class", "name", "title", "alt", "placeholder", "type")
# A term that the page lacks stands for one spelled at least this much like it.
_NEAR_SPELLING = 0.75


@dataclass(frozen=True)
class Hit:
    control: Control
    score: float
    # The phrase is the control's whole name or its whole visible text.
    exact: bool
    # The share of the phrase, by weight, that is in the control's text, and in any of its terms.
    in_text: float
    in_any: float


def _attribute_terms(control: Control) -> list[str]:
    node = control.node
    values = [*(node.attr(name) for name in _ATTRIBUTES), node.attr("href").rstrip("/").rpartition("/")[2]]
    return list(filter(str.isalpha, identifier_words(" ".join(values))))


class NameIndex:
    def __init__(self, controls: Sequence[Control]) -> None:
        self._controls = controls
        self._by_key: dict[str, set[int]] = defaultdict(set)
        self._postings: dict[str, dict[int, float]] = defaultdict(dict)
        self._text_terms: list[set[str]] = []
        for index, control in enumerate(controls):
            texts = [terms(text) for text in {control.name, control.text, control.label}]
            for text in texts:
                self._by_key["".join(text)].add(index)
            self._text_terms.append({singular(term) for text in texts for term in text})
            weights = dict.fromkeys(map(singular, _attribute_terms(control)), ATTRIBUTE_WEIGHT)
            for term, weight in (weights | dict.fromkeys(self._text_terms[-1], 1.0)).items():
                self._postings[term][index] = weight
        self._vocabulary = list(self._postings)
        self._squares = [0.0] * len(controls)
        for term, posting in self._postings.items():
            rarity = self._rarity(term)
            for index, weight in posting.items():
                self._squares[index] += (weight * rarity) ** 2

    def _rarity(self, term: str) -> float:
        return math.log(1 + (len(self._controls) + 1) / (len(self._postings.get(term, ())) + 1))

    def named(self, phrase: str) -> list[Control]:
        key = "".join(terms(phrase))
        return [self._controls[index] for index in sorted(self._by_key.get(key, ()))] if key else []

    def search(self, phrase: str) -> list[Hit]:
        """Every control that shares a term with the phrase, best first."""
        spoken = terms(phrase)
        exact = self._by_key.get("".join(spoken), set()) if spoken else set()
        query = self._known_terms(spoken)
        total = sum(self._rarity(term) for term in query)
        length = math.sqrt(sum(self._rarity(term) ** 2 for term in query))
        dot, in_text, in_any = (defaultdict[int, float](float) for _ in range(3))
        for term, likeness in query.items():
            rarity = self._rarity(term)
            for index, weight in self._postings.get(term, {}).items():
                dot[index] += likeness * weight * rarity**2
                in_any[index] += likeness * rarity / total
                in_text[index] += likeness * rarity / total * (term in self._text_terms[index])
        hits = [
            Hit(self._controls[index], 1.0, True, 1.0, 1.0)
            if index in exact
            else Hit(
                self._controls[index],
                dot[index] / length / math.sqrt(self._squares[index]),
                False,
                in_text[index],
                in_any[index],
            )
            for index in sorted({*dot, *exact})
        ]
        return sorted(hits, key=lambda hit: (not hit.exact, -hit.score))

    def _known_terms(self, spoken: list[str]) -> dict[str, float]:
        """The phrase in the page's own terms, each with how like the spoken term it is."""
        query: dict[str, float] = {}
        rest = spoken[::-1]
        while rest:
            term = rest.pop()
            if rest and singular(term + rest[-1]) in self._postings and term not in self._postings:
                term += rest.pop()
            term, likeness = singular(term), 1.0
            if term not in self._postings and term.isalpha():
                near = process.extractOne(
                    term,
                    self._vocabulary,
                    scorer=OSA.normalized_similarity,
                    score_cutoff=_NEAR_SPELLING,
                )
                term, likeness = near[:2] if near else (term, 1.0)
            query[term] = likeness
        return query
