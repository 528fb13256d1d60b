"""Commands that act on a control or move the page.

A handler returns None when its reading of the words does not apply here.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from sayward.commands.decision import Decision, Intent, Situation, problem
from sayward.commands.numbers import pick_by_name, pick_by_number
from sayward.commands.operate import act_or_ask
from sayward.commands.replies import brief, carry_out
from sayward.filling.forms import part_model
from sayward.filling.interpret import PART_OF_A_NAME
from sayward.grounding.target import Suits, among, find_target
from sayward.protocol import Step

Slots = Mapping[str, str]
Handler = Callable[[Slots, Situation], Decision | None]

_SCREENS = {"little": 0.25, "bit": 0.25, "lot": 2.5}
_ONE_SCROLL = 0.8


def on_target(intent: Intent, suits: Suits = lambda _: True) -> Handler:
    def handle(slots: Slots, situation: Situation) -> Decision | None:
        if picked := pick_by_number(slots["target"], intent, situation, suits):
            return picked
        found = find_target(slots["target"], situation.page, situation.scene.index, suits)
        if found.controls:
            return act_or_ask(intent, found, situation)
        return problem(f"Nothing here fits “{brief(slots['target'])}”. Say “show numbers” to pick by number.")

    return handle


def bare_name(slots: Slots, situation: Situation) -> Decision | None:
    """With no verb to show that it is a command, only a whole name counts."""
    phrase, page = slots["name"], situation.page
    if picked := pick_by_name(phrase, situation):
        return picked
    controls = situation.scene.index.named(phrase)
    return act_or_ask(Intent(), among(controls, page, exact=True), situation) if controls else None


def select(slots: Slots, situation: Situation) -> Decision | None:
    phrase, page = slots["target"], situation.page
    if not situation.dialogue.numbered and not situation.scene.index.named(phrase):
        menus = [m for m in situation.scene.forms.models if m.field.shape != "switch"]
        lists = [
            part_model(m, c) if m.field.shape == "split" else m for m in menus for c in m.field.controls if c.options
        ]
        likeness = {m: found[0].likeness for m in lists if m.values and (found := m.values.lookup(phrase))}
        best = max(likeness.values(), default=0)
        holders = [model.field.controls[0] for model, like in likeness.items() if like == best >= PART_OF_A_NAME]
        if holders:
            found_in = among([page.focused] if page.focused in holders else holders, page, exact=best == 1)
            return act_or_ask(Intent("set", phrase), found_in, situation)
    return on_target(Intent("select"))(slots, situation)


def scroll(slots: Slots, situation: Situation) -> Decision | None:
    amount = slots.get("amount", "").lower()
    screens = next((size for word, size in _SCREENS.items() if word in amount), _ONE_SCROLL)
    return _scroll(Step(action="scroll", value=slots["direction"].lower(), screens=screens), situation)


def scroll_to_edge(slots: Slots, situation: Situation) -> Decision | None:
    return _scroll(Step(action="scroll", value=slots["edge"].lower()), situation)


def _scroll(step: Step, situation: Situation) -> Decision:
    decision = carry_out(situation.page, step)
    # Someone who scrolls with numbers showing is still looking for one.
    return replace(decision, dialogue=None) if situation.dialogue.numbered else decision


def back(slots: Slots, situation: Situation) -> Decision | None:
    return carry_out(situation.page, Step(action="back"))


def forward(slots: Slots, situation: Situation) -> Decision | None:
    return carry_out(situation.page, Step(action="forward"))
