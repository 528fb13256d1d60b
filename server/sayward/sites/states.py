"""A page as a state of its site: what stays the same from one visit to the next."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

from sayward.page.page import Page
from sayward.sites.naming import Way, key_of

# Parameters that choose a view, where all others hold details or what was typed.
ROUTING = frozenset({"page", "p", "tab", "view", "section", "screen", "module", "route", "mode"})
_PERSONAL = re.compile(r"@|\d{3}|\d\D{1,2}\d|^(hi|hello|welcome|signed in|logged in)\b", re.I)
_TITLE_BREAK = re.compile(r"\s+[-–—|·:]\s+")
_MOST_WORDS = 6
_SAME_PLACE, _SIBLING_PLACE = 0.5, 0.6

Echoes = Callable[[str], bool]


@dataclass(frozen=True)
class State:
    id: str
    # A digest of each step of the address, with "*" for an id.
    place: tuple[str, ...]
    heading: str
    # Everything that has been seen there, with the openers that lead to it.
    ways: tuple[Way, ...] = ()
    # By the key of a control's name: the state that it leads to, and how often it has since failed to.
    edges: dict[str, tuple[str, int]] = field(default_factory=dict)

    @property
    def shown(self) -> set[str]:
        return {key_of(way[0]) for way in self.ways if len(way) == 1}


def is_lasting(name: str, echoes: Echoes) -> bool:
    """Long names, dates and numbers are a page's content, and not its structure."""
    return 0 < len(name.split()) <= _MOST_WORDS and len(name) < 60 and not (_PERSONAL.search(name) or echoes(name))


def heading_of(page: Page) -> str:
    headings = (page.outline.text(node) for node in page.outline.order if node.tag == "h1" and not node.hidden)
    # An earlier one may be the site's name.
    return [_TITLE_BREAK.split(page.view.title)[0], *filter(None, headings)][-1]


def place_of(url: str, echoes: Echoes) -> tuple[str, ...]:
    address = urlsplit(url)
    route = address.fragment.partition("?")[0] if address.fragment.startswith(("/", "!")) else ""
    views = [value for name, value in parse_qsl(address.query) if name in ROUTING and not value.isdigit()]
    steps = [step for step in (*unquote(f"{address.path}/{route}").split("/"), *views) if step]
    return tuple(
        "*" if re.search(r"\d", step) or echoes(step) else hashlib.sha256(step.encode()).hexdigest()[:8]
        for step in steps
    )


def recognise(place: tuple[str, ...], heading: str, names: Iterable[str], states: Sequence[State]) -> State | None:
    shown = set(map(key_of, names))
    here = [
        (_overlap(shown, state.shown) + (state.heading == heading), state) for state in states if state.place == place
    ]
    if here:
        likeness, state = max(here, key=lambda pair: pair[0])
        return state if likeness >= _SAME_PLACE else None
    # /people/ann and /people/bob are one state, but sections that a menu names are not.
    siblings = [s for s in states if len(place) > 1 and s.place[:-1] == place[:-1] and len(s.place) == len(place)]
    if not siblings or key_of(heading) in shown:
        return None
    common = {key for state in states if all(state is not s for s in siblings) for key in state.shown}
    own = shown - common
    alike = (
        s for s in siblings if key_of(s.heading) not in shown and _overlap(own, s.shown - common) >= _SIBLING_PLACE
    )
    return next(alike, None) if common and len(own) > 1 else None


def _overlap(these: set[str], those: set[str]) -> float:
    return len(these & those) / max(len(these | those), 1)
