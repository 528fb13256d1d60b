"""Reads a noun phrase such as "the third checkbox" or "the button called Save"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from sayward.grounding.features import place_named
from sayward.grounding.target import ROLE_NOUNS, Suits
from sayward.grounding.wording import plain_words
from sayward.page.controls import Control
from sayward.planning.quoting import QUOTED, quotation_in, unsealed
from sayward_lm.words import terms

_Item = TypeVar("_Item")

COUNT = r"\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
NTH = (
    r"\d+(?:st|nd|rd|th)|tenth|eleventh|twelfth|\w+teenth|"
    r"(?:twenty[- ])?(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)"
)
_TO_LAST = r"[- ](?:to[- ])?last"
_ORDINAL = rf"(?:{NTH}){_TO_LAST}|next[- ]to[- ]last|{NTH}|last|final|top|bottom"
POSITION = re.compile(rf"\b(?:{_ORDINAL})\b|(?:\bnumber |#)(?:{COUNT})\b", re.I)
PRONOUN = re.compile(r"it|them|him|her|(?:that|this|the same)(?: \w+)?", re.I)
# The comma of "1,000" separates nothing.
SEPARATOR = re.compile(r",? and |(?!(?<=\d),\d{3}\b), ?| & | as well as | plus ", re.I)
SMALL_WORDS = frozenset(
    "a an the and or then to of in on at for with from by as it its is are this that these those my me your you i we "
    "us he she him her them his our their up out off down please all any some what where who how when".split()
)
EXCEPT = r"(?:except(?: for)?|apart from|other than|but(?: not)?|besides|excluding|(?<=, )not)"
FROM_A_FIELD = re.compile(r" (?:from|in|on|with|using|for|as|under) ", re.I)


def number_in(words: str) -> int:
    return int(terms(words)[0])


def place_of(position: str) -> int | None:
    if (found := re.fullmatch(f"({NTH}){_TO_LAST}", position, re.I)) and (place := place_of(found[1])):
        return -place
    return place_named(plain_words(position.replace("#", "number ")))


def at_place(place: int | None, items: Sequence[_Item]) -> list[_Item]:
    """The one at that place, if there is one."""
    return [items[place - (place > 0)]] if place and abs(place) <= len(items) else []


def is_closed(control: Control) -> bool:
    return control.node.attr("aria-expanded") == "false" or control.node.tag in ("summary", "h2", "h3", "h4")


def is_list(control: Control) -> bool:
    return bool(control.options) or control.is_dropdown or control.role in ("listbox", "combobox")


def anything(_: Control) -> bool:
    return True


def _role(*roles: str) -> Suits:
    return lambda control: control.role in roles


_KINDS: dict[str, Suits] = {
    **{noun: _role(*roles) for noun, roles in ROLE_NOUNS.items()},
    r"switch|toggle": _role("checkbox", "switch"),
    r"text ?area": lambda control: control.is_multiline,
    r"(?:input )?text ?(?:box|field|input)|input(?: field| box)?": lambda c: c.takes_text and c.role != "slider",
    r"text": lambda control: control.takes_text and not control.is_multiline,
    r"(?:empty|blank) (?:text ?)?(?:box|field|area|one)": lambda control: control.takes_text and not control.value,
    r"field": lambda control: control.is_field,
    r"box|bar": lambda control: control.takes_value or control.checked is not None,
    r"slider|fader": _role("slider"),
    r"spinner|stepper|spin ?(?:box|button)": lambda c: c.role == "spinbutton" or c.node.input_type == "number",
    r"(?:scroll(?:ing)? |drop[- ]?down |select )?list(?: ?box)?": is_list,
    r"drop[- ]?down(?: menu)?|select (?:box|menu)|picker": is_list,
    r"section|accordion|panel|folder|branch|node|group|category": is_closed,
    r"icon|symbol|picture|image": lambda control: len(control.text) < 3,
    r"menu item|menu|option|item|entry|choice|page|screen|file|document|setting|widget|element|control|one|result|"
    r"search result|suggestion|word": anything,
}
_NOUN = "|".join(_KINDS)
_DETERMINER = re.compile(r"(?:(?P<any>an?|any|some)|the|my|our|your|this|that|their|his|her|its)\s+", re.I)
_CALLED = (
    r"(?:(?:that is |which is )?(?:called|named|label+ed|titled|marked|saying|reading)|(?:that|which) (?:says|reads)|"
    r"with (?:the |an? )?(?:text|label|name|title|icon))"
)
_POINTING = re.compile(r"\s+(?:below|above|here|there|shown|provided|on (?:the|this) page)$", re.I)
# In 'the "Delete" for Ann' the quotation is not the whole story.
_SAYS_WHERE = re.compile(r"\b(for|on|in|of|from|by|under|inside|next to|beside|and|all|every|each)\b|['’]s\b|,", re.I)
_MOST_WORDS_ROUND_A_QUOTATION = 7


@dataclass(frozen=True)
class Reference:
    name: str = ""
    kind: Suits | None = None
    # From 1, or from -1 at the end.
    place: int | None = None
    # Any that fits will do.
    indefinite: bool = False
    quoted: bool = False


def readings(phrase: str) -> Iterator[Reference]:
    """The most literal first: "Tab 2" may be a name, or the second tab."""
    phrase, quotations = phrase.strip(" ,:"), re.findall(QUOTED, phrase)
    yield Reference(unsealed(phrase), quoted=bool(quotations))
    determiner = _DETERMINER.match(phrase)
    rest = _POINTING.sub("", phrase[determiner.end() :] if determiner else phrase)
    bare = Reference(unsealed(rest), indefinite=bool(determiner and determiner["any"]), quoted=bool(quotations))
    yield bare
    yield from _with_kinds(rest, bare)
    if position := POSITION.match(rest):
        words, placed = rest[position.end() :].strip(), replace(bare, place=place_of(position[0]))
        if not kind_of(words):
            yield replace(placed, name=unsealed(words))
        yield from _with_kinds(words, placed)
    elif len(quotations) == 1 and len(rest.split()) <= _MOST_WORDS_ROUND_A_QUOTATION and not _SAYS_WHERE.search(rest):
        yield replace(bare, name=unsealed(quotations[0]), kind=anything)


def _with_kinds(words: str, reference: Reference) -> Iterator[Reference]:
    for name, noun in _names_and_nouns(words):
        kind = kind_of(noun) or anything
        # "A 'radio' widget" names a kind.
        if kind is anything and reference.indefinite and (named_kind := kind_of(unsealed(name))):
            yield replace(reference, name="", kind=named_kind, quoted=False)
        yield replace(reference, name=unsealed(name), kind=kind)
        if number := re.fullmatch(rf"(?:#|number )?({COUNT})", name, re.I):
            yield Reference("", kind, number_in(number[1]))


def kind_of(noun: str) -> Suits | None:
    return next((kind for pattern, kind in _KINDS.items() if re.fullmatch(f"(?:{pattern})(?:e?s)?", noun, re.I)), None)


def is_only_a_kind(phrase: str) -> bool:
    """Such as "the menu" or "the list below"."""
    return any(reading.kind and not reading.name and not reading.place for reading in readings(phrase))


def _names_and_nouns(words: str) -> Iterator[tuple[str, str]]:
    if kind_of(words):
        yield "", words
        return
    if found := re.fullmatch(rf"((?:\w+ ){{0,4}}?\w+) {_CALLED} (.+)", words, re.I):
        yield found[2], found[1]
    if found := re.fullmatch(rf"(.+?) ({_NOUN})(?:e?s)?", words, re.I):
        yield found[1], found[2]
    if found := re.fullmatch(rf"({_NOUN})(?:e?s)? (.+)", words, re.I):
        yield found[2], found[1]


def plainest(phrase: str) -> Reference:
    """The reading to search by, when nothing in sight fits."""
    options = list(readings(phrase))
    if (quotation := quotation_in(phrase)) is not None:
        return Reference(quotation, options[-1].kind, quoted=True)
    return next((o for o in options if o.name and o.kind and not o.place), options[1])
