"""Tabs and windows."""

import re
from dataclasses import replace

from rapidfuzz import fuzz

from sayward.commands.command import Command, always
from sayward.commands.decision import Decision, Dialogue, Handler, Situation, Slots, problem
from sayward.commands.offers import offer
from sayward.commands.replies import carry_out
from sayward.grounding.features import place_named
from sayward.grounding.wording import plain_words
from sayward.phrasing import brief
from sayward.protocol import Action, Place, Step
from sayward_lm.words import match_key, terms

_LIKE_ENOUGH = 85


def browser_step(action: Action, says: str, value: str | None = None, if_not: str = "") -> Handler:
    step = Step(action=action, value=value, says=says, if_not=if_not)
    return lambda slots, situation: carry_out(situation.page, step)


def places_like(phrase: str, places: tuple[Place, ...]) -> list[Place]:
    """Those whose title or site holds every word of the phrase, or nearly."""
    wanted = [term for term in terms(phrase) if term not in ("the", "my")]

    def likeness(place: Place) -> float:
        words = terms(f"{place.title} {place.site}")
        if "".join(wanted) in (*words, match_key(place.title)):
            return 101 + (match_key(place.title) == "".join(wanted))
        return min((max((fuzz.ratio(term, word) for word in words), default=0) for term in wanted), default=0)

    scores = {place: likeness(place) for place in places}
    best = max(scores.values(), default=0)
    return [place for place, score in scores.items() if score == best >= _LIKE_ENOUGH]


def _switching(tab: Place, situation: Situation) -> Decision:
    return carry_out(situation.page, Step(action="switch_tab", value=str(tab.tab), says="Switched tab"))


def _list(slots: Slots, situation: Situation) -> Decision | None:
    tabs = situation.browser.tabs
    return offer("Which tab?", [(tab.title, _switching(tab, situation)) for tab in tabs]) if tabs else None


def _switch(slots: Slots, situation: Situation) -> Decision | None:
    phrase, tabs = slots["words"], situation.browser.tabs
    # A page's own tabs are called tabs too, and are nearer to hand.
    if any(control.role == "tab" for control in situation.scene.index.named(phrase)):
        return None
    number = int(key) if (key := match_key(phrase)).isdigit() else None
    if re.fullmatch(r"(the )?\w+", phrase, re.I) and not any(
        control.role == "tab" for control in situation.page.controls
    ):
        number = number or place_named(plain_words(phrase))
    if number and abs(number) <= len(tabs):
        return _switching(tabs[number - (number > 0)], situation)
    found = places_like(phrase, tabs)
    if len(found) > 1:
        return offer("Which tab?", [(tab.title, _switching(tab, situation)) for tab in found])
    unknown = replace(problem(f"No tab is called “{brief(phrase)}”. Say “show tabs”."), final=False)
    return _switching(found[0], situation) if found else unknown


def _close_window(slots: Slots, situation: Situation) -> Decision | None:
    is_last = "This is the last window. To stop Sayward too, say “close the browser”."
    step = Step(action="close_window", says="Closed the window", if_not=is_last)
    return _after_asking("Close this window and all its tabs?", step, situation)


def _close_browser(slots: Slots, situation: Situation) -> Decision | None:
    step = Step(action="close_window", value="all", says="Closing the browser")
    return _after_asking("Close the browser? Your voice cannot open it again.", step, situation)


def _after_asking(question: str, step: Step, situation: Situation) -> Decision:
    dialogue = Dialogue(proposed=carry_out(situation.page, step))
    return Decision(f"{question} Say yes or no.", "question", dialogue=dialogue)


_ONLY_TAB = "There is no other tab."

COMMANDS = (
    Command(
        "settings",
        "[open | show] (sayward | voice) settings",
        "Open Sayward's settings.",
        ("voice settings",),
        browser_step("new_tab", "Opened the settings", "settings.html"),
        "browser",
        tip=always("voice settings"),
    ),
    Command(
        "new_tab",
        "[open [a]] new $tab | $tab new",
        "Open a new tab.",
        ("open new tab",),
        browser_step("new_tab", "Opened a new tab"),
        "browser",
        tip=always("new tab"),
        # "Tap" is what recognisers often make of it.
        slots={"tab": "tab | /0.3/ tap"},
    ),
    Command(
        "close_tab",
        "close [this | the] $tab | $tab close",
        "Close this tab. Asks first if that would lose what you entered.",
        ("close tab",),
        browser_step("close_tab", "Closed the tab"),
        "browser",
    ),
    Command(
        "reopen_tab",
        "(reopen | re open | restore) [the] [last] [closed] $tab | $tab reopen",
        "Bring back the tab that was closed last.",
        ("reopen tab",),
        browser_step("reopen_tab", "Reopened the tab", if_not="No tab has been closed."),
        "browser",
    ),
    Command(
        "duplicate_tab",
        "duplicate [this | the] $tab",
        "Open this page again in a new tab.",
        ("duplicate tab",),
        browser_step("duplicate_tab", "Duplicated the tab"),
        "browser",
    ),
    Command(
        "next_tab",
        "[(go | switch) to [the]] next $tab | $tab next",
        "Switch to the tab on the right.",
        ("next tab",),
        browser_step("switch_tab", "Switched tab", "next", _ONLY_TAB),
        "browser",
        repeats=True,
    ),
    Command(
        "previous_tab",
        "[(go | switch) to [the]] previous $tab | $tab previous",
        "Switch to the tab on the left.",
        ("previous tab",),
        browser_step("switch_tab", "Switched tab", "previous", _ONLY_TAB),
        "browser",
        repeats=True,
    ),
    Command(
        "show_tabs",
        "(show | list) [all | my | the] tabs",
        "List the open tabs, to choose one by number.",
        ("show tabs",),
        _list,
        "browser",
        tip=lambda situation: "show tabs" if len(situation.browser.tabs) > 1 else None,
    ),
    Command(
        "switch_tab",
        "((switch | go) [back] to | find) $words $tab | (switch | go) to $tab $words | switch to $words",
        "Switch to a tab by its title, site or place.",
        ("switch to the weather tab", "go to tab 2"),
        _switch,
        "browser",
    ),
    Command(
        "new_window",
        "[open [a]] new window",
        "Open a new window.",
        ("new window",),
        browser_step("new_window", "Opened a new window"),
        "browser",
    ),
    Command(
        "next_window",
        "(next | switch | other) window",
        "Switch to another of the browser's windows.",
        ("next window",),
        browser_step("switch_window", "Switched window", if_not="There is no other window."),
        "browser",
    ),
    Command(
        "close_window",
        "close [this | the] window",
        "Close this window, after asking.",
        ("close window",),
        _close_window,
        "browser",
    ),
    Command(
        "close_browser",
        "(close | quit | exit) ([the] browser | sayward)",
        "Close every window, after asking. Sayward then stops listening.",
        ("close the browser",),
        _close_browser,
        "browser",
    ),
)
