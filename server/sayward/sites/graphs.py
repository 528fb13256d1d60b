"""A partial model of each site, learned from the clicks that Sayward makes there."""

import threading
import uuid
from dataclasses import replace
from pathlib import Path

from sayward.grounding.memory import site_of
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.protocol import Step
from sayward.sites.goal import Goal
from sayward.sites.lookahead import Chart, Embed, Lookahead
from sayward.sites.naming import Way, key_of, steady
from sayward.sites.openers import Openers, openers_of
from sayward.sites.states import Echoes, State, heading_of, is_lasting, place_of, recognise
from sayward.sites.store import Store
from sayward.sites.typed import Typing

_MOST_WAYS, _LONGEST_WAY = 300, 6
# A slow page can look as if a click did nothing, so one failure is forgiven.
_MOST_MISSES = 1


class SiteGraphs:
    def __init__(self, home: Path | None = None) -> None:
        self._store = Store(home and home / "sites.sqlite")
        self._typing = Typing()
        # Preparing a page must not wait for the disk.
        self._lock, self._typing_lock = threading.Lock(), threading.Lock()
        # The document, address and state last seen, since a page that redraws itself is still the same state.
        self._latest: tuple[str, tuple[str, ...], str] = ("", (), "")

    def notice(self, page: Page) -> None:
        """Given each version of a page, to tell what is typed from what was there."""
        with self._typing_lock:
            self._typing.notice(page)

    def has_typed_text(self, page: Page) -> bool:
        with self._typing_lock:
            return self._typing.is_unsaved(page)

    def chart(self, page: Page) -> Chart:
        with self._lock:
            states = self._store.states(site_of(page))
            return Chart(states, self._known(page, states, self._echoes(page)) if states else None)

    def route(self, goal: Goal, page: Page, embed: Embed | None) -> list[str]:
        """The names to click in order. Empty if no way is known."""
        return list(Lookahead(goal, page, self.chart(page), embed).route())

    def forget(self, page: Page) -> None:
        with self._lock:
            self._store.forget(site_of(page))

    def observe(self, before: Page, step: Step, after: Page) -> None:
        site = site_of(before)
        if before.view.incognito or after.view.incognito or step.action not in ("click", "hover"):
            return
        openers = openers_of(before)
        control = next((control for control in openers.names if control.id == step.node), None)
        if control is None or site != site_of(after) or not _only_leads_on(control, step, openers, after):
            return
        echoes_before, echoes_after = self._echoes(before), self._echoes(after)

        def echoes(text: str) -> bool:
            return echoes_before(text) or echoes_after(text)

        name, adds = openers.names[control], openers.kind(control) == "pager"
        with self._lock:
            states = self._store.states(site)
            source = self._visited(before, states, echoes)
            has_left = place_of(before.view.url, echoes) != place_of(after.view.url, echoes)
            if has_left or before.tree.document != after.tree.document:
                target = self._visited(after, states | {source.id: source}, echoes)
                edge = {key_of(name): (target.id, 0)} if is_lasting(name, echoes) else {}
                source = _with_ways(source, [] if _way_to(source, name) else [(name,)] * len(edge))
                changed = [target, replace(source, edges=source.edges | edge)]
            else:
                changed = [_opened(source, name, step, _revealed(before, after, echoes), echoes, adds)]
            self._latest = (after.tree.document, place_of(after.view.url, echoes), changed[0].id)
            self._store.save(site, changed)

    def _echoes(self, page: Page) -> Echoes:
        with self._typing_lock:
            return self._typing.echoes(page)

    def _continued(self, page: Page, states: dict[str, State], echoes: Echoes) -> State | None:
        is_same = self._latest[:2] == (page.tree.document, place_of(page.view.url, echoes))
        return states.get(self._latest[2]) if is_same else None

    def _known(self, page: Page, states: dict[str, State], echoes: Echoes) -> State | None:
        names = (name for name in openers_of(page).names.values() if is_lasting(name, echoes))
        return self._continued(page, states, echoes) or recognise(
            place_of(page.view.url, echoes), _heading(page, echoes), names, list(states.values())
        )

    def _visited(self, page: Page, states: dict[str, State], echoes: Echoes) -> State:
        """Its state, brought up to date with what the page has now."""
        if state := self._continued(page, states, echoes):
            return state
        place, heading, ways = place_of(page.view.url, echoes), _heading(page, echoes), _ways_on(page, echoes)
        state = self._known(page, states, echoes) or State(uuid.uuid4().hex[:12], place, heading)
        openers = openers_of(page)
        # What a gone control led to has gone with it, and what the page itself hides is known afresh.
        present = {key_of(way[0]) for way in ways} - {key_of(openers.names[c]) for c in openers.hiding.panels}
        learned = [way for way in state.ways if len(way) > 1 and key_of(way[0]) in present]
        # What shows because a menu stands open is still behind that menu.
        inside = {way[1] for way in learned if openers.shows_open(way[0])}
        ways = [way for way in ways if way[0] not in inside]
        hidden = {way[:2] for way in ways}
        learned += [way for way in state.ways if len(way) > 2 and way[:2] in hidden]
        state = _with_ways(replace(state, heading=heading * (heading == state.heading), ways=()), [*learned, *ways])
        names = {key_of(way[-1]) for way in state.ways}
        return replace(state, edges={key: edge for key, edge in state.edges.items() if key in names})


def _only_leads_on(control: Control, step: Step, openers: Openers, after: Page) -> bool:
    """A plain button has shown itself to be a way somewhere if its name is now the heading."""
    if step.action == "hover" or openers.kind(control):
        return True
    name = key_of(openers.names[control])
    return not openers.is_ruled_out(control) and key_of(heading_of(after)) == name != key_of(heading_of(openers.page))


def _heading(page: Page, echoes: Echoes) -> str:
    [heading] = steady([heading_of(page)]).values()
    return heading if is_lasting(heading, echoes) else ""


def _ways_on(page: Page, echoes: Echoes) -> list[Way]:
    openers = openers_of(page)
    ways: list[Way] = [(name,) for control, name in openers.names.items() if not control.is_dropdown]
    for opener, hidden in openers.hiding.behind.items():
        bare = steady(name for way in hidden for name in way)
        if not openers.is_ruled_out(opener):
            ways += [(openers.names[opener], *(bare[name] for name in way)) for way in hidden]
    return [way for way in dict.fromkeys(ways) if all(is_lasting(name, echoes) for name in way)]


def _revealed(before: Page, after: Page, echoes: Echoes) -> list[Way]:
    shown = {key_of(name) for name in openers_of(before).names.values()}
    return [way for way in _ways_on(after, echoes) if key_of(way[0]) not in shown]


def _way_to(state: State, name: str) -> Way:
    return min((way for way in state.ways if key_of(way[-1]) == key_of(name)), key=len, default=())


def _with_ways(state: State, ways: list[Way]) -> State:
    fitting = (way for way in (*ways, *state.ways) if len(way) <= _LONGEST_WAY)
    return replace(state, ways=tuple(dict.fromkeys(fitting))[:_MOST_WAYS])


def _opened(state: State, name: str, step: Step, revealed: list[Way], echoes: Echoes, adds: bool) -> State:
    """After a step that stayed on the page. What it reveals replaces what it once did, unless it `adds` each time."""
    key, edges = key_of(name), dict(state.edges)
    if step.action == "click" and key in edges:
        target, misses = edges.pop(key)
        if misses < _MOST_MISSES and not revealed:
            edges[key] = (target, misses + 1)
    state = replace(state, edges=edges)
    if not (revealed and is_lasting(name, echoes)):
        return state
    start, names = _way_to(state, name) or (name,), {way[0] for way in revealed}
    at = len(start)
    kept = tuple(way for way in state.ways if adds or way[:at] != start or len(way) == at or way[at] in names)
    return _with_ways(replace(state, ways=kept), [start, *((*start, *way) for way in revealed)])
