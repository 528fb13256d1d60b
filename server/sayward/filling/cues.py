"""The words by which a sentence points at a field, and the words that mean nothing to a form."""

import re

from sayward.filling.models import FieldModel
from sayward_lm.words import words_of

# May stand between a cue and its value: "my phone number is", "leaving on".
LINKS = frozenset("is are be will would should of on at as my our the a an was its it for in to with".split())
FILLERS = LINKS | frozenset(
    """i id im ill we wed were me us you can could please like want wanna need have get give make let lets and
    also plus then but so um uh okay ok hi hello thanks thank just about around by from that this there some
    book order reserve find search show look looking buy take go going fly flying flight flights travel
    travelling traveling trip ticket tickets seat seats table room stay staying live living set put add use enter
    fill type select choose pick change check tick am do send prefer one size class people person guests
    add-on too out up into next""".split()
)
NEGATIONS = frozenset("no not without dont hold skip except never uncheck untick remove".split())

_OF_TYPE = {
    "name": "name called im am",
    "given-name": "first given name",
    "family-name": "last family surname name",
    "email": "email e mail address",
    "tel": "phone telephone mobile cell number call reach",
    "postal-code": "zip postcode postal post code",
    "street-address": "street address live",
    "address-level2": "city town in",
    "address-level1": "state province",
    "country": "country",
    "bday": "born birthday birth date",
    "date": "date on",
    "time": "time at",
    "money": "amount price",
    "organization": "company work",
    "url": "website site",
    "username": "username user name login",
}
# Words that people use for a field whose label matches the pattern.
_OF_LABEL = {
    r"\b(from|origin|depart|leav|pick.?up|outbound|start|check.?in)": "from leaving leave departing depart out "
    "starting start checking arriving",
    r"\b(to|destination|arriv|going|drop.?off)": "to into going arriving",
    r"\b(return|inbound|end|until|check.?out)": "return returning back coming until till to through ending checking",
    r"\b(adult|passenger|travell?er|guest|people|person|party|seat|ticket)": "adult passenger traveler traveller "
    "guest people person party seat ticket for",
    r"\b(child|kid)": "child children kid",
    r"\b(infant|bab)": "infant baby babies",
    r"\b(quantity|qty|how many)": "quantity many",
    r"\bage\b": "aged year old",
}
_NOT_CUES = frozenset("a an the your you my of please enter select choose is what optional required and or i".split())


def singular(word: str) -> str:
    return re.sub(r"(?<=[a-z]{2}[^s])s$", "", word)


def cue_words(model: FieldModel) -> frozenset[str]:
    label = model.field.label.lower()
    extra = [words for pattern, words in _OF_LABEL.items() if re.search(pattern, label)]
    words = [*words_of(label), *" ".join([_OF_TYPE.get(model.type, ""), *extra]).split()]
    return frozenset(map(singular, words)) - _NOT_CUES
