"""The words that are announced for a decision."""

import re

from sayward.commands.decision import Decision
from sayward.phrasing import called, sentences
from sayward.reading.announce import control_words
from sayward.reading.passages import sentences_in
from sayward.scene import Scene
from sayward_lm.words import words_of

_ADDS_NOTHING = frozenset({"focused", "clicked", "now", "on", "required"})


def spoken_reply(decision: Decision) -> str:
    return f"{decision.reply} {'; '.join(decision.tips)}".strip()


def announcement(decision: Decision) -> str:
    return sentences(spoken_reply(decision), *(passage.text for passage in decision.passages))


def left_unsaid(decision: Decision, before: Scene, after: Scene) -> str:
    """What a screen reader has not said by itself, of the new focus, a new page or the page's own messages."""
    words, old, new = spoken_reply(decision), before.page, after.page
    for told in decision.told:
        words = words.replace(told, "")
    known: set[str] = set()
    if new.tree.document != old.tree.document:
        known |= set(words_of(new.view.title))
    has_moved = new.view.focus != old.view.focus or new.tree.document != old.tree.document
    for step in decision.steps:
        # Orca drops a change to the control that kept the focus if its own cursor has read on, as it does after a load.
        if not has_moved or step.node is None or step.node != new.view.focus:
            continue
        control = old.control(step.node)
        if step.action == "focus" and step.says:
            words = words.replace(step.says, "")
        elif control and control.checked is not None and step.action != "focus":
            known |= {*words_of(called(control)), "not", "checked"}
        elif control and step.action == "select":
            known |= {*words_of(called(control)), *words_of(step.value or "")}
        elif control:
            known |= set(words_of(control_words(control, before.document)))
            words = re.sub(rf"(^|(?<=\. )){re.escape(called(control))}: ", "", words)
    fresh = [s for s in sentences_in(words) if not set(words_of(s)) <= (known and known | _ADDS_NOTHING)]
    return " ".join(fresh).strip(" .")
