"""Shares a person's full name among a form's name boxes."""

from collections.abc import Sequence
from itertools import takewhile

from sayward.filling.interpret import interpret
from sayward.filling.meaning import Context, Meaning
from sayward.filling.models import FieldModel

_STARTS_A_SURNAME = frozenset("van von de der del della di da dos du la le al el bin mac mc st saint".split())
_SUFFIXES = frozenset("jr junior sr senior ii iii".split())
# Common as the second half of a double first name, and rare as a surname.
_ENDS_A_FIRST_NAME = frozenset(
    "ann anne anna beth claire ellen jane jo kate lou louise luc lynn mae maria marie pierre sue".split()
)


def is_double_first_name(text: str) -> bool:
    return text.rpartition(" ")[2].lower() in _ENDS_A_FIRST_NAME


def shared_name(
    given: FieldModel, form: Sequence[FieldModel], text: str, context: Context
) -> tuple[tuple[FieldModel, Meaning], ...]:
    """Empty unless `given` is a first-name box with a last-name box, and the text has words for both."""
    words = text.split()
    if given.type != "given-name" or given not in form or len(words) < 2:
        return ()
    at = form.index(given)
    # The next first-name box begins another person.
    boxes = [*takewhile(lambda model: model.type != "given-name", form[at + 1 :]), *form[max(at - 1, 0) : at]]
    family, middle = (next((m for m in boxes if m.type == kind), None) for kind in ("family-name", "additional-name"))
    if family is None:
        return ()
    plain = [word.lower().strip(".,") for word in words]
    last = max(len(words) - 1 - (plain[-1] in _SUFFIXES), 1)
    surname = next((index for index in range(1, last) if plain[index] in _STARTS_A_SURNAME), last)
    shares = [(given, words[:1]), (middle, words[1:surname])] if middle else [(given, words[:surname])]
    meanings = [
        (model, interpret(model, " ".join(share), context))
        for model, share in (*shares, (family, words[surname:]))
        if share
    ]
    return tuple((model, found[0]) for model, found in meanings) if all(found for _, found in meanings) else ()
