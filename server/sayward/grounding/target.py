"""Decides which control a phrase means, or which few to ask about, or that none fits."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sayward.grounding.groups import destination
from sayward.grounding.model import Grounder, Ranked
from sayward.grounding.retrieval import NameIndex
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.speech.expectation import Heard
from sayward_lm.sounds import SoundIndex
from sayward_lm.words import match_key

MAX_CHOICES = 9
_MAX_GUESSES = 3
# Chances, chosen on training pages that the ranker had not seen: act from the first, and ask from the second.
SURE, WORTH_ASKING = 0.8, 0.1
_OTHER_READINGS = 2
_SOUNDS_ALIKE = 0.75
_WHOLE = 0.999

# Nouns that mean just these roles.
ROLE_NOUNS = {
    "radio(?: button| option)?": {"radio", "menuitemradio"},
    "button": {"button"},
    "(?:hyper)?link": {"link"},
    "tab": {"tab"},
    "(?:check|tick) ?box": {"checkbox", "switch", "menuitemcheckbox"},
}
_ROLE_NOUNS = ROLE_NOUNS | {
    "drop[- ]?down|menu|list": {"combobox", "listbox", "button"},
    "option": {"option", "radio", "checkbox"},
    "(?:text |input )?(?:field|box|bar|area)|input": {"textbox", "searchbox", "combobox", "spinbutton", "checkbox"},
}

Suits = Callable[[Control], bool]


@dataclass(frozen=True)
class Found:
    controls: tuple[Control, ...] = ()
    # There is one control, and it can be acted on without asking.
    sure: bool = False
    # The phrase is the whole name of each.
    exact: bool = False
    ranking: Sequence[Ranked] = ()


def by_name(phrase: str, page: Page, index: NameIndex, suits: Suits, whole: bool = True) -> Found:
    """The controls whose name the phrase is, or with `whole` off, is also part of."""
    for words, roles in _readings(phrase):
        fitting = index.named(words) if whole else [hit.control for hit in index.search(words) if hit.in_text > _WHOLE]
        if controls := [control for control in fitting if suits(control) and (not roles or control.role in roles)]:
            return among(controls, page, exact=whole)
    return Found()


def among(controls: list[Control], page: Page, exact: bool) -> Found:
    """Chooses among controls that fit equally: usable before disabled, in sight before out of it."""
    controls = [control for control in controls if not control.disabled] or controls
    places: dict[object, Control] = {}
    for control in [control for control in controls if page.on_screen(control)] or controls:
        places.setdefault(destination(control) or control, control)
    return Found(tuple(places.values())[:MAX_CHOICES], sure=len(places) == 1, exact=exact)


def _readings(phrase: str) -> list[tuple[str, set[str]]]:
    """The phrase as spoken, then without "the" and without a closing word for the kind of control."""
    bare = re.sub(r"^(the|my|a|an|this|that)\s+", "", phrase.strip(" .,!?"), flags=re.I)
    readings: list[tuple[str, set[str]]] = [(words, set()) for words in dict.fromkeys((phrase, bare))]
    for noun, roles in _ROLE_NOUNS.items():
        if found := re.fullmatch(rf"(.+?)\s+(?:{noun})", bare, re.I):
            readings.append((found[1], roles))
    return readings


def by_meaning(heard: Heard, grounder: Grounder, controls: Sequence[Control], sure_from: float = SURE) -> Found:
    ranking = grounder.rank(heard.text, controls)
    if ranking and ranking[0].chance < sure_from and heard.alternatives:
        ranking = _with_other_readings(heard, ranking, grounder, controls)
    if not ranking or ranking[0].chance < WORTH_ASKING:
        return Found(ranking=ranking)
    if ranking[0].chance >= sure_from:
        return Found((ranking[0].control,), sure=True, ranking=ranking)
    likely = [ranked.control for ranked in ranking[:_MAX_GUESSES] if ranked.chance > ranking[0].chance / 12]
    return Found(tuple(likely), ranking=ranking)


def _with_other_readings(
    heard: Heard, first: Sequence[Ranked], grounder: Grounder, controls: Sequence[Control]
) -> Sequence[Ranked]:
    """People mostly name what is there, so a reading that fits the page gains on one that fits nothing."""
    readings = {match_key(alternative.text): alternative for alternative in reversed(heard.alternatives)}
    others = [a for key, a in reversed(readings.items()) if key != match_key(heard.text)][:_OTHER_READINGS]
    best = heard.alternatives[0].score
    rankings = [(1.0, first), *((2.72 ** min(a.score - best, 0), grounder.rank(a.text, controls)) for a in others)]
    chances: dict[Control, float] = defaultdict(float)
    total = 0.0
    for likelihood, ranking in rankings:
        fits = sum(ranked.chance for ranked in ranking)
        total += likelihood * (fits + (1 - fits) / 4)
        for ranked in ranking:
            chances[ranked.control] += likelihood * ranked.chance
    reasons = {ranked.control: ranked for _, ranking in reversed(rankings) for ranked in ranking}
    merged = [replace(reasons[control], chance=chance / total) for control, chance in chances.items()]
    return sorted(merged, key=lambda ranked: -ranked.chance) if others else first


def by_sound(phrase: str, controls: Sequence[Control]) -> Found:
    """A last resort, which only ever asks."""
    named = [control for control in controls if abs(len(control.label) - len(phrase)) <= len(phrase) / 2]
    likeness = SoundIndex([control.label for control in named]).likeness([phrase])
    return Found((named[likeness.argmax()],)) if named and likeness.max() >= _SOUNDS_ALIKE else Found()
