"""Kinds of answer: how a question asks for each, and what one looks like on a page."""

import re
from dataclasses import dataclass

from sayward.context.keywords import MONTHS, keywords


@dataclass(frozen=True, eq=False)
class Kind:
    asked_by: re.Pattern[str]
    looks_like: re.Pattern[str]
    # A question's words that only ask for this kind, and that its answer need not repeat.
    implied: frozenset[str]
    # Nothing else on a page looks like it, so it answers a question that has no other words.
    is_distinct: bool


def _kind(asked_by: str, looks_like: str, implied: str = "", is_distinct: bool = False) -> Kind:
    return Kind(re.compile(rf"\b(?:{asked_by})\b"), re.compile(looks_like), frozenset(keywords(implied)), is_distinct)


_MONTH = "(?:" + "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS) + "|sept)"
_CLOCK = r"(?i:\b\d{1,2}(?:[:.]\d\d)? ?[ap]\.?m\b|\b\d{1,2}:\d\d\b|\b(?:noon|midday|midnight|closed|24 hours)\b|24/7)"
_DATE = (
    rf"(?i:\b{_MONTH}\b\.?,? \d|\d(?:st|nd|rd|th)?[ -](?:of )?{_MONTH}\b|\b\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}\b|\bago\b)"
)
_YEAR = r"\b(?:1[0-9]|20)\d\d\b"
_NUMBER = (
    r"(?i:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|"
    r"sixty|seventy|eighty|ninety|hundreds?|thousands?|millions?|dozens?|half)\b)"
)
_SPAN = (
    rf"(?:{_NUMBER}|\b(?:an?|few|several|next|same)\b)[\w -]{{0,12}}?(?i:(?:sec|min|hour|hr|day|night|week|month|year))"
)
_NAME = r"[A-Z][\w'’.-]+"
_STREET = (
    r"\b\d+[A-Za-z]?,? (?:[A-Z\d][\w.'’]* ){1,4}(?i:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|"
    r"place|square|court|parkway|pkwy|highway|hwy|plaza|terrace|row|close)\b|\bP\.? ?O\.? Box \d|"
    r"\b[A-Z][a-z]+,? [A-Z]{2},? \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"
)
_TELEPHONE = (
    r"(?<![\w/.=-])(?:\+\d[\d ().-]{7,16}\d|(?:1[ .-])?\(?\d{3}\)?[ .-]{1,3}\d{3}[ .-]\d{4}|"
    r"\(?0\d{1,4}\)?[ -]\d{3,4}[ -]?\d{3,4}|"
    r"1[ .-]\d{3}[ .-][A-Z\d-]{7,9}|1[38]00 \d{3} \d{3})(?![\w/])|"
    r"(?i:\b(?:tel|phone|telephone|call|fax)\b)\D{0,12}\d[\d ().-]{5,}\d"
)

PRICE = _kind(
    r"how much (?:is|are|was|were|for|to|(?:do|does|did|will|would) (?!.*\b(?:weigh|hold|need|use)\b)\w+)|how much$|"
    r"prices?|costs?|fees?|how expensive",
    r"[$£€¥₹] ?\d|\d ?[$£€¥₹]|\b(?:USD|EUR|GBP|AUD|CAD|Rs\.?|R) ?\d|"
    r"(?i:\d ?(?:usd|eur|gbp|dollars?|euros?|pounds|pence|cents)\b|\b(?:is|are) free\b|^free\b|: free\b|no charge)",
    "much price cost fee expensive charge pay",
    is_distinct=True,
)
PHONE = _kind(
    r"(?:tele)?phone numbers?|(?:contact|fax|their|your) number|number (?:\w+ ){0,3}(?:call|ring)|the (?:tele)?phone$",
    _TELEPHONE,
    "phone telephone number contact call ring",
    is_distinct=True,
)
EMAIL = _kind(
    r"e ?mail address|(?:the|their|your|an|contact) e ?mail$", r"\w@[\w-]+\.\w", "e mail email address contact", True
)
ADDRESS = _kind(
    r"(?<!web )(?<!ip )address|post ?code|zip code|where (?:are (?:they|you)|is (?:it|this))(?: located| based)?$",
    _STREET,
    "address street postal mailing located based postcode post zip code",
    is_distinct=True,
)
TIME = _kind(
    r"what times?|how (?:late|early)|(?:opening|business|office|the|their|your) hours|(?:opening|closing) times?|"
    r"when (?:do|does|is|are|will) .*\b(?:open|close|shut)",
    _CLOCK,
    "time hours late early",
)
DURATION = _kind(r"how (?:long (?:do|does|did|will|can|to)|soon|quickly)", _SPAN, "long take last soon quickly")
DATE = _kind(r"(?:what|which) (?:date|day|month|year)|the date", f"{_DATE}|{_YEAR}|[a-z]day\\b", "date day month year")
WHEN = _kind(
    r"^whens?", rf"{_DATE}|{_CLOCK}|{_YEAR}|{_SPAN}|[a-z]day|(?i:\b(?:{_MONTH}|spring|summer|autumn|winter)\b)"
)
COUNT = _kind(r"how (?:many|much|long|old|big|large|far|tall|high|wide|deep|heavy|fast)", _NUMBER, "many much long")
AUTHOR = _kind(
    r"who (?:wrote|posted)(?: (?:this|it|the))?(?: (?:article|post|story|page|piece|review|blog))*$|"
    r"(?:who is|whos|whats|what is) the (?:author|writer)(?: of (?:this|it|the)(?: \w+)?)?$|"
    r"(?:this|it)(?: \w+)? (?:written )?by$",
    r"(?:^|(?i:written|posted|published|words|story|reviewed|\d|[|·•]|\d [ap]m),? )(?:[Bb]y|BY):? [A-Z]|"
    r"(?i:\bposted by \w|^author:? \w)",
    "wrote posted author article post story piece review blog",
    is_distinct=True,
)
PERSON = _kind(r"^(?:who|whos|whom|whose)", rf"\S {_NAME}|{_NAME} {_NAME}|^{_NAME} [a-z]+ed\b", "name")
PLACE = _kind(
    r"^wheres? .*\b(?:held|based|located|born|from|made|live|take place|happen)",
    rf"\S {_NAME}",
    "held located take place happen",
)
# The first that a question fits is the one that it asks for.
KINDS = (PHONE, EMAIL, ADDRESS, PRICE, TIME, DURATION, DATE, WHEN, COUNT, AUTHOR, PERSON, PLACE)
