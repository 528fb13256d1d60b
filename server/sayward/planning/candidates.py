"""The moves that are harmless and justified on a page, each with its features."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sayward.context.account import CEILING, account_by
from sayward.context.selector import Clues, trained_rounds
from sayward.grounding.groups import destination
from sayward.grounding.target import SURE
from sayward.page.controls import Control
from sayward.planning.rows import row_opener
from sayward.planning.trail import Trail, belonging
from sayward.scene import Scene
from sayward.sites.goal import Goal, Move
from sayward.sites.harm import plain_address
from sayward.sites.lookahead import SYNONYM, Lookahead, Prospect
from sayward.sites.naming import FITS, terms_of
from sayward.sites.openers import Kind

Features = dict[str, float]

# Names of places that hold all sorts of things.
_HUB = re.compile(r"\b(account|settings|preferences|profile|more|menu|options|tools|advanced|manage)\b", re.I)
# The likeness of meaning from which a link is worth following, in a search.
_NEAR = 0.3
# The grounding model is also swayed by markup, so a name that it is sure of must be this alike as well.
_ALIKE = 0.5
_CLEARLY_BETTER = 0.1
_MOST_LINKS, _MOST_BLIND, _DEEPEST, _FEW_LINKS, _MOST_PAGES = 40, 40, 4, 12, 8


@dataclass(frozen=True)
class Candidate:
    move: Move
    features: Features


class Candidates:
    def __init__(self, goal: Goal, scene: Scene, trail: Trail) -> None:
        self._goal, self._scene, self._trail = goal, scene, trail
        self._page = page = scene.page
        self._ahead = ahead = Lookahead(goal, page, scene.sites.chart(page), scene.grounder.embed, trail.names)
        self._openers, self._wanted = ahead.openers, ahead.wanted
        clues = Clues(scene, goal.words)
        # Passages answer questions, and finding them costs more than all the rest.
        clues.passages = []
        self._account = set(account_by(trained_rounds()[-1], clues, CEILING).controls)
        self._chances = dict(zip(clues.catalogue.controls, clues.chances.tolist(), strict=True))
        self._settings = clues.catalogue.layout.settings
        # An opener that is no control is missing from the catalogue, which knows what a dialog shuts off.
        is_free = scene.document.modal is None
        self._usable = [c for c in self._openers.names if c in self._chances or (is_free and not page.control(c.id))]
        if goal.within is not None:
            own = belonging(goal.within, page, trail)
            self._usable = [control for control in self._usable if control in own]
        self._may_leave = not scene.sites.has_typed_text(page)
        self._depth = len(trail.pages(page))

    def all(self) -> list[Candidate]:
        arrivals = list(self._arrivals())
        # What is only alike in meaning does not end the search.
        in_view = max((a.features["fit"] for a in arrivals if not a.features["by meaning"]), default=0.0)
        moves = list(self._through_controls(in_view))
        further = max((max(m.features["hidden fit"], m.features["graph fit"]) for m in moves), default=0.0)
        # "Privacy policy" is not the goal while "Privacy" is known to lie ahead.
        arrivals = [a for a in arrivals if max(further, in_view) - a.features["fit"] < _CLEARLY_BETTER]
        for arrival in arrivals:
            arrival.features["better ahead"] = max(further - arrival.features["fit"], 0.0)
        if further:
            return [*arrivals, *_with_detours([move for move in moves if not move.features.get("blind")])]
        return [*arrivals, *moves, *(() if in_view else self._others(has_moves=bool(moves)))]

    def _arrivals(self) -> Iterator[Candidate]:
        goal, ahead, places = self._goal, self._ahead, set()
        for control in filter(goal.suits, self._usable):
            name, chance = self._openers.names[control], self._chances.get(control, 0.0)
            context = (*ahead.context, *self._settings[control.id].titles[:2])
            fit = max(self._wanted.fit(text, context) for text in (name, control.label, control.text))
            # A link or an opener that is alike in meaning may only lead to the goal, so it is looked into first.
            is_meant = fit < FITS and chance >= SURE and self._is_alike(control)
            is_meant = is_meant and not (destination(control) or self._openers.kind(control))
            if (fit >= FITS or is_meant) and (place := destination(control) or control) not in places:
                places.add(place)
                features = {"arrive": 1, "fit": fit, "exact": fit == 1, "grounded": _log_chance(chance)}
                features["by meaning"] = is_meant
                features |= {"arrive fresh": self._trail.is_fresh(control, self._page), "disabled": control.disabled}
                features["arrive again"] = bool(self._trail.uses(control, self._page))
                yield Candidate(Move("arrive", control), features)
        is_place = goal.within is None and not goal.literal and ahead.heading
        if is_place and (fit := ahead.fit(ahead.heading, ahead.context)) >= FITS:
            features = {"there": 1, "fit": fit, "there by moving": bool(self._trail.tried)}
            features["by meaning"] = self._wanted.fit(ahead.heading, ahead.context) < FITS
            yield Candidate(Move("there"), features)
        elif is_place and self._depth and self._trail.tried[-1].move.kind == "click":
            # The link that led here may have meant the goal, though this page is headed otherwise.
            last = self._trail.tried[-1]
            if last.url != self._page.view.url and (likeness := ahead.likenesses([last.name])[0]) >= SYNONYM:
                features = {"there": 1, "fit": likeness, "by meaning": 1, "there by its link": 1}
                yield from [Candidate(Move("there"), features)] * (not self._wanted.share(last.name))

    def _is_alike(self, control: Control) -> bool:
        name = self._openers.names[control]
        is_sure = self._chances.get(control, 0.0) >= SURE and not self._goal.literal
        return self._ahead.is_synonym(name) or (is_sure and self._ahead.likenesses([name])[0] >= _ALIKE)

    def _through_controls(self, in_view: float) -> Iterator[Candidate]:
        ahead, insistent = self._ahead, self._goal.insistent
        is_hidden_somewhere = ahead.unclaimed().fit >= FITS
        evident: list[tuple[Control, Kind, Features]] = []
        blind: list[tuple[Control, Kind, Features]] = []
        for control in self._usable:
            hidden, charted = ahead.hidden(control), ahead.charted(control)
            hidden, charted = (p if p.fit >= FITS and p.fit > in_view + 0.01 else Prospect() for p in (hidden, charted))
            name = self._openers.names[control]
            part, alike = (0.0, False) if in_view else (self._part(name), self._is_alike(control))
            if not (hidden.fit or charted.fit or part or alike or ((insistent or is_hidden_somewhere) and not in_view)):
                continue
            kind = self._openers.kind(control)
            if kind is None and charted.fit and not charted.borrowed and not self._openers.is_ruled_out(control):
                kind = "menu"
            features = _ahead_features(hidden, charted) | {"part": part, "alike": alike}
            if kind is None:
                # Pointing at it is harmless, whatever a click would do.
                if hidden.fit and not self._trail.uses(control, self._page):
                    yield Candidate(Move("hover", control), features | {"menu": 1})
            elif hidden.fit or charted.fit or part or alike:
                evident.append((control, kind, features))
            elif self._strays(control, kind):
                continue
            elif insistent or (kind in ("menu", "section", "tab") and control not in self._openers.hiding.panels):
                blind.append((control, kind, features))
        blind.sort(key=lambda entry: (not self._trail.is_fresh(entry[0], self._page), entry[0] not in self._account))
        untried = [(*entry, how) for entry in (*evident, *blind) if (how := self._gesture(*entry))]
        links = [entry for entry in untried if entry[1] == "link"][:_MOST_LINKS]
        chosen = [entry for entry in untried if entry[1] != "link"][:_MOST_BLIND] + links
        likenesses = ahead.likenesses([self._openers.names[control][:60] for control, *_ in chosen])
        for order, ((control, kind, features, how), likeness) in enumerate(zip(chosen, likenesses, strict=True)):
            is_evident = any(features[name] for name in ("hidden fit", "graph fit", "part", "alike"))
            features |= self._features(control, kind, likeness, is_evident) | {"order": math.log1p(order)}
            is_near = likeness >= _NEAR or features["hub"] or how == "hover"
            # Where there are few links, even one with a vague name is worth a look.
            is_near = is_near or (len(links) <= _FEW_LINKS and not features["footer"])
            if kind != "link" or is_evident or (is_near and self._depth < _DEEPEST):
                yield Candidate(Move(how, control), features)

    def _strays(self, control: Control, kind: Kind) -> bool:
        """With no evidence for it, this would show what has been seen or lead too far afield."""
        tried, page = self._trail.tried, self._page
        if any(t.document == page.tree.document and control.id in t.open_tabs for t in tried):
            return True
        if self._goal.within is None:
            return kind == "link" and len({t.url for t in tried}) >= _MOST_PAGES
        has_left = bool(tried) and tried[0].document != page.tree.document
        return kind == "link" or (has_left and self._openers.names[control] in tried[0].names)

    def _part(self, name: str) -> float:
        """The share of the goal's words that a name has, if it says little else."""
        wanted, own, share = self._wanted, terms_of(name), self._wanted.share(name)
        shared = wanted.terms & own
        if all(term.isdigit() for term in shared):
            return 0.0
        if self._goal.insistent:
            return share * (2 * len(shared) >= len(own) and share >= 1 / 3)
        is_their_place = wanted.last in own and bool(_HUB.search(name))
        return share * (not wanted.literal and own == shared and (share >= 0.5 or is_their_place))

    def _gesture(self, control: Control, kind: Kind, features: Features) -> Literal["click", "hover"] | None:
        """How to try it, if there is a way that has not been tried."""
        page, openers = self._page, self._openers
        uses, address = self._trail.uses(control, page), plain_address(control, page)
        is_closed = control in openers.hiding.panels
        if address and not (self._may_leave or is_closed):
            return None
        if kind == "pager":
            is_spent = any(use.content == hash(page.text) for use in uses)
            return None if is_spent or (address and self._trail.has_been_to(address, page)) else "click"
        done = {use.move.kind for use in uses}
        if uses and self._trail.may_reopen(uses, page):
            return "hover" if uses[-1].move.kind == "hover" else "click"
        is_only_words = page.control(control.id) is None
        may_drop_down = is_closed or "aria-haspopup" in control.node.attrs
        if kind == "link":
            if "hover" not in done and (may_drop_down or self._ahead.reveals(control)) and not self._is_open(control):
                return "hover"
            is_new = self._may_leave and "click" not in done and not self._trail.has_been_to(address, page)
            return "click" if is_new else None
        if self._is_open(control):
            return None
        if is_only_words and "hover" not in done and control.node.tag[0] != "h":
            return "hover"
        # With no panel in sight, a script's button may well draw another view over what was typed.
        is_declared = is_closed or kind != "menu" or "aria-haspopup" in control.node.attrs
        if "click" not in done and (self._may_leave or is_declared):
            return "click"
        return "hover" if "hover" not in done and is_closed and features["hidden fit"] else None

    def _is_open(self, control: Control) -> bool:
        is_closed = control in self._openers.hiding.panels
        return not is_closed and (self._openers.is_open(control) or self._ahead.has_opened(control))

    def _features(self, control: Control, kind: Kind, likeness: float, is_evident: bool) -> Features:
        name, ahead = self._openers.names[control], self._ahead
        is_seen = bool(self._openers.hiding.behind.get(control))
        return {
            kind: 1,
            "blind": not is_evident,
            "names the place": self._wanted.last in terms_of(name),
            "meaning": likeness,
            "link meaning": likeness * (kind == "link"),
            "hub": bool(_HUB.search(name)),
            "leads grounded": _log_chance(self._chances.get(control, 0.0)),
            "in account": control in self._account,
            "fresh": self._trail.is_fresh(control, self._page),
            "again": bool(self._trail.uses(control, self._page)),
            "used elsewhere": any(t.name == name and t.url != self._page.view.url for t in self._trail.tried),
            "own page": kind != "link" and bool(self._trail.tried) and name not in self._trail.tried[0].names,
            "own link": kind == "link" and bool(self._trail.tried) and name not in self._trail.tried[0].names,
            "seen without it": is_seen and not is_evident,
            "charted without it": ahead.is_charted(control) and not is_evident,
            "footer": "footer" in self._settings[control.id].regions,
            "link depth": self._depth * (kind == "link"),
            "covered": control.face.covered,
        }

    def _others(self, has_moves: bool) -> Iterator[Candidate]:
        goal, page, tried = self._goal, self._page, self._trail.tried
        if self._depth and self._may_leave and goal.within is None:
            is_stuck = tried[-1].move.kind == "back" and tried[-1].content == hash(page.text)
            yield from [Candidate(Move("back"), {"back": 1, "back depth": self._depth})] * (not is_stuck)
        if not goal.insistent:
            return
        if goal.within is None:
            if self._may_grow():
                yield Candidate(Move("scroll"), {"scroll": 1})
        elif not has_moves and self._may_leave and all(t.document == page.tree.document for t in tried):
            row = row_opener(goal.within, page)
            if row and not any(t.move.control and t.move.control.id == row.id for t in tried):
                yield Candidate(Move("click", row), {"row": 1})

    def _may_grow(self) -> bool:
        """An endless page fetches more when its end comes into view."""
        page, viewport = self._page, self._page.view.viewport
        if any(t.move.kind == "scroll" and t.content == hash(page.text) for t in self._trail.tried):
            return False
        boxes = (control.face.box for control in page.controls if control.face.box)
        return viewport is not None and any(box[1] > viewport[1] + viewport[3] for box in boxes)


def _with_detours(moves: list[Candidate]) -> list[Candidate]:
    """On a well-known site nearly every link leads to the goal in the end, so each is set against the shortest way."""
    best = max(move.features["worth"] for move in moves)
    return [Candidate(m.move, m.features | {"detour": min(30 * (best - m.features["worth"]), 4)}) for m in moves]


def _ahead_features(hidden: Prospect, charted: Prospect) -> Features:
    return {
        "hidden fit": hidden.fit,
        "hidden depth": len(hidden.way) / 3,
        "graph fit": charted.fit,
        "graph depth": len(charted.way) / 3,
        "borrowed": charted.borrowed,
        "worth": max(hidden.worth, charted.worth),
    }


def _log_chance(chance: float) -> float:
    """From 0, for a control that the grounding model passes over, to 1."""
    return 1 + math.log(max(chance, 1e-3)) / math.log(1e3)
