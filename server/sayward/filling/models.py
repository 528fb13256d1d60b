"""Gives each field its model: the values that it may take, or the grammar that they follow."""

from collections.abc import Sequence
from dataclasses import dataclass

from sayward.filling.form import Field
from sayward_lm.values import Entry, ValueSet

# The file in grammars/ for each type of field.
GRAMMAR_OF_TYPE = {
    **dict.fromkeys(("date", "bday", "cc-exp"), "date.gram"),
    **dict.fromkeys(("number", "date-day", "bday-day", "date-year", "bday-year", "cc-exp-year"), "number.gram"),
    **dict.fromkeys(("tel", "tel-part", "tel-country-code"), "phone.gram"),
    **dict.fromkeys(("postal-code", "house-number"), "postcode.gram"),
    **dict.fromkeys(("cc-number", "cc-csc"), "card.gram"),
    **dict.fromkeys(("one-time-code", "id-number", "captcha"), "spelling.gram"),
    "time": "time.gram",
    "money": "money.gram",
    "email": "email.gram",
    "url": "url.gram",
}


@dataclass(frozen=True, eq=False)
class FieldModel:
    field: Field
    # The field's own type, unless a site pack gives another.
    type: str
    values: ValueSet | None = None
    # Where the values come from, in a few words: "its options", "prebuilt airports".
    source: str = ""
    # Nothing but one of `values` may go into the field.
    closed: bool = False

    @property
    def grammar(self) -> str | None:
        return GRAMMAR_OF_TYPE.get(self.type)


def model_fields(fields: Sequence[Field]) -> list[FieldModel]:
    """One model for each field, in the same order. A choice's entry has its text as its value."""
    return [
        FieldModel(f, f.type, ValueSet(Entry(c.text) for c in f.choices), "its options", True)
        if f.choices
        else FieldModel(f, f.type)
        for f in fields
    ]
