"""Undo for the latest action, whatever it was."""

from dataclasses import dataclass, fields, replace

from sayward.commands import restoring
from sayward.commands.consequences import consequences
from sayward.commands.decision import Decision, Intent, Pick, Situation, Slots, problem
from sayward.commands.replies import carry_out, expected, sentences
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


@dataclass(frozen=True)
class Deed(Pick):
    """The latest action, and the page as it was before."""

    steps: tuple[Step, ...] = ()
    page: Page | None = None
    # It may have paid, sent or deleted.
    is_final: bool = False
    # It gave fields their values, and the form's state knows the old ones.
    fills: bool = False


def noted(decision: Decision, situation: Situation) -> Pick | None:
    """What the dialogue keeps of the latest choice and action."""
    earlier, page = situation.dialogue.last_pick, situation.page
    if not decision.steps:
        return decision.last_pick or earlier
    pick = decision.last_pick or Pick("", Intent(), page.view.url, ())
    choice = {field.name: getattr(pick, field.name) for field in fields(Pick)}
    if all(step.action in _PASSING for step in decision.steps):
        return replace(earlier, **choice) if isinstance(earlier, Deed) else decision.last_pick
    if isinstance(decision.last_pick, Deed) and not decision.last_pick.steps and not pick.rivals:
        # An undo is not itself undone.
        return None
    is_final = any(found.is_final for found in consequences(decision.steps, situation))
    fills = (
        decision.form is not None
        and bool(decision.form.undo)
        and decision.form.undo is not situation.dialogue.form.undo
    )
    return Deed(**choice, steps=decision.steps, page=page, is_final=is_final, fills=fills)


def undo(slots: Slots, situation: Situation) -> Decision | None:
    deed, page = situation.dialogue.last_pick, situation.page
    if situation.dialogue.proposed:
        return Decision("Cancelled", "plain")
    done = Deed("", Intent(), "", ())
    is_scratch = "scratch" in situation.heard.text.lower()
    if isinstance(deed, Deed) and deed.page and not (deed.fills or is_scratch):
        what = expected(deed.steps[-1], deed.page)
        steps = () if deed.is_final else _reversing(deed, deed.page, page)
        if steps:
            return replace(carry_out(page, *steps), last_pick=done)
        if deed.is_final or not _is_in_a_field(deed.steps[-1], situation):
            hint = "The page may have its own way." if deed.is_final else ""
            return _pages_own(situation) or replace(
                problem(sentences(f"Sayward cannot undo this: {what}.", hint)), last_pick=done
            )
    if not situation.dialogue.form.undo:
        return _pages_own(situation) or problem(_NOTHING)
    restored = restoring.undo(slots, situation)
    return restored and replace(restored, last_pick=done)


def _is_in_a_field(step: Step, situation: Situation) -> bool:
    """A list or a calendar takes its value through clicks and keys."""
    deed = situation.dialogue.last_pick
    control = deed.page.control(step.node) if isinstance(deed, Deed) and deed.page else None
    is_in_popup = step.node is not None and situation.page.control(step.node) is None
    is_value = step.action in ("fill", "type_keys", "select") or (control is not None and control.role == "option")
    return bool(situation.dialogue.form.undo) and (is_in_popup or is_value)


def _pages_own(situation: Situation) -> Decision | None:
    buttons = situation.scene.index.named("undo")
    return carry_out(situation.page, Step(action="click", node=buttons[0].id)) if len(buttons) == 1 else None


def _reversing(deed: Deed, before: Page, now: Page) -> tuple[Step, ...]:
    last, count = deed.steps[-1], len(deed.steps)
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
