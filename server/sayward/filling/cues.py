"""The words by which a sentence points at a field, and the words that mean nothing to a form."""

import re

from sayward.filling.interpret import rule_of
from sayward.filling.models import FieldModel
from sayward.filling.texts import NAME_TYPES, PLACE_TYPES, STREET_TYPES
from sayward_lm.words import singular, words_of

# May stand between a cue and its value: "my phone number is", "leaving on".
LINKS = frozenset("is are be will would should of on at as my our the a an was its it for in to with".split())
FILLERS = LINKS | frozenset(
    """i id im ill we wed were me us you can could please like want wanna need have get give make let lets and
    also plus then but so um uh okay ok hi hello thanks thank just about around by from that this there some
    book order reserve find search show look looking buy take go going fly flying flight flights travel
    travelling traveling trip ticket tickets seat seats table room stay staying live living set put add use enter
    fill type select choose pick change check tick am do send prefer one size class people person guests
    add-on too out up into next or""".split()
)
NEGATIONS = frozenset(
    "no not without dont wont wouldnt cant isnt neither nor hold skip except never uncheck untick remove".split()
)
# A negation reaches its choice across these: "don't really want the", "not very".
WITHIN_NEGATION = frozenset("a an any the to in be want need like have include add send me really very too".split())
# A number before one of these counts it, and so is no answer to a field that asks for something else.
UNITS = frozenset("second minute hour day night week month year".split())
_HESITATION = r"(?:(?:um|uh|er|well|okay|ok|yes|yeah),|um|uh) "
_LEAD_IN = re.compile(
    rf"(?:{_HESITATION})*(?:(?P<vague>it['’]?s|it is|that['’]?s|this is) |(?:my|our|the) (?P<named>[\w -]+?) is )?",
    re.I,
)
_ROUGHLY = re.compile(r"^(?:about|around|roughly) |(?:[ -]?ish| (?:a|per) year| stars?| out of \w+)\.?$", re.I)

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
    "cc-number": "card number",
    "cc-exp": "expiry expiration expire expiring",
    "cc-csc": "cvv cvc security code",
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
    r"\b(return|inbound|end|until|check.?out|drop.?off)": "return returning back coming until till to through "
    "ending checking",
    r"\b(adult|passenger|travell?er|guest|people|person|party|seat|ticket)": "adult passenger traveler traveller "
    "guest people person party seat ticket for",
    r"\b(child|kid)": "child children kid",
    r"\b(infant|bab)": "infant baby babies",
    r"\b(quantity|qty|how many)": "quantity many",
    r"\bage\b": "aged year old im",
    r"\bweight\b": "weigh",
    r"\bdonation\b": "donate",
    r"\bkg\b": "kilo kilogram",
}
_NOT_CUES = frozenset("a an the your you my of please enter select choose is what optional required and or i".split())


def cue_words(model: FieldModel) -> frozenset[str]:
    label = model.field.label.lower()
    extra = [words for pattern, words in _OF_LABEL.items() if re.search(pattern, label)]
    words = [*words_of(label), *" ".join([_OF_TYPE.get(model.type, ""), *extra]).split()]
    return frozenset(map(singular, words)) - _NOT_CUES


def without_lead_in(text: str, model: FieldModel) -> str:
    """The value alone, out of "um, it's Salem", "my email is …" or "around eight"."""
    is_name = model.type in (*NAME_TYPES, *PLACE_TYPES, *STREET_TYPES)
    found, rule = _LEAD_IN.match(text), rule_of(model)
    if not found or not (rule or is_name) or (model.values and model.values.exact(text)):
        return text
    rest = text[found.end() :]
    if found["named"] and not (rule and set(map(singular, words_of(found["named"]))) <= cue_words(model)):
        return text
    # "It's raining" names nobody.
    if found["vague"] and not rule and rest[:1].islower() and not (model.values and model.values.exact(rest)):
        return text
    # Elsewhere "for two" may be the digits 4 and 2.
    rest = re.sub(r"(?i)^for ", "", rest) if model.closed else rest
    return (_ROUGHLY.sub("", rest) if rule in ("number.gram", "money.gram", "time.gram") else rest) or text
