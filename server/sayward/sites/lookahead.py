"""How near each control brings a goal, by the page's hidden parts and by the site's graph."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlsplit

from sayward.grounding.encoder import Vectors
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.sites.goal import Goal
from sayward.sites.naming import FITS, Wanted, Way, key_of, terms_of
from sayward.sites.openers import openers_of
from sayward.sites.states import State, heading_of

Embed = Callable[[Sequence[str]], Vectors]

_DISCOUNT, _MOST_PAGES = 0.97, 6
# Names this alike in meaning are taken for the same thing. Embedding is costly, so only so many are compared.
SYNONYM, _MOST_COMPARED = 0.7, 80


@dataclass(frozen=True)
class Chart:
    states: dict[str, State]
    here: State | None


@dataclass(frozen=True)
class Prospect:
    """The best thing that is known to lie ahead."""

    fit: float = 0.0
    way: Way = ()
    # It was learned in another state that has a control of the same name.
    borrowed: bool = False

    @property
    def worth(self) -> float:
        return float(self.fit * _DISCOUNT ** (len(self.way) + 2 * self.borrowed))


NOTHING = Prospect()


def _best(prospects: Iterable[Prospect]) -> Prospect:
    return max(prospects, key=lambda prospect: prospect.worth, default=NOTHING)


def prepare_lookahead(page: Page, embed: Embed | None) -> None:
    """Does ahead the work that depends on no goal. The encoder remembers what it has embedded."""
    openers = openers_of(page)
    _ = openers.hiding.behind, openers.hiding.unclaimed, [*map(openers.kind, openers.names)]
    if embed:
        embed([name for name in openers.names.values() if _is_short(name)][: 2 * _MOST_COMPARED])


def _is_short(name: str) -> bool:
    return 0 < len(name.split()) <= 3


class Lookahead:
    def __init__(self, goal: Goal, page: Page, chart: Chart, embed: Embed | None, passed: Way = ()) -> None:
        """`passed` holds the names that led to this page."""
        self.wanted, self.openers = Wanted.of(goal), openers_of(page)
        self._goal, self._chart, self._embed = goal, chart, embed
        self.heading = heading_of(page)
        self.context = (self.heading, urlsplit(page.view.url).path, *passed[-4:])
        self._shown = {key_of(name) for name in self.openers.names.values()}

    def fit(self, name: str, context: Iterable[str]) -> float:
        return max(self.wanted.fit(name, context), self._synonyms.get(name, 0.0))

    def is_synonym(self, name: str) -> bool:
        return name in self._synonyms

    def likenesses(self, names: Sequence[str]) -> list[float]:
        if self._embed is None or not names:
            return [0.0] * len(names)
        vectors = self._embed([self.wanted.words, *names])
        return [float(likeness) for likeness in vectors[1:] @ vectors[0]]

    @cached_property
    def _synonyms(self) -> dict[str, float]:
        """Sought only where nothing has the goal's own words."""
        states = list(self._chart.states.values())[::-1]
        hidden = (way[-1] for ways in self.openers.hiding.behind.values() for way in ways)
        known = (way[-1] for state in states for way in state.ways)
        names = dict.fromkeys([*(state.heading for state in states), *self.openers.names.values(), *hidden, *known])
        if self.wanted.literal or any(self.wanted.share(name) == 1 for name in names):
            return {}
        # A name with some of the words is alike for that reason alone.
        terms = self.wanted.terms
        short = [name for name in names if _is_short(name) and not terms_of(name) < terms][:_MOST_COMPARED]
        alike = zip(short, self.likenesses(short), strict=True)
        margins = {name: likeness - SYNONYM - self.wanted.share(name) / 4 for name, likeness in alike}
        return {name: FITS + margin / 3 for name, margin in margins.items() if margin >= 0}

    def hidden(self, control: Control) -> Prospect:
        return self._among(self.openers.hiding.behind.get(control, ()), (*self.context, self.openers.names[control]))

    def unclaimed(self) -> Prospect:
        return self._among(self.openers.hiding.unclaimed, self.context)

    def _among(self, ways: Iterable[Way], context: Way) -> Prospect:
        return _best(Prospect(fit, way) for way in ways if (fit := self.fit(way[-1], (*context, *way[:-1]))))

    def is_charted(self, control: Control) -> bool:
        return key_of(self.openers.names[control]) in self._through

    def charted(self, control: Control) -> Prospect:
        """By the graph. A name that the page hides is followed too, since a control of that name may be an edge."""
        own = self._through.get(key_of(self.openers.names[control]), NOTHING)
        inner = ((way, self._through.get(key_of(way[-1]))) for way in self.openers.hiding.behind.get(control, ()))
        return _best([own, *(replace(ahead, way=(*way, *ahead.way)) for way, ahead in inner if ahead and ahead.fit)])

    def reveals(self, control: Control) -> list[str]:
        """The names that the graph has seen it show, without leaving the page."""
        return self._revealed.get(key_of(self.openers.names[control]), [])

    def has_opened(self, control: Control) -> bool:
        inside = self.reveals(control)
        return bool(inside) and all(key_of(name) in self._shown for name in inside)

    @cached_property
    def _revealed(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for way in self._chart.here.ways if self._chart.here else ():
            if len(way) > 1:
                found[key_of(way[-2])].append(way[-1])
        return found

    @cached_property
    def _values(self) -> dict[str, Prospect]:
        """The best that can be reached from each state."""
        states, leading = self._chart.states, defaultdict[str, list[str]](list)
        hops = []
        for state in states.values():
            ways = {key_of(way[-1]): way for way in sorted(state.ways, key=len, reverse=True)} if state.edges else {}
            for key, (target, _) in state.edges.items():
                if key in ways and target in states and target != state.id:
                    hops.append((state.id, ways[key], target))
                    leading[target] += [state.heading, *ways[key]]
        values = {}
        for key, state in states.items():
            itself = Prospect(self.fit(state.heading, leading[key]) if state.heading else 0.0)
            values[key] = _best([itself, self._among(state.ways, (state.heading, *leading[key]))])
        for _ in range(_MOST_PAGES):
            for source, way, target in hops:
                if (ahead := values[target]).fit:
                    values[source] = _best([values[source], Prospect(ahead.fit, (*way, *ahead.way))])
        return values

    @cached_property
    def _through(self) -> dict[str, Prospect]:
        """For each name that leads somewhere, what lies beyond it. What was learned in this state comes first."""
        found: dict[str, Prospect] = {}
        here = self._chart.here
        for state in self._chart.states.values():
            if state is not here:
                for key, prospect in self._beyond(state).items():
                    found[key] = _best([found.get(key, NOTHING), replace(prospect, borrowed=True)])
        return found | (self._beyond(here) if here else {})

    def _beyond(self, state: State) -> dict[str, Prospect]:
        found = {key: self._values.get(target, NOTHING) for key, (target, _) in state.edges.items()}
        edges = dict(found)
        for way in (way for way in state.ways if len(way) > 1):
            fit, ahead = self.fit(way[-1], (state.heading, *way[:-1])), edges.get(key_of(way[-1]), NOTHING)
            found.setdefault(key_of(way[-2]), NOTHING)
            for at, name in enumerate(way[:-1] if fit or ahead.fit else ()):
                rest = way[at + 1 :]
                options = [found.get(key_of(name), NOTHING), Prospect(fit, rest), Prospect(ahead.fit, rest + ahead.way)]
                found[key_of(name)] = _best(options)
        return found

    def route(self) -> Way:
        found = []
        for control, name in self.openers.names.items():
            if self._goal.suits(control):
                found.append(Prospect(self.fit(name, self.context), (name,)))
            if not self.openers.is_ruled_out(control):
                found += [replace(p, way=(name, *p.way)) for p in (self.hidden(control), self.charted(control))]
        return _best(prospect for prospect in found if prospect.fit >= FITS).way
