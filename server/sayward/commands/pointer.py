"""What else a mouse can do: hover, other clicks, dragging, and a grid for things with no name."""

from dataclasses import replace

from sayward.commands.command import Command
from sayward.commands.decision import Decision, Dialogue, Grid, Intent, Situation, Slots, problem
from sayward.commands.finding import on_target
from sayward.commands.numbers import number_in
from sayward.commands.replies import carry_out
from sayward.grounding.target import by_name
from sayward.page.tree import Box
from sayward.phrasing import brief, called
from sayward.protocol import Action, Step
from sayward_lm.words import match_key, words_of

_WHOLE_SCREEN: Box = (0, 0, 1, 1)
_SMALLEST_CELL = 0.002
_GRID_TIPS = ("1 to 9 zooms in", "click", "click 5", "mark, then drag", "back", "hide grid")
_GRID_ACTIONS: dict[str, Action] = {"double": "double_click", "right": "right_click", "hover": "hover"}


def _element(phrase: str, situation: Situation) -> tuple[int, str] | None:
    """By number, by name, or by its whole text, since things that are dragged are seldom controls."""
    page, numbered = situation.page, situation.dialogue.numbered
    if (number := number_in(phrase)) and number <= len(numbered) and (control := numbered[number - 1].find(page)):
        return control.id, called(control)
    found = by_name(phrase, page, situation.scene.index, lambda _: True)
    if found.sure:
        return found.controls[0].id, called(found.controls[0])
    keys = {match_key(phrase), match_key(phrase.lower().removeprefix("the "))}
    runs = (
        (node, run) for node in page.outline.order if not node.hidden for run in node.rendered if isinstance(run, str)
    )
    holders = [
        (node.id, run.strip()) for node, run in runs if len(run) < 2 * len(phrase) + 20 and match_key(run) in keys
    ]
    return holders[0] if len(holders) == 1 else None


def _drag(slots: Slots, situation: Situation) -> Decision | None:
    ends = [_element(slots[slot], situation) for slot in ("target", "words")]
    if ends[0] is None or ends[1] is None:
        missing = slots["target" if ends[0] is None else "words"]
        return problem(f"No one thing here is called “{brief(missing)}”. “Show grid” can drag anything.")
    (source, name), (target, place) = ends[0], ends[1]
    return carry_out(situation.page, Step(action="drag", node=source, onto=target, says=f"Dragged {name} to {place}"))


def _pointing(verb: Action, says: str) -> Command:
    def handle(slots: Slots, situation: Situation) -> Decision | None:
        element = None if situation.scene.index.named(slots["target"]) else _element(slots["target"], situation)
        if element and situation.page.control(element[0]) is None:
            return carry_out(situation.page, Step(action=verb, node=element[0], says=f"{says} {brief(element[1])}"))
        return on_target(Intent("point", pointing=(verb, says)))(slots, situation)

    phrases, help_text, example = {
        "hover": (
            "hover [over | on] $target | point (at | to) $target",
            "Rest the pointer on something.",
            "hover over products",
        ),
        "double_click": ("double click [on] $target", "Double-click something.", "double click notes"),
        "right_click": ("right click [on] $target", "Open the page's own menu for something.", "right click notes"),
        "open_in_tab": (
            "(open | click) $target in [a] new tab | blank $target",
            "Open a link in a tab behind this one.",
            "open reviews in a new tab",
        ),
    }[verb]
    return Command(verb, phrases, help_text, (example,), handle, confirms=verb == "double_click")


def _showing(grid: Grid, reply: str = "Say a number, or “click”.") -> Decision:
    return Decision(reply, "question", dialogue=Dialogue(grid=grid), tips=_GRID_TIPS)


def _cell(box: Box, number: int) -> Box:
    left, top, width, height = box
    row, column = divmod(number - 1, 3)
    return left + column * width / 3, top + row * height / 3, width / 3, height / 3


def _zoomed(grid: Grid, phrase: str) -> Grid | None:
    """Several digits zoom several times."""
    digits = str(number_in(phrase) or "") if phrase else ""
    if (phrase and not digits) or "0" in digits:
        return None
    for digit in digits:
        if grid.cells[-1][2] > _SMALLEST_CELL:
            grid = replace(grid, cells=(*grid.cells, _cell(grid.cells[-1], int(digit))))
    return grid


def _centre(grid: Grid) -> tuple[float, float]:
    left, top, width, height = grid.cells[-1]
    return left + width / 2, top + height / 2


def _show_grid(slots: Slots, situation: Situation) -> Decision | None:
    return _showing(Grid((_WHOLE_SCREEN,)))


def _hide_grid(slots: Slots, situation: Situation) -> Decision | None:
    return Decision("Grid hidden")


def _in_grid(slots: Slots, situation: Situation) -> Decision | None:
    grid = situation.dialogue.grid and _zoomed(situation.dialogue.grid, slots.get("number", ""))
    if grid is None:
        return None
    verb = next(iter(words_of(slots.get("gesture", ""))), "")
    if verb in ("", "back"):
        return replace(_showing(replace(grid, cells=grid.cells[:-1] or grid.cells) if verb else grid), wait="short")
    if verb == "mark":
        return _showing(Grid((_WHOLE_SCREEN,), _centre(grid)), "Marked. Zoom to where it should go, and say “drag”.")
    if verb in ("drag", "drop"):
        if grid.mark is None:
            return problem("Say “mark” first, at the thing to drag.")
        step = Step(action="drag", point=grid.mark, end_point=_centre(grid), says="Dragged")
    else:
        step = Step(
            action=_GRID_ACTIONS.get(verb, "click"),
            point=_centre(grid),
            says="Hovering" if verb == "hover" else "Clicked",
        )
    # A number may yet follow the verb.
    return replace(carry_out(situation.page, step), wait="short" if "number" in slots else "usual")


GRID_COMMAND = Command(
    "in_grid",
    "$gesture [$number] | $number",
    "With the grid showing: zoom into a cell, or act at its centre.",
    ("mark",),
    _in_grid,
    slots={"gesture": "[double | right] click | hover | mark | drag | drop | back"},
)
COMMANDS = (
    Command(
        "show_grid",
        "[show [the]] [mouse] grid",
        "Divide the screen into nine numbered cells.",
        ("show grid",),
        _show_grid,
    ),
    Command("hide_grid", "(hide | close) [the] grid", "Take the grid away.", ("hide grid",), _hide_grid),
    Command(
        "drag",
        "drag $target (to | onto | into) $words",
        "Drag one thing onto another, by name, text or number.",
        ("drag draft to archive",),
        _drag,
    ),
    _pointing("hover", "Hovering over"),
    _pointing("double_click", "Double-clicked"),
    _pointing("right_click", "Right-clicked"),
    _pointing("open_in_tab", "Opened in a new tab:"),
)
