"""What a control is known by from one visit to the next, and how well a name fits a goal."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from sayward.grounding.keywords import keyword
from sayward.grounding.wording import hidden_words, plain_words, shown_words
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.sites.goal import Goal

# The names to use in order. The last is the thing reached.
Way = tuple[str, ...]

_FILLERS = frozenset("the an as my your our to of and for in on".split())
_KIND_NOUN = re.compile(r"(?<=\S)\s+(page|screen|section|area|button|link|tab|menu|option|item|panel)$", re.I)
_COUNT = re.compile(r"\s*[(\[]\d[\d,.+k]*( new| unread)?[)\]]|\s+\d+\+?$|^\d+\+?\s+", re.I)
_DECORATION = " :*▸▾▼▶►▲›»«‹+−…"
# What the surroundings say counts for a little less than the name itself.
_FROM_CONTEXT = 0.95
# From this fit, a name is the goal.
FITS = 0.72


@lru_cache(maxsize=5000)
def key_of(name: str) -> str:
    return "".join(plain_words(name)) or name


@lru_cache(maxsize=5000)
def terms_of(name: str) -> frozenset[str]:
    words = plain_words(name)[:40]
    return frozenset(map(keyword, [word for word in words if word not in _FILLERS] or words))


def name_of(control: Control, page: Page) -> str:
    """An icon with no name is known by its markup."""
    return shown_words(control).strip(_DECORATION) or " ".join(hidden_words(control, page)[:3])


def steady(names: Iterable[str]) -> dict[str, str]:
    """Each name without its count, as in "Inbox (3)", unless numbers are all that tells it from others."""
    alike = defaultdict(set)
    for name in names:
        alike[_COUNT.sub("", name).strip(_DECORATION) or name].add(name)
    return {name: bare if len(group) == 1 else name for bare, group in alike.items() for name in group}


@dataclass(frozen=True)
class Wanted:
    words: str
    terms: frozenset[str]
    # Whole names that will do.
    keys: frozenset[str]
    # In "notification settings" the last word names the place that holds the rest.
    last: str
    literal: bool

    @staticmethod
    def of(goal: Goal) -> "Wanted":
        words = goal.words if goal.literal else _KIND_NOUN.sub("", re.sub(r"(?i)^an? ", "", goal.words))
        last = "".join(map(keyword, plain_words(words)[-1:]))
        return Wanted(words, terms_of(words), frozenset(map(key_of, (words, goal.words))), last, goal.literal)

    def share(self, name: str) -> float:
        return len(self.terms & terms_of(name)) / max(len(self.terms), 1)

    def fit(self, name: str, context: Iterable[str] = ()) -> float:
        """From 0 to 1. Words that the name lacks may be in `context`, the names that lead to it."""
        if key_of(name) in self.keys:
            return 1.0
        own = terms_of(name)
        if not (shared := self.terms & own):
            return 0.0
        missing = self.terms - shared
        if self.literal:
            return 0.0 if missing else 0.7 + 0.2 * len(shared) / len(own)
        is_only_the_place = bool(missing) and shared == {self.last}
        around = {term for outer in context for term in terms_of(outer) & missing} if missing else set()
        worth = _FROM_CONTEXT * (0.8 if is_only_the_place else 1)
        return (len(shared) + worth * len(around)) / len(self.terms) * (0.6 + 0.38 * len(shared) / len(own))
