"""Gives each field its model: the values that it may take, or the grammar that they follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from sayward.filling.form import Field
from sayward.filling.identity import Clues
from sayward.filling.packs import FieldRule, SitePacks
from sayward.filling.topic import vague_fields
from sayward.page.page import Page
from sayward_lm.prebuilt import prebuilt, with_known_aliases
from sayward_lm.values import Entry, ValueSet
from sayward_lm.words import match_key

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

PREBUILT_OF_TYPE = {
    "airport": "airports",
    "address-level2": "cities",
    "address-level1": "states",
    "country": "countries",
    **dict.fromkeys(("date-month", "bday-month", "cc-exp-month"), "months"),
}

# Two fields of one of these types take the same values, whatever their labels.
_LISTED_TYPES = {*PREBUILT_OF_TYPE, "honorific-prefix", "sex", "cc-type"}

_ANY_TOWN = FieldRule(match=Clues(), type="address-level2")

YES_OR_NO = ValueSet(
    [
        Entry("yes", ("on", "yes please", "checked", "ticked", "true")),
        Entry("no", ("off", "no thanks", "unchecked", "unticked", "false")),
    ]
)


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
    # The prebuilt model that `values` is, if it is one.
    prebuilt: str | None = None
    # Its label suits a date or an email address as well as a place.
    vague: bool = False

    @property
    def grammar(self) -> str | None:
        return GRAMMAR_OF_TYPE.get(self.type)


def model_fields(page: Page, fields: Sequence[Field], packs: SitePacks) -> list[FieldModel]:
    """One model for each field, in the same order. A choice's entry has its text as its value.

    The same content gives the same ValueSet object, so what is built from one survives changes to the page.
    """
    return model_on_page(page, fields, packs.rules_for(page, fields))


def model_on_page(page: Page, fields: Sequence[Field], rules: Mapping[Field, FieldRule]) -> list[FieldModel]:
    vague = vague_fields(page, fields) - rules.keys()
    models = model_with_rules(fields, {**rules, **dict.fromkeys(vague, _ANY_TOWN)})
    return [replace(model, vague=True) if model.field in vague else model for model in models]


def model_with_rules(fields: Sequence[Field], rules: Mapping[Field, FieldRule]) -> list[FieldModel]:
    models = [_own_model(field, rules.get(field)) for field in fields]
    lists = [model for model in models if model.values and (model.field.choices or model.field.suggestions)]
    return [_borrowing(model, lists) if _lacks_values(model) else model for model in models]


def _own_model(field: Field, rule: FieldRule | None) -> FieldModel:
    model = FieldModel(field, (rule and rule.type) or field.type)
    known = (rule and rule.prebuilt) or PREBUILT_OF_TYPE.get(model.type)
    if field.shape == "switch":
        return replace(model, values=YES_OR_NO, source="yes or no", closed=True)
    if field.choices:
        values, source = _offered(tuple(choice.text for choice in field.choices), known), "its options"
        if rule and rule.value_set:
            values, source = _with_aliases(values, rule.value_set), f"{source}, with names from {_source(rule)}"
        elif rule and rule.prebuilt:
            source += f", with names from prebuilt {rule.prebuilt}"
        return replace(model, values=values, source=source, closed=True)
    if rule and rule.value_set:
        return replace(model, values=rule.value_set, source=_source(rule))
    if rule and rule.prebuilt:
        return _with_prebuilt(model, rule.prebuilt)
    if field.suggestions:
        return replace(model, values=_offered(field.suggestions, known), source="its suggestions")
    return model


def _source(rule: FieldRule) -> str:
    return rule.source or "a site pack"


def _lacks_values(model: FieldModel) -> bool:
    is_secret = model.field.controls[0].node.secret
    return model.values is None and model.field.shape == "text" and not model.grammar and not is_secret


def _borrowing(model: FieldModel, lists: Sequence[FieldModel]) -> FieldModel:
    """With the list of a matching field on another form, or else the prebuilt model for its type."""
    elsewhere = [other for other in lists if other.field.form != model.field.form]
    label = match_key(model.field.label) if elsewhere else ""
    matching = [other for other in elsewhere if label and match_key(other.field.label) == label]
    matching += [other for other in elsewhere if other.type == model.type and other.type in _LISTED_TYPES]
    if matching:
        return replace(model, values=matching[0].values, source=f"the field {matching[0].field.label} of another form")
    return _with_prebuilt(model, PREBUILT_OF_TYPE[model.type]) if model.type in PREBUILT_OF_TYPE else model


def _with_prebuilt(model: FieldModel, name: str) -> FieldModel:
    return replace(model, values=prebuilt(name), source=f"prebuilt {name}", prebuilt=name)


@lru_cache(maxsize=512)
def _offered(texts: tuple[str, ...], known: str | None) -> ValueSet:
    distinct = tuple(dict.fromkeys(texts))
    return with_known_aliases(distinct, known) if known else ValueSet(map(Entry, distinct))


@lru_cache(maxsize=128)
def _with_aliases(choices: ValueSet, supplied: ValueSet) -> ValueSet:
    """The same values, each also called what the supplied entry for it is called."""
    by_value = {match_key(entry.value): entry for entry in supplied.entries}

    def merged(choice: Entry) -> Entry:
        key = match_key(choice.value)
        found = [by_value[key]] if key and key in by_value else supplied.exact(choice.value)
        if len(found) != 1:
            return choice
        names = dict.fromkeys((*choice.aliases, found[0].value, *found[0].aliases))
        aliases = tuple(name for name in names if name != choice.value)
        return replace(choice, aliases=aliases, count=found[0].count, codes=choice.codes + found[0].codes)

    return ValueSet(map(merged, choices.entries))


def is_secret(model: FieldModel) -> bool:
    return model.type in ("cc-number", "cc-csc", "one-time-code") or model.field.controls[0].node.secret
