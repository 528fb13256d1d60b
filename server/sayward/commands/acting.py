"""Commands that act on a control or move the page.

A handler returns None when its reading of the words does not apply here.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from sayward.commands.decision import Decision, Intent, Situation, problem
from sayward.commands.numbers import pick_by_name, pick_by_number
from sayward.commands.operate import act_or_ask, carry_out, choose, fill, matching_options
from sayward.commands.replies import brief, called
from sayward.grounding.target import Found, Suits, among, find_target
from sayward.protocol import Step
from sayward.resources import DOM_RULES

Slots = Mapping[str, str]
Handler = Callable[[Slots, Situation], Decision | None]

_SCREENS = {"little": 0.25, "bit": 0.25, "lot": 2.5}
_ONE_SCROLL = 0.8


def _find(phrase: str, situation: Situation, suits: Suits) -> Found:
    return find_target(phrase, situation.page, situation.scene.index, suits)


def on_target(intent: Intent, suits: Suits = lambda _: True) -> Handler:
    def handle(slots: Slots, situation: Situation) -> Decision | None:
        if picked := pick_by_number(slots["target"], intent, situation, suits):
            return picked
        found = _find(slots["target"], situation, suits)
        if found.controls:
            return act_or_ask(intent, found, situation)
        return problem(f"Nothing here fits “{brief(slots['target'])}”. Say “show numbers” to pick by number.")

    return handle


def bare_name(slots: Slots, situation: Situation) -> Decision | None:
    """With no verb to show that it is a command, only a whole name counts."""
    phrase, page = slots["name"], situation.page
    if picked := pick_by_name(phrase, situation):
        return picked
    if page.focused and (options := matching_options(page.focused, phrase, whole_only=True)):
        return replace(choose(page.focused, options[0], page), complete=False)
    controls = situation.scene.index.named(phrase)
    return act_or_ask(Intent(), among(controls, page, exact=True), situation) if controls else None


def set_field(slots: Slots, situation: Situation) -> Decision | None:
    intent = Intent("set", _without_full_stop(slots["value"]))
    found = _find(slots["field"], situation, lambda c: c.takes_value or c.checked is not None)
    if found.controls:
        return act_or_ask(intent, found, situation)
    unknown = problem(f"No field here is called “{brief(slots['field'])}”.")
    return replace(unknown, secret=DOM_RULES.is_secret({"name": slots["field"]}))


def type_into(slots: Slots, situation: Situation) -> Decision | None:
    """In a message, "type see you in town" is all text, even beside a field called Town."""
    focused = situation.page.focused
    decision = set_field(slots, situation)
    if focused and focused.takes_text and (focused.node.tag != "input" or not (decision and decision.exact)):
        return None
    return decision


def select(slots: Slots, situation: Situation) -> Decision | None:
    phrase, page = slots["target"], situation.page
    menus = [control for control in page.controls if control.options and not control.disabled]
    for whole_only in (True, False):
        holders = [menu for menu in menus if len(matching_options(menu, phrase, whole_only)) == 1]
        if page.focused in holders:
            holders = [page.focused]
        if holders and not situation.dialogue.numbered and not situation.scene.index.named(phrase):
            return act_or_ask(Intent("set", phrase), among(holders, page, exact=whole_only), situation)
    return on_target(Intent("select"))(slots, situation)


def type_text(slots: Slots, situation: Situation) -> Decision | None:
    page = situation.page
    control = page.focused
    if control is None or not control.takes_text:
        return problem("No text field has the focus. Say “focus” and the field's name first.")
    if control.disabled:
        return problem(f"{called(control)} is disabled.")
    text = slots["text"] if control.node.tag != "input" else _without_full_stop(slots["text"])
    before, after = page.view.around_caret or (control.value, "")
    if control.node.input_type in (None, "text", "search") and not control.node.secret:
        text = " " * bool(re.search(r"[^\s(\[“\"/-]$", before) and text[0].isalnum()) + text
        text += " " * bool(after[:1].isalnum())
    decision = fill(control, before + text + after, text, page)
    return replace(decision, complete=False, secret=control.node.secret)


def _without_full_stop(text: str) -> str:
    """Recognisers end even a single word with one."""
    return re.sub(r"(?<!\.\w)[.!]$", "", text)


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
