"""Commands that move the page."""

from dataclasses import replace

from sayward.commands.command import Command, always
from sayward.commands.decision import Decision, Situation, Slots
from sayward.commands.reading_state import ReadingState
from sayward.commands.replies import carry_out
from sayward.protocol import Step
from sayward.reading.spot import Spot

_SCREENS = {"little": 0.25, "bit": 0.25, "lot": 2.5}
_ONE_SCROLL = 0.8
# An endless page fetches more when its end comes into view.
_SECONDS_TO_GROW = 0.8


def scroll(slots: Slots, situation: Situation) -> Decision | None:
    amount = slots.get("amount", "").lower()
    screens = next((size for word, size in _SCREENS.items() if word in amount), _ONE_SCROLL)
    return _scroll(Step(action="scroll", value=slots["direction"].lower(), screens=screens), situation)


def scroll_to_edge(slots: Slots, situation: Situation) -> Decision | None:
    decision = _scroll(Step(action="scroll", value=slots["edge"].lower()), situation)
    if slots["edge"].lower() == "bottom":
        return replace(decision, patience=_SECONDS_TO_GROW)
    if situation.dialogue.reading.spot is None:
        return decision
    # Someone who is reading wants the reading place at the top, even if the screen is there already.
    top = ReadingState(Spot(situation.scene.document), situation.page.view.focus)
    return replace(decision, steps=(decision.steps[0].model_copy(update={"optional": True}),), reading=top)


def _scroll(step: Step, situation: Situation) -> Decision:
    decision = carry_out(situation.page, step)
    # Someone who scrolls with numbers showing is still looking for one.
    return replace(decision, dialogue=None) if situation.dialogue.numbered else decision


def back(slots: Slots, situation: Situation) -> Decision | None:
    return carry_out(situation.page, Step(action="back"))


def forward(slots: Slots, situation: Situation) -> Decision | None:
    return carry_out(situation.page, Step(action="forward"))


COMMANDS = (
    Command(
        "scroll",
        "(scroll | page | go | move) $direction [$amount]",
        "Scroll the page, or the pane that holds the focus.",
        ("scroll down", "scroll up a little"),
        scroll,
        tip=always("scroll down"),
        repeats=True,
        slots={"direction": "up | down | left | right", "amount": "a little [bit] | a bit | a lot"},
    ),
    Command(
        "scroll_to_edge",
        "(scroll | go | jump) [up | down] to [the] $edge [of [the] page]",
        "Scroll all the way.",
        ("go to top", "scroll to the bottom"),
        scroll_to_edge,
        slots={"edge": "top | bottom"},
    ),
    Command("forward", "[go] forward [a page]", "Undo “go back”.", ("go forward",), forward, "browser", repeats=True),
)
