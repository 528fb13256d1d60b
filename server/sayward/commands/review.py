"""What to say, and to do next, once steps have been carried out."""

from dataclasses import replace

from sayward.commands import finding, replies, uploading, walk
from sayward.commands.decide import with_dialogue
from sayward.commands.decision import Decision, Situation
from sayward.commands.numbers import numbers_for
from sayward.page.errors import errors_on
from sayward.page.page import Page
from sayward.phrasing import sentences
from sayward.protocol import Failure, Step
from sayward.reading.changes import STATE_WORDS, changes
from sayward.scene import Scene

_MOST_ERRORS = 5
_LONGEST_MASK = 40
_MAY_CHANGE_THE_PAGE = ("click", "double_click", "right_click", "press", "scroll", "check", "uncheck", "select")


def review(decision: Decision, done: int, failure: Failure | None, before: Page, now: Situation) -> Decision:
    """The decision as it turned out. Its reply stands only if the page bears it out."""
    after = now.page
    planned, decision = decision.steps, replace(decision, steps=decision.steps[:done])
    if now.alert is not None:
        interrupted = "Interrupted: say that again afterwards." if failure else ""
        reply = sentences(interrupted, replies.alert_question(now.alert))
        told = (replies.alert_words(now.alert),)
        return replace(decision, reply=reply, tone="question", tips=(), advances=False, told=told)
    if now.restricted and decision.steps and decision.steps[-1].action == "click":
        reply = sentences(
            *(replies.expected(step, before) for step in decision.steps), now.refusal or replies.NOT_OPENED
        )
        return replace(decision, reply=reply, tone="problem", advances=False)
    if failure == "chooser":
        return replace(decision, steps=planned[: done + 1], then=uploading.offer_newest)
    reports = [replies.observed(step, before, after) for step in decision.steps]
    refused = [step for step, (_, tone) in zip(decision.steps, reports, strict=True) if tone == "problem"]
    if refused and not failure and all(_may_be_masked(step, after) for step in refused):
        keys = tuple(step.model_copy(update={"action": "type_keys"}) for step in refused)
        kept = sentences(*(words for words, tone in reports if tone != "problem"))
        again = replace(decision, steps=keys, reply=replies.carry_out(after, *keys).reply)
        if decision.tone == "done":
            return replace(decision, reply=kept, then=lambda _: again)
    if failure:
        reports.append((replies.failed(planned[done], failure, before), "problem"))
    if [words for words, _ in reports] != [replies.expected(step, before) for step in planned]:
        decision = replace(decision, reply=sentences(*(words for words, _ in reports)))
    if decision.steps and not failure and replies.has_moved_on(decision.steps[-1], before, after):
        decision = replace(decision, reply=sentences(decision.reply, replies.arrival(after)))
    if any(tone == "problem" for _, tone in reports):
        decision = replace(decision, tone="problem", advances=False)
    return replace(decision, dialogue=numbers_for(after)) if now.dialogue.numbering else decision


def with_changes(decision: Decision, before: Scene, now: Situation) -> Decision:
    """Adds what the steps led to, where the reply does not have it."""
    acted = [step for step in decision.steps if step.action in _MAY_CHANGE_THE_PAGE]
    # What follows from a decision tells of its own outcome.
    is_finished = decision.tone == "done" and not decision.then and now.alert is None
    if not acted or not is_finished or not _is_comparable(before.page, now.page):
        return decision
    only_items = all(step.action not in ("click", "double_click", "right_click", "press") for step in acted)
    if only_items and len(now.page.tree.nodes) == len(before.page.tree.nodes) and acted[-1].action == "scroll":
        return decision
    found = changes(before.document, now.scene.document, acted[-1].node, only_items)
    # Complaints are told afterwards, with their fields.
    said = " ".join([decision.reply, *errors_on(now.page)]) if found else ""
    found = [change for change in found if change.words.removeprefix("New: ") not in said]
    told = (*decision.told, *(change.words for change in found if change.urgent or change.words in STATE_WORDS))
    return replace(decision, reply=sentences(decision.reply, *(c.words for c in found)), told=told)


def late_news(before: Scene, after: Scene) -> str:
    """Only what the page presses on the person, since the rest may have nothing to do with the action."""
    if before.page.tree.document != after.page.tree.document:
        return replies.arrival(after.page) if after.page.view.title else ""
    if not _is_comparable(before.page, after.page):
        return ""
    known = errors_on(before.page)
    urgent = [change.words for change in changes(before.document, after.document) if change.urgent]
    return sentences(*dict.fromkeys([*urgent, *(e for e in errors_on(after.page) if e not in known)]))


def _is_comparable(before: Page, after: Page) -> bool:
    is_same_page = (before.tree.document, before.view.title) == (after.tree.document, after.view.title)
    return is_same_page and before.tree.nodes != after.tree.nodes


def _may_be_masked(step: Step, page: Page) -> bool:
    """Some masks take their text only one key at a time."""
    control, text = page.control(step.node), step.value or ""
    is_short = 1 < len(text) <= _LONGEST_MASK and text.isprintable() and any(map(str.isdigit, text))
    is_box = control is not None and control.node.input_type in ("text", "tel")
    return step.action == "fill" and step.insert is None and is_short and is_box


def follow_up(decision: Decision, before: Page, now: Situation) -> Decision | None:
    """The page's new complaints, or else the next question of a walk."""
    if decision.then and decision.tone != "problem" and now.alert is None:
        following = decision.then(now)
        return following and with_dialogue(following, now)
    if now.dialogue.last_pick and now.dialogue.last_pick.returned:
        again = finding.other_one({}, now)
        return again and with_dialogue(again, now)
    state = now.dialogue.form
    # A complaint has been read out and its field asked for again, so the person speaks next.
    if decision.tone == "problem" and all(step.action == "focus" for step in decision.steps):
        return None
    entered = any(step.node is not None or step.action == "press" for step in decision.steps)
    known = errors_on(before) if entered and not _may_submit(decision.steps[-1], before) else []
    errors = [error for error in errors_on(now.page) if error not in known] if entered else []
    if errors:
        complaint = sentences("The page says:", *errors[:_MOST_ERRORS])
        last = now.scene.forms.model_of(state.last)
        if last and (state.asking is not None or now.dialogue.proposed):
            again = walk.ask_for(last, replace(state, answered=state.answered - {state.last}))
            return with_dialogue(replace(again, reply=sentences(complaint, again.reply), tone="problem"), now)
        alerts = (now.page.outline.text(n) for n in now.page.outline.order if n.attr("role") == "alert")
        told = tuple(set(errors) & set(alerts))
        told += ("The page says:",) * (len(told) == len(errors))
        return with_dialogue(Decision(complaint, "problem", dialogue=None, told=told), now)
    following = walk.go_on(now) if decision.advances else None
    return following and with_dialogue(following, now)


def _may_submit(step: Step, page: Page) -> bool:
    """After another try at a form, a complaint that still stands is worth repeating."""
    if step.action == "press":
        return step.value == "Enter"
    control = page.control(step.node)
    if step.action != "click" or control is None or control.role != "button":
        return False
    opens_something = control.node.attr("aria-expanded") or control.node.attr("aria-haspopup")
    return not opens_something and any(c.node.tag in ("input", "select", "textarea") for c in page.controls)


def as_one(turns: list[Decision]) -> Decision:
    """A question that a complaint overtook is left unsaid."""
    kept = [turn for turn in turns[:-1] if turn.tone != "question"] + turns[-1:]
    return replace(
        turns[-1],
        reply=sentences(*(turn.reply for turn in kept)),
        steps=tuple(step for turn in turns for step in turn.steps),
        secret=any(turn.secret for turn in turns),
        told=tuple(words for turn in turns for words in turn.told),
    )
