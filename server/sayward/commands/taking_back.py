"""Undo for the latest action, whatever it was."""

from dataclasses import dataclass, fields, replace

from sayward.commands import restoring
from sayward.commands.consequences import consequences
from sayward.commands.decision import Decision, Intent, Pick, Situation, Slots, problem
from sayward.commands.replies import carry_out, expected
from sayward.page.page import Page
from sayward.protocol import Step

_OPPOSITES = {"in": "out", "out": "in", "next": "previous", "previous": "next", "play": "pause", "pause": "play"}
_OPPOSITES |= {"mute": "unmute", "unmute": "mute", "ahead": "behind", "behind": "ahead"}
_OPPOSITES |= {"louder": "quieter", "quieter": "louder", "up": "down", "down": "up", "left": "right", "right": "left"}
_REVERSALS = {
    "back": Step(action="forward"),
    "forward": Step(action="back"),
    "close_tab": Step(action="reopen_tab", says="Reopened the tab", if_not="The tab cannot be reopened."),
    "close_window": Step(action="reopen_tab", says="Reopened the window", if_not="The window cannot be reopened."),
    **dict.fromkeys(("new_tab", "duplicate_tab", "reopen_tab"), Step(action="close_tab", says="Closed the tab")),
}
# These change nothing worth taking back, so "undo" passes over them.
_PASSING = ("focus", "hover", "select_text", "find", "find_previous")
_NOTHING = "There is nothing that Sayward can undo."


@dataclass(frozen=True, kw_only=True)
class Deed(Pick):
    """The latest action, and the page as it was before."""

    steps: tuple[Step, ...]
    page: Page
    # It may have paid, sent or deleted.
    is_final: bool
    # It gave fields their values, and the form's state knows the old ones.
    fills: bool


# In place of a deed once it has been undone, so that a second "undo" does not redo it.
_UNDONE = Pick("", Intent(), "", ())


def noted(decision: Decision, situation: Situation) -> Pick | None:
    """What the dialogue keeps of the latest choice and action."""
    earlier, form = situation.dialogue.last_pick, decision.form
    if not decision.steps or decision.last_pick is _UNDONE:
        return decision.last_pick or earlier
    choice = {field.name: getattr(decision.last_pick or _UNDONE, field.name) for field in fields(Pick)}
    if all(step.action in _PASSING for step in decision.steps):
        return replace(earlier, **choice) if isinstance(earlier, Deed) else decision.last_pick
    is_final = any(found.is_final for found in consequences(decision.steps, situation))
    fills = decision.fills or bool(form and form.undo and form.undo is not situation.dialogue.form.undo)
    return Deed(**choice, steps=decision.steps, page=situation.page, is_final=is_final, fills=fills)


def undo(slots: Slots, situation: Situation) -> Decision | None:
    deed, page = situation.dialogue.last_pick, situation.page
    if isinstance(deed, Deed) and not deed.fills and "scratch" not in situation.heard.text.lower():
        if not deed.is_final and (steps := _reversing(deed, page)):
            return replace(carry_out(page, *steps), last_pick=_UNDONE)
        if deed.is_final or not _gave_a_value(deed, situation):
            refusal = problem(f"Sayward cannot undo this: {expected(deed.steps[-1], deed.page)}.")
            return replace(_pages_own(situation) or refusal, last_pick=_UNDONE)
    if not situation.dialogue.form.undo:
        return _pages_own(situation) or problem(_NOTHING)
    restored = restoring.undo(slots, situation)
    return restored and replace(restored, last_pick=_UNDONE)


def _gave_a_value(deed: Deed, situation: Situation) -> bool:
    """A list, a calendar or a slider takes its value through clicks and keys."""
    step = deed.steps[-1]
    control = deed.page.control(deed.page.view.focus if step.node is None else step.node)
    was_in_popup = step.node is not None and situation.page.control(step.node) is None
    is_of_a_field = control is not None and (control.is_field or control.role == "option")
    return bool(situation.dialogue.form.undo) and (was_in_popup or is_of_a_field)


def _pages_own(situation: Situation) -> Decision | None:
    buttons = situation.scene.index.named("undo")
    return carry_out(situation.page, Step(action="click", node=buttons[0].id)) if len(buttons) == 1 else None


def _reversing(deed: Deed, now: Page) -> tuple[Step, ...]:
    before, last, count = deed.page, deed.steps[-1], len(deed.steps)
    opposite = _OPPOSITES.get(last.value or "")
    if last.action in _REVERSALS:
        return (_REVERSALS[last.action],) * count
    if last.action == "scroll":
        return _scrolling_back(last, before, now) if now.tree.document == before.tree.document else ()
    if last.action in ("zoom", "switch_tab", "media"):
        return (Step(action=last.action, value=opposite, says="Undone"),) * count if opposite else ()
    control, earlier = now.control(last.node), before.control(last.node)
    if control and earlier and now.tree.document == before.tree.document:
        if deed.undo:
            return deed.undo
        if control.checked is not None and control.checked != earlier.checked and control.role != "radio":
            return (Step(action="check" if earlier.checked else "uncheck", node=control.id),)
        if any(control.node.attr(state) != earlier.node.attr(state) for state in ("aria-expanded", "aria-pressed")):
            return (Step(action="click", node=control.id),)
    # Going back would not take back a form that a button has submitted.
    only_leads = last.action in ("open", "search") or (last.action == "click" and earlier and earlier.role == "link")
    return (Step(action="back"),) if only_leads and now.view.url != before.view.url else ()


def _scrolling_back(step: Step, before: Page, now: Page) -> tuple[Step, ...]:
    old, new = before.view.viewport, now.view.viewport
    if old and new and old[1] != new[1]:
        return (
            Step(action="scroll", value="up" if new[1] > old[1] else "down", screens=abs(new[1] - old[1]) / new[3]),
        )
    opposite = _OPPOSITES.get(step.value or "")
    return (Step(action="scroll", value=opposite, screens=step.screens),) if opposite else ()
