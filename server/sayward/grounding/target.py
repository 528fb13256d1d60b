"""Decides which control a phrase means, or which few to ask about."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from sayward.grounding.retrieval import Hit, NameIndex
from sayward.page.controls import Control
from sayward.page.page import Page

MAX_CHOICES = 9
_MAX_GUESSES = 3
_WHOLE = 0.999
_WORTH_ASKING = 0.5

_ROLE_NOUNS = {
    "button": {"button"},
    "link": {"link"},
    "tab": {"tab"},
    "check ?box": {"checkbox", "switch"},
    "radio(?: button)?": {"radio"},
    "drop[- ]?down|menu|list": {"combobox", "listbox", "button"},
    "option": {"option", "radio", "checkbox"},
    "(?:text |input )?(?:field|box|bar|area)|input": {
        "textbox",
        "searchbox",
        "combobox",
        "spinbutton",
        "checkbox",
    },
    "icon": {"button", "link"},
}

Suits = Callable[[Control], bool]


@dataclass(frozen=True)
class Found:
    controls: tuple[Control, ...] = ()
    # There is one control, and it can be acted on without asking.
    sure: bool = False
    exact: bool = False


def find_target(phrase: str, page: Page, index: NameIndex, suits: Suits) -> Found:
    readings = [
        ([hit for hit in index.search(words) if suits(hit.control)], roles) for words, roles in _readings(phrase)
    ]
    tiers: list[tuple[Callable[[Hit], bool], bool]] = [
        (lambda hit: hit.exact, True),
        (lambda hit: hit.in_text > _WHOLE, True),
        # Attributes speak for a control only if it has no words of its own.
        (lambda hit: hit.in_any > _WHOLE and not any(map(str.isalpha, hit.control.label)), True),
        (lambda hit: hit.in_any >= _WORTH_ASKING, False),
    ]
    for fits, may_act in tiers:
        for hits, roles in readings:
            if fitting := [hit for hit in hits if fits(hit)]:
                controls = [hit.control for hit in fitting]
                controls = [control for control in controls if control.role in roles] or controls
                if may_act:
                    return among(controls, page, exact=fitting[0].exact)
                return Found(tuple(_distinct(controls)[:_MAX_GUESSES]))
    return Found()


def among(controls: list[Control], page: Page, exact: bool) -> Found:
    """Chooses among controls that fit equally: usable before disabled, in sight before out of it."""
    controls = [control for control in controls if not control.disabled] or controls
    controls = _distinct([control for control in controls if page.on_screen(control)] or controls)
    return Found(tuple(controls[:MAX_CHOICES]), sure=len(controls) == 1, exact=exact)


def _readings(phrase: str) -> list[tuple[str, set[str]]]:
    """The phrase as spoken, then without "the" and without a closing word for the kind of control."""
    bare = re.sub(r"^(the|my|a|an|this|that)\s+", "", phrase.strip(" .,!?"), flags=re.I)
    readings: list[tuple[str, set[str]]] = [(words, set()) for words in dict.fromkeys((phrase, bare))]
    for noun, roles in _ROLE_NOUNS.items():
        if found := re.fullmatch(rf"(.+?)\s+(?:{noun})", bare, re.I):
            readings.append((found[1], roles))
    return readings


def _distinct(controls: list[Control]) -> list[Control]:
    """Links to one place are one choice."""
    places: dict[object, Control] = {}
    for control in controls:
        href = control.node.attr("href")
        leads_somewhere = href.strip("#!") and not href.lower().startswith("javascript:")
        places.setdefault(href if leads_somewhere and "onclick" not in control.node.attrs else control, control)
    return list(places.values())
