"""The stretch of the focused field's text that an editing command names."""

from sayward.commands.decision import Situation, Slots
from sayward.commands.numbers import number_in
from sayward.commands.writing import last_phrase
from sayward.dictation.draft import Draft, Span
from sayward_lm.words import words_of


def unit_in(slots: Slots) -> str:
    return slots["unit"].lower().removesuffix("s").replace("letter", "character")


def span_named(slots: Slots, draft: Draft, situation: Situation) -> Span | None:
    """The stretch that "that", "all", "the last two words" or some of its own words name."""
    if "unit" in slots:
        way = slots.get("way", "this").lower()
        times = slots.get("times", "1").lower().replace("twice", "2").split()[0]
        count = (number_in(slots.get("number", "1")) or 0) * (number_in(times) or 1)
        if way == "this":
            return draft.around(unit_in(slots))
        return draft.units(unit_in(slots), count, way != "next") if count else None
    said = " ".join(words_of(slots.get("words", "that")))
    if said in ("that", "this", "it"):
        return draft.selection if draft[draft.selection] else last_phrase(draft, situation)
    if said in ("all", "everything"):
        return 0, len(draft.text)
    first = draft.find(slots["words"])
    last = draft.find(slots["other"], after=first[1]) if first and "other" in slots else first
    return (first[0], last[1]) if first and last else None


def is_fixed(slots: Slots) -> bool:
    """ "Delete that" is never meant to be typed, though "delete the old files" may be."""
    return "unit" in slots or " ".join(words_of(slots.get("words", "that"))) in ("that", "all")
