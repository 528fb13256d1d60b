"""Reads some words as the value of one field."""

import re
from collections.abc import Callable
from dataclasses import replace

from sayward.filling import dates, figures, ranges, texts, times
from sayward.filling.meaning import Context, Meaning
from sayward.filling.models import FieldModel
from sayward.filling.named_days import with_plain_days
from sayward.filling.write import write
from sayward_lm.grammar_files import grammar_rules
from sayward_lm.parsing import Match, Parser
from sayward_lm.places import town_names
from sayward_lm.srgs.semantics import Value
from sayward_lm.values import Entry, Lookup
from sayward_lm.words import match_key

_MONTH_RULE = "date.gram#month_and_year"
_MEANINGS_OF_RULE: dict[str, Callable[[Value, FieldModel, Context], list[Meaning]]] = {
    "date.gram": dates.date_meanings,
    _MONTH_RULE: dates.month_meanings,
    "time.gram": times.time_meanings,
    "number.gram": figures.number_meanings,
    "money.gram": figures.money_meanings,
    "phone.gram": figures.phone_meanings,
    "postcode.gram": figures.postcode_meanings,
    "card.gram": figures.card_meanings,
    "spelling.gram": figures.code_meanings,
    "email.gram": texts.email_meanings,
    "url.gram": texts.url_meanings,
}
_RULE_OF_INPUT = {"date": "date.gram", "month": _MONTH_RULE, "time": "time.gram", "range": "number.gram"}
# Longer than any one value that a grammar describes.
_LONGEST_VALUE = 200
PART_OF_A_NAME, _SURE_SOUND = 0.9, 0.86
_UNLISTED = -4.0
_SENTENCE_OPENING = re.compile(r"(from|to|i) ", re.I)
_YES_OR_NO = re.compile(
    r"(?P<yes>yes|yeah|yep|sure|of course)(,? (please|(i|we) (am|are|do|have|would|will|can)))?"
    r"|(no|nope|nah)(,? (thanks|thank you|(i['’]?m|i am|we are) not|(i|we) (do|have|would|wo|ca)n['’]?t))?",
    re.I,
)


def rule_of(model: FieldModel) -> str | None:
    """The grammar rule that a field's values follow, if there is one."""
    field, kind = model.field, model.field.controls[0].node.input_type
    if field.shape == "split":
        if model.grammar == "date.gram" and not any(part.endswith("-day") for part in field.control_types):
            return _MONTH_RULE
        return model.grammar
    if model.closed:
        # A list of times or numbers takes whatever its grammar says that is also on the list.
        is_numeric = sum(choice.text[:1].isdigit() for choice in field.choices) > len(field.choices) / 2
        return "time.gram" if model.type == "time" else "number.gram" if is_numeric else None
    if field.controls[0].role == "slider":
        return "number.gram"
    if kind in _RULE_OF_INPUT:
        return _RULE_OF_INPUT[kind]
    return _MONTH_RULE if model.type == "cc-exp" else model.grammar or ("number.gram" if kind == "number" else None)


def interpret(model: FieldModel, text: str, context: Context) -> list[Meaning]:
    """Possible values first and likeliest first, then refusals. Empty if the words are no such value."""
    rule = rule_of(model)
    listed = [Meaning(entry_value(e, model, text), -0.7 * n) for n, e in enumerate(_exact(model, text))]
    meanings = listed or (_by_grammar(rule, text, model, context) if rule else [])
    if not meanings and (model.type == "username-or-email" or model.vague):
        meanings = [m for m in _by_grammar("email.gram", text, model, context) if not m.refusal]
    if not meanings and model.vague:
        meanings = _other_than_a_town(text, model, context)
    if not meanings and (rule is None or model.closed):
        meanings = _by_letters(text, model)
    return ranked(meanings, model, context)


def ranked(meanings: list[Meaning], model: FieldModel, context: Context) -> list[Meaning]:
    best: dict[str, Meaning] = {}
    for meaning in sorted(meanings, key=lambda meaning: -meaning.weight):
        if meaning.value not in best or (best[meaning.value].refusal and not meaning.refusal):
            refusal = meaning.refusal or write(model, meaning, context.page).refusal
            best[meaning.value] = dates.doubted_if_expired(replace(meaning, refusal=refusal), model, context.today)
    # A strained reading must not stand in for a plain one that is impossible.
    floor = max((meaning.weight for meaning in best.values()), default=0) - 2.6
    return sorted((m for m in best.values() if m.weight > floor), key=lambda m: (bool(m.refusal), -m.weight))


def _exact(model: FieldModel, text: str) -> list[Entry]:
    if not model.values:
        return []
    entries = model.values.exact(text)
    if not entries and model.closed and (found := _YES_OR_NO.fullmatch(texts.without_full_stop(text))):
        return model.values.exact("yes" if found["yes"] else "no")
    return entries


def entry_value(entry: Entry, model: FieldModel, text: str) -> str:
    """A spoken city stays a city, so that Sayward never picks one of its airports unasked."""
    node = model.field.controls[0].node
    wants_code = node.attr("maxlength") in ("2", "3") or re.search(r"\b(code|iata)\b", model.field.label, re.I)
    if model.closed or not entry.group or wants_code:
        codes = (code for code in entry.codes if str(len(code)) == node.attr("maxlength"))
        return entry.value if model.closed else next(codes, entry.value)
    city = entry.group.partition(",")[0]
    if match_key(text) in map(match_key, (city, f"{city} city", *town_names(city, "US"))):
        return city
    # "Portland, Maine" is not the Portland that a site would suggest first.
    return entry.group if match_key(text) == match_key(entry.group) else entry.value


def _by_grammar(rule: str, text: str, model: FieldModel, context: Context) -> list[Meaning]:
    if len(text) > _LONGEST_VALUE:
        return []
    written = texts.without_full_stop(text)
    if rule == "date.gram":
        written = with_plain_days(written, context.today)
    elif rule in ("postcode.gram", "spelling.gram"):
        if rule == "spelling.gram" and re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z]{2})[A-Za-z\d]+", written):
            return [Meaning(written)]
        written = texts.separate_letters(written)
    elif rule in ("email.gram", "url.gram"):
        written = re.sub(r"(?<=\b[A-Z])[-.](?=[A-Z]\b)", " ", written)
    matches = Parser(grammar_rules(), written).whole(rule)
    if rule in ("email.gram", "url.gram"):
        # The others differ only in taking "dot" for part of a name.
        matches = matches[:1]
    return [meaning for match in matches for meaning in meanings_of(match, rule, model, context)]


def meanings_of(match: Match, rule: str, model: FieldModel, context: Context) -> list[Meaning]:
    meanings = [
        replace(m, weight=m.weight + match.weight) for m in _MEANINGS_OF_RULE[rule](match.value, model, context)
    ]
    if not (model.closed and model.values):
        return meanings
    return [
        replace(meaning, value=entry.value)
        for meaning in meanings
        if meaning.value
        for entry in _listed(meaning.value, rule, model)
    ]


def _listed(value: str, rule: str, model: FieldModel) -> list[Entry]:
    assert model.values
    if rule == "time.gram":
        spoken = times.spoken_time(value)
        keys = {match_key(form) for form in (value, spoken, f"0{spoken}", spoken.replace(":00", ""))}
        return [entry for entry in model.values.entries if match_key(entry.value) in keys]
    starts_so = re.compile(rf"0*{re.escape(value.lstrip('0'))}(?: [^\d]*)?")
    entries = [entry for entry in model.values.entries if starts_so.fullmatch(entry.value)]
    if not entries and re.fullmatch(r"\d+(\.\d+)?", value):
        entries = [entry for entry in model.values.entries if ranges.holds(entry.value, float(value))]
    return entries[:1]


def _other_than_a_town(text: str, model: FieldModel, context: Context) -> list[Meaning]:
    """A number, a date, or a station's or airport's code. A number comes first, since "125" could be a date."""
    if found := _by_grammar("number.gram", text, model, context) or _by_grammar("date.gram", text, model, context):
        return found
    word = texts.spelled(text, model) or ""
    return [Meaning(word.upper())] if len(word) == 3 and not _exact(model, word) else []


def _by_letters(text: str, model: FieldModel) -> list[Meaning]:
    word = texts.spelled(text, model)
    if word and (entries := _exact(model, word)):
        return [Meaning(entry_value(entries[0], model, word))]
    is_list = model.closed or model.type in ("airport", "country") or model.type.endswith("-month")
    near = [_near(lookup, model) for lookup in model.values.lookup(word or text)] if model.values and is_list else []
    if model.closed or any(not meaning.doubtful for meaning in near):
        return near
    if model.type == "airport" or (model.vague and _SENTENCE_OPENING.match(text)):
        return near or [
            replace(meaning, doubtful=True, weight=_UNLISTED) for meaning in texts.free_text(word or text, model)
        ]
    return [replace(meaning, free=word is None) for meaning in texts.free_text(word or text, model)]


def _near(lookup: Lookup, model: FieldModel) -> Meaning:
    # In a list of thousands, nearly any word is part of some name.
    is_part = lookup.likeness == PART_OF_A_NAME
    sure = lookup.likeness >= PART_OF_A_NAME if model.closed else lookup.likeness >= _SURE_SOUND and not is_part
    return Meaning(lookup.entry.value, (lookup.likeness - 1) * 10 + _UNLISTED / 2 * (not sure), doubtful=not sure)
