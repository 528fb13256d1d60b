"""The types of field, and which of them each field of a form has."""

from collections.abc import Sequence

from sayward_lm.field_clues import Clues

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


def classify(form: Sequence[Clues]) -> list[str]:
    """The type of each field, given all those of one form in order."""
    return [next((t for t in (c.attributes.get("autocomplete"), c.kind) if t in TYPES), "other") for c in form]
