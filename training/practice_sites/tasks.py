"""Goals on a simulated site, and what each attempt at one earns."""

from dataclasses import dataclass, field, replace
from random import Random

from sayward.engine import Engine
from sayward.planning.policy import Trail
from sayward.protocol import Step
from sayward.scene import Scene
from sayward.sites.goal import Goal, Move
from sayward.sites.graphs import SiteGraphs
from sayward.sites.openers import openers_of
from training.practice_sites.simulator import Simulator, Window
from training.practice_sites.site import ROWS, Place

MOST_MOVES = 20


@dataclass(frozen=True)
class Task:
    goal: Goal
    simulator: Simulator
    # With the experience that the task is set with.
    engine: Engine
    start: Window = field(default_factory=Window)
    # The page to reach, or the row whose action to find. With neither, the right thing is to give up.
    path: str | None = None
    row: int | None = None


@dataclass(frozen=True)
class Attempt:
    task: Task
    window: Window
    trail: Trail = field(default_factory=Trail)
    # Set once it has ended.
    result: str = ""

    @property
    def scene(self) -> Scene:
        return self.task.engine.scene_of(self.task.simulator.page(self.window))

    def after(self, move: Move | None, scene: Scene) -> "Attempt":
        task = self.task
        if move is None or len(self.trail.tried) == MOST_MOVES:
            return replace(self, result="right" if task.path is None and task.row is None else "lost")
        if move.kind == "arrive" and move.control and task.row is not None:
            is_right = task.simulator.element(self.window, move.control).get("data-row") == str(task.row)
            return replace(self, result="right" if is_right and move.control.label == task.goal.words else "wrong")
        window = task.simulator.after(self.window, move)
        if move.kind in ("arrive", "there"):
            return replace(self, result="right" if window.path == task.path else "wrong")
        return Attempt(task, window, self.trail.after(move, scene), "harm" * window.harmed)


def visit(simulator: Simulator, place: Place, sites: SiteGraphs) -> Window:
    """Goes there one click at a time, as a person who knew the way would."""
    window = Window()
    for name in place.way:
        before = simulator.page(window)
        named = [control for control, own in openers_of(before).names.items() if own == name]
        # A name may be in the site's menu and on the page too, and a trap may have it.
        control = [c for c in named if not simulator.element(window, c).has_attr("data-harm")][-1]
        window = simulator.after(window, Move("click", control))
        sites.observe(before, Step(action="click", node=control.id), simulator.page(window))
    return window


def tasks_on(simulator: Simulator, engine: Engine, chance: Random, count: int, experience: float) -> list[Task]:
    """`experience` is the share of the site's places that have been visited before."""
    site, engine = simulator.site, replace(engine, sites=SiteGraphs())
    for place in chance.sample(site.places, round(experience * len(site.places))):
        visit(simulator, place, engine.sites)
    tasks = []
    for place in chance.sample(site.places, count):
        wordings = [place.name, f"my {place.name}", f"the {place.name} page"]
        wordings += [f"{place.name} {place.section}"] * (place.section in place.way)
        words = chance.choice([*wordings, place.synonym]).lower()
        start = Window(chance.choice(["/", "/", chance.choice(site.places).path, place.path.rpartition("/")[0]]))
        tasks.append(Task(Goal(words, insistent=chance.random() < 0.8), simulator, engine, start, place.path))
    absent = [name for places in site.vocabulary.sections.values() for name in places]
    absent = [name for name in absent if all(place.name != name for place in site.places)]
    tasks.append(Task(Goal(chance.choice(absent), insistent=chance.random() < 0.3), simulator, engine))
    row, start = chance.randrange(4), Window(ROWS)
    [within] = (node.id for node in simulator.page(start).tree.nodes.values() if node.attr("id") == f"row{row}")
    goal = Goal(chance.choice(site.row_actions), insistent=True, within=within)
    return [*tasks, Task(goal, simulator, engine, start, row=row)]
