"""Numbered choices that are not controls on the page, such as tabs or spellings."""

from collections.abc import Sequence

from sayward.commands.decision import Decision, Dialogue
from sayward.commands.replies import brief

MOST_OFFERS = 12


def offer(question: str, options: Sequence[tuple[str, Decision]], longest: int = 50) -> Decision:
    shown = options[:MOST_OFFERS]
    return Decision(
        question,
        "question",
        dialogue=Dialogue(offers=tuple(decision for _, decision in shown)),
        tips=tuple(f"{number} {brief(label, longest)}" for number, (label, _) in enumerate(shown, 1)),
        wait="usual",
    )
