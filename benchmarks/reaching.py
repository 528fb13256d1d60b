"""What it takes to reach a control unseen, on the dev pages: python -m benchmarks.reaching DATA

Every utterance is typed to the engine, and every word of its announcements is counted. The listener makes no
mistakes: they know the target when they hear it, what kind of control it is, and which heading it lies under.
Moving and listing end when the target is announced, so the "click it" that would follow is left out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean, median

import numpy as np
import typer

from benchmarks.table import print_header, print_row, share
from sayward.commands.announcing import announcement
from sayward.commands.decision import Decision, Dialogue, Situation
from sayward.engine import Engine
from sayward.models.store import prepared_model
from sayward.page.tree import Tree
from sayward.speech.whisper_engine import WhisperRecogniser
from training.labelled_pages import dev_pages

# "Link by link" stands for whichever of these gets there soonest.
_KINDS = ("link", "button", "field", "control")
Targets = frozenset[int]


@dataclass(frozen=True, order=True)
class Cost:
    utterances: int = 0
    words: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.utterances + other.utterances, self.words + other.words)

    @staticmethod
    def of(decision: Decision) -> "Cost":
        return Cost(1, len(announcement(decision).split()))


@dataclass(frozen=True)
class Stop:
    node: int
    position: int
    # Of the one move that arrives here.
    cost: Cost


def _total(stops: list[Stop]) -> Cost:
    return sum((stop.cost for stop in stops), Cost())


def _stop(decision: Decision) -> Stop | None:
    spot = decision.reading and decision.reading.spot
    return Stop(spot.node.id, spot.position, Cost.of(decision)) if spot and spot.node else None


class Listener:
    """Starts each attempt at the top of a page."""

    def __init__(self, engine: Engine, tree: Tree) -> None:
        self._engine, self._prepared = engine, engine.prepare(tree)
        self._tour, self._listed = cache(self._toured), cache(lambda kind: dict(self._listing(kind)))

    def _say(self, words: str, after: Decision | None = None) -> Decision:
        situation = Situation(self._prepared.scene, (after and after.dialogue) or Dialogue())
        return self._engine.understand(words, situation, self._prepared.expectation).decision

    def _toured(self, kind: str) -> list[Stop]:
        stops, decision = [], self._say(f"next {kind}")
        while stop := _stop(decision):
            stops.append(stop)
            decision = self._say(f"next {kind}", decision)
        return stops

    def _listing(self, kind: str) -> Iterator[tuple[int, Cost]]:
        """Each part of a list is heard to its end."""
        decision, spent = self._say(f"list {kind}s"), Cost()
        while decision.tone == "question" and decision.dialogue:
            spent += Cost.of(decision)
            yield from ((stop.node, spent + stop.cost) for stop in map(_stop, decision.dialogue.offers) if stop)
            if not decision.dialogue.more:
                return
            decision = self._say("more", decision)

    def by_links(self, targets: Targets) -> Cost | None:
        tours = map(self._tour, _KINDS)
        return min((_total(t[: n + 1]) for t in tours for n, s in enumerate(t) if s.node in targets), default=None)

    def by_headings(self, targets: Targets) -> Cost:
        costs = []
        for tour in map(self._tour, _KINDS):
            for target in (stop for stop in tour if stop.node in targets):
                headings = [stop for stop in self._tour("heading") if stop.position <= target.position]
                start = headings[-1].position if headings else -1
                costs.append(_total(headings + [stop for stop in tour if start <= stop.position <= target.position]))
        return min(costs)

    def by_lists(self, targets: Targets) -> Cost | None:
        lists = map(self._listed, _KINDS)
        return min((costs[target] for costs in lists for target in targets if target in costs), default=None)

    def by_describing(self, words: str, targets: Targets, fall_back: Cost) -> tuple[str, Cost]:
        decision = self._say(words)
        spent, dialogue = Cost.of(decision), decision.dialogue or Dialogue()
        offered = [number for number, mention in enumerate(dialogue.numbered, 1) if mention.node in targets]
        if offered and not dialogue.numbering:
            return "After a choice", spent + Cost.of(self._say(str(offered[0]), decision))
        steps = dialogue.proposed.steps if dialogue.proposed else decision.steps
        if any(step.node in targets for step in steps):
            return "At once", spent
        if any(step.action != "focus" for step in decision.steps):
            return "A wrong action, “go back” and the lists", spent + Cost.of(self._say("go back")) + fall_back
        return "Not found, and then the lists", spent + fall_back


def _figures(counts: list[int]) -> tuple[str, ...]:
    return f"{median(counts):g}", f"{mean(counts):.1f}", f"{np.percentile(counts, 90):.0f}"


def main(data: Path) -> None:
    engine = Engine(lambda: WhisperRecogniser(prepared_model()))
    costs: dict[str, list[Cost]] = defaultdict(list)
    outcomes, left_out = Counter[str](), 0
    for labelled in dev_pages(data):
        listener = Listener(engine, labelled.page.tree)
        for command in (command for command in labelled.commands if command.targets):
            by_links = listener.by_links(command.targets)
            if by_links is None:
                left_out += 1
                continue
            by_lists = listener.by_lists(command.targets) or by_links
            outcome, by_describing = listener.by_describing(command.say, command.targets, by_lists)
            outcomes[outcome] += 1
            costs["Describing it"].append(by_describing)
            costs["Heading by heading, then link by link"].append(listener.by_headings(command.targets))
            costs["Link by link"].append(by_links)
            costs["Lists alone"].append(by_lists)
    print(f"{outcomes.total()} model-labelled commands. Moving cannot reach the targets of {left_out} more.")
    figures = ("median", "mean", "90th percentile")
    print_header("Way", *(f"{unit}, {figure}" for unit in ("Utterances", "Words heard") for figure in figures))
    for way, spent in costs.items():
        print_row(way, *_figures([cost.utterances for cost in spent]), *_figures([cost.words for cost in spent]))
    print_header("Describing reaches it", "Commands", "Share")
    for outcome, count in outcomes.most_common():
        print_row(outcome, count, share(count, outcomes.total()))


if __name__ == "__main__":
    typer.run(main)
