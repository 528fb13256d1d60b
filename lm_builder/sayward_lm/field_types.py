"""The types of field, and which of them each field of a form has."""

from collections.abc import Sequence

import numpy as np

from sayward_lm.field_clues import Clues
from sayward_lm.field_network import FieldNetwork, shipped_network

_TYPES_OF_CLASS = {
    "person-name": "name given-name additional-name family-name cc-name",
    "honorific": "honorific-prefix",
    "login": "username username-or-email",
    "password": "current-password new-password password",
    "tel": "tel tel-country-code tel-part",
    "street": "street-address address-line2 house-number",
    "city": "address-level2 address-level3",
    "region": "address-level1",
    "date": "date bday",
    "day": "date-day bday-day",
    "month": "date-month bday-month cc-exp-month",
    "year": "date-year bday-year cc-exp-year",
    **{
        alone: alone
        for alone in "email one-time-code country postal-code organization cc-number cc-csc cc-type cc-exp sex url "
        "search number id-number comment captcha other airport time money".split()
    },
}
# Types of one class are said in the same way.
CLASS_OF_TYPE = {kind: name for name, kinds in _TYPES_OF_CLASS.items() for kind in kinds.split()}
TYPES = tuple(CLASS_OF_TYPE)


_SAME_CLASS = np.array([[CLASS_OF_TYPE[a] == CLASS_OF_TYPE[b] for b in TYPES] for a in TYPES], np.float32)

# What the browser itself lets into such an input.
_TYPES_OF_INPUT = {
    "date": ("date", "bday"),
    "datetime-local": ("date",),
    "month": ("date", "cc-exp"),
    "week": ("date",),
    "time": ("time",),
    "url": ("url",),
    "email": ("email", "username-or-email"),
    "range": ("number", "money"),
    "password": ("current-password", "new-password", "password", "cc-csc", "cc-number", "one-time-code", "id-number"),
    **dict.fromkeys(("checkbox", "switch"), ("other",)),
}
_TYPE_OF_TOKEN = {
    **{kind: kind for kind in TYPES},
    **dict.fromkeys(("tel-national", "tel-local"), "tel"),
    **dict.fromkeys(("tel-area-code", "tel-local-prefix", "tel-local-suffix", "tel-extension"), "tel-part"),
    "address-line1": "street-address",
    "address-line3": "address-line2",
    "country-name": "country",
    "cc-given-name": "given-name",
    "cc-family-name": "family-name",
    "transaction-amount": "money",
}
# Sites put these on any field, to steer password managers or to turn autofill off.
_MISUSED_TOKENS = ("new-password", "one-time-code", "username", "other")
# Added to a type's logit: it settles any doubt, yet yields where everything else on the field disagrees.
_TOKEN_WEIGHT = 3.0


def classify(form: Sequence[Clues], network: FieldNetwork | None = None) -> list[str]:
    """The type of each field, given all those of one form in order."""
    if not form:
        return []
    logits = (network or shipped_network(TYPES)).logits(form)
    declared = [_declared_type(clues) for clues in form]
    for row, clues, token in zip(logits, form, declared, strict=True):
        if token and token not in _MISUSED_TOKENS:
            row[TYPES.index(token)] += _TOKEN_WEIGHT
        if allowed := _TYPES_OF_INPUT.get(clues.kind):
            row[[kind not in allowed for kind in TYPES]] = -np.inf
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    # The class comes first, so that three kinds of name do not split their vote.
    in_best_class = _SAME_CLASS[(odds @ _SAME_CLASS).argmax(axis=1)]
    return [TYPES[best] for best in (odds * in_best_class).argmax(axis=1)]


def _declared_type(clues: Clues) -> str | None:
    tokens = clues.attributes.get("autocomplete", "").lower().split()
    return next((_TYPE_OF_TOKEN[token] for token in reversed(tokens) if token in _TYPE_OF_TOKEN), None)
