"""Numbered choices that are not controls on the page, such as tabs or spellings."""

from collections.abc import Sequence
from dataclasses import replace

from sayward.commands.decision import Decision, Dialogue, problem
from sayward.phrasing import brief
from sayward_lm.words import match_key, words_of

MOST_OFFERS = 12


def offer(question: str, options: Sequence[tuple[str, Decision]], longest: int = 50) -> Decision:
    shown = options[:MOST_OFFERS]
    return Decision(
        question,
        "question",
        dialogue=Dialogue(offers=tuple(choice for _, choice in shown), offer_names=tuple(name for name, _ in shown)),
        tips=tuple(f"{number} {brief(label, longest)}" for number, (label, _) in enumerate(shown, 1)),
        wait="usual",
    )


def offer_called(phrase: str, dialogue: Dialogue) -> Decision | None:
    """Some of a name's words are enough where choosing only moves the reading place."""
    key, words = match_key(phrase), set(words_of(phrase)) - {"the", "one"}
    options = list(zip(dialogue.offer_names, dialogue.offers, strict=True))
    whole = [choice for name, choice in options if key in (match_key(name), match_key(name.partition(",")[0]))]
    partly = [choice for name, choice in options if choice.reading and words and words <= set(words_of(name))]
    fitting = whole or partly
    if len(fitting) > 1 and fitting[0].reading:
        return replace(problem("Several have that name. Say a number."), exact=True)
    return replace(fitting[0], wait="usual") if key and len(fitting) == 1 else None
