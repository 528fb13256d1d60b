"""Finds a page's facts by a question's keywords."""

import math
from collections import defaultdict

from sayward.context.facts import facts_of
from sayward.context.kinds import OPENING_HOURS, PERSON
from sayward.context.question import Question, Wanted
from sayward.grounding.keywords import days_in, keyword, keywords
from sayward.scene import Scene

# What a keyword counts for, where it is not in the fact itself as it was said.
_IN_SETTING, _IN_TITLE, _BY_SYNONYM = 0.8, 0.7, 0.85
_OPTIONAL = 0.15
# A question about something that the page never mentions is seldom answered by it.
_UNMENTIONED = 0.85
# Words that begin alike for this long, such as "evacuated" and "evacuation", stand for each other.
_SAME_ROOT = 6


class FactIndex:
    def __init__(self, scene: Scene) -> None:
        self.facts = facts_of(scene.document, scene.tables)
        self._title = set(keywords(scene.page.view.title))
        self._postings: dict[str, dict[int, float]] = defaultdict(dict)
        for number, fact in enumerate(self.facts):
            for text, weight in ((fact.setting, _IN_SETTING), (fact.passage.text, 1.0)):
                for word in keywords(text):
                    self._postings[word][number] = weight
            if days_in(fact.passage.text) and OPENING_HOURS.match(fact.passage.text):
                self._postings[keyword("hours")][number] = 1.0
        self._by_root: dict[str, set[str]] = defaultdict(set)
        for word in filter(str.isalpha, self._postings):
            self._by_root[word[:_SAME_ROOT]].add(word)

    def coverage(self, question: Question) -> dict[int, float]:
        """The share of the question's keywords, by rarity, that each fact has."""
        is_enough = question.days or (question.kind and question.kind.is_distinct)
        if all(wanted.is_optional for wanted in question.wanted) and (is_enough or question.kind in (None, PERSON)):
            # "What's the price" needs no more words, but "who knows" asks nothing.
            return dict.fromkeys(range(len(self.facts)), 1.0) if is_enough else {}
        held: dict[int, float] = defaultdict(float)
        total, everywhere, trust = 0.0, 0.0, 1.0
        for wanted in question.wanted:
            holding = self._holding(wanted)
            rarity = math.log(2 + len(self.facts) / (len(holding) + 2)) * (_OPTIONAL if wanted.is_optional else 1)
            given = _IN_TITLE * (wanted.word in self._title)
            total, everywhere = total + rarity, everywhere + rarity * given
            trust *= 1 if holding or given or wanted.is_optional else _UNMENTIONED
            for number, weight in holding.items():
                held[number] += rarity * max(weight - given, 0)
        return {number: trust * (weight + everywhere) / total for number, weight in held.items()}

    def _holding(self, wanted: Wanted) -> dict[int, float]:
        holding: dict[int, float] = {}
        for word in wanted.alike.union([wanted.word], self._by_root.get(wanted.word[:_SAME_ROOT], ())):
            worth = 1 if word == wanted.word else _BY_SYNONYM
            for number, weight in self._postings.get(word, {}).items():
                holding[number] = max(holding.get(number, 0), weight * worth)
        return holding
