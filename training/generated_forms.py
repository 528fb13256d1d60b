"""Generates model-labelled forms, for the types and the plain wordings that the real data lacks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from sayward_lm.field_clues import Clues
from sayward_lm.words import identifier_words
from training.phrasings import FORMS, NEED_CONTEXT, OPTIONS, RANGE_ENDS, SLOTS, Slot


@dataclass(frozen=True)
class _Style:
    """One form's markup is consistent."""

    naming: str
    plain_inputs: bool
    placeholders: str


def generate_forms(count: int, seed: int) -> Iterator[list[tuple[Clues, str]]]:
    random = Random(seed)
    unambiguous = sorted(SLOTS.keys() - NEED_CONTEXT)
    for _ in range(count):
        # Jumbled forms teach that a clear label outweighs its neighbours.
        is_jumbled = random.random() < 0.3
        keys = random.sample(unambiguous, random.randint(1, 8)) if is_jumbled else _keys(random.choice(FORMS), random)
        if not is_jumbled and random.random() < 0.2:
            keys += random.sample(unambiguous, 2)
        style = _Style(
            naming=random.choice(("none", "opaque", "label", "usual", "usual")),
            plain_inputs=random.random() < 0.4,
            placeholders=random.choice(("none", "none", "none", "label", "example")),
        )
        if RANGE_ENDS.intersection(keys):
            style = replace(style, naming="usual")
        form = [(_clues(SLOTS[key], style, random), SLOTS[key].type) for key in keys]
        if is_jumbled:
            # An unknown word must leave a field open, rather than give it the grammar of a look-alike.
            unknown = random.choice((SLOTS["misc"], Slot("other", _made_up_word(random))))
            form.insert(random.randint(0, len(form)), (_clues(unknown, style, random), "other"))
        yield form


def _made_up_word(random: Random) -> str:
    starts = "b br c ch cl d f g gr h l m n p pl r s sh st t tr v w".split()
    ends = "a e i o an ar el en er in ing or ous un".split()
    return "".join(random.choice(starts) + random.choice(ends) for _ in range(random.randint(1, 3))).capitalize()


def _keys(form: str, random: Random) -> list[str]:
    kept = [part.rstrip("?") for part in form.split() if not part.endswith("?") or random.random() < 0.55]
    return [key for part in kept for key in random.choice(part.split("/")).split("+")]


def _clues(slot: Slot, style: _Style, random: Random) -> Clues:
    def one_of(alternatives: str) -> str:
        return random.choice(alternatives.split("|"))

    label = one_of(slot.labels)
    kind, _, options = one_of(slot.kinds).partition(":")
    if style.plain_inputs and not options and "text" in slot.kinds.split("|") and kind != "textarea":
        kind = "text"
    name = {
        "none": "",
        "opaque": f"{one_of('f|field|input_|entry.|a|x')}{random.randint(1, 40)}",
        "label": one_of("_|-|").join(identifier_words(label)[:3]),
        "usual": one_of(slot.names),
    }[style.naming]
    attributes = dict.fromkeys(one_of("name|id|name id").split(), name)
    if not options and style.placeholders != "none":
        attributes["placeholder"] = label if style.placeholders == "label" else one_of(slot.examples)
    if kind == "number" and random.random() < 0.5:
        attributes |= {"min": one_of("0|1"), "step": "0.01" if slot.type == "money" else "1"}
    if random.random() < 0.1:
        attributes["autocomplete"] = "off"
    choices = OPTIONS[options].split("|") if options else []
    if 2 < len(choices) < 10:
        choices = choices[: random.randint(3, len(choices))]
    return Clues(kind, label, attributes, tuple(choices))
