"""Kinds of answer: how a question asks for each, and what one looks like on a page."""

import re
from dataclasses import dataclass

from sayward.grounding.keywords import keywords
from sayward_lm.abbreviations import MONTH_PATTERN


@dataclass(frozen=True, eq=False)
class Kind:
    asked_by: re.Pattern[str]
    looks_like: re.Pattern[str]
    # A question's words that only ask for this kind, and that its answer need not repeat.
    implied: frozenset[str]
    # Its look alone answers a question that has no other words.
    is_distinct: bool


def _kind(asked_by: str, looks_like: str, implied: str = "", is_distinct: bool = False) -> Kind:
    return Kind(re.compile(rf"\b(?:{asked_by})\b"), re.compile(looks_like), frozenset(keywords(implied)), is_distinct)


_MONTH = f"(?:{MONTH_PATTERN})"
_CLOCK = r"(?i:\b\d{1,2}(?:[:.]\d\d)? ?[ap]\.?m\b|\b\d{1,2}:\d\d\b|\b(?:noon|midday|midnight)\b)"
_HOURS = rf"(?i:(?:\d|[ap]\.?m\.?|noon) ?(?:[-–—]|to|till|until) ?{_CLOCK}|\b\d\d?(?:\.\d\d)? ?[-–] ?\d\d?\.\d\d\b)"
_ALL_OR_NO_HOURS = r"(?i:\b(?:closed|24 hours)\b|24/7)"
_DATE = rf"(?i:\b{_MONTH}\b\.?,? \d|\d(?:st|nd|rd|th)?[ -](?:of )?{_MONTH}\b|\b\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}\b)"
_DAY = rf"{_DATE}|\b(?:1\d|20)\d\d\b|[a-z]day|\bago\b|\btomorrow\b"
_NUMBER = (
    r"(?i:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|"
    r"sixty|seventy|eighty|ninety|hundreds?|thousands?|millions?|dozens?|half|unlimited)\b)"
)
_SPAN = (
    rf"(?:{_NUMBER}|\b(?:an?|few|several|next|same)\b)[\w +-]{{0,12}}?"
    r"(?i:(?<![a-z])(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|night|week|month|year|decade)s?\b)"
)
_NAME = r"[A-Z][\w'’.-]+"
_STREET = (
    r"\b\d+[A-Za-z]?,? (?:[A-Z\d][\w.'’]* ){1,4}(?i:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|"
    r"place|square|court|parkway|pkwy|highway|hwy|plaza|terrace|row|close)\b|\bP\.? ?O\.? Box \d"
)
_POSTCODE = r"\b[A-Z][a-z]+,? [A-Z]{2},? \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b"
_TELEPHONE = (
    r"(?<![\w/.=-])(?:\+\d[\d ().-]{7,18}\d|(?:1[ .-])?\(?\d{3}\)?[ .-]{1,3}\d{3}[ .-]\d{4}|"
    r"\(?0\d{1,4}\)?[ -]?\d{3,4}[ -]?\d{3,4}|1[ .-]\d{3}[ .-][A-Z\d-]{7,9}|1[38]00 \d{3} \d{3})(?![\w/])|"
    r"(?i:\b(?:tel|phone|telephone|call|fax)\b)\D{0,12}\d[\d ().-]{5,}\d"
)
_WRITING = "article post story page piece review blog"
_THIS = rf"(?:this|it|the)(?: (?:{_WRITING.replace(' ', '|')}))*"

# A line that gives these for some days states opening hours, whether or not it says so.
OPENING_HOURS = re.compile(rf"^(?!.*{_DATE}).*?(?:{_HOURS}|{_ALL_OR_NO_HOURS})")
PRICE = _kind(
    r"how much (?:is|are|was|were|for|to|(?:do|does|did|will|would) (?!.*\b(?:weigh|hold|need|use)\b)\w+)|how much$|"
    r"prices?|costs?|fees?|how expensive",
    r"[$£€¥₹] ?\d|\d ?[$£€¥₹]|\b(?:USD|EUR|GBP|AUD|CAD|Rs\.?|R) ?\d|^\d+[.,]\d\d$|"
    r"(?i:\d ?(?:usd|eur|gbp|dollars?|euros?|pence|cents)\b|\b(?:is|are) free\b|(?:^|: )free\W*$|no charge)",
    "much price cost fee expensive charge pay",
    is_distinct=True,
)
PHONE = _kind(
    r"(?:tele)?phone numbers?|(?:contact|fax|their|your|service|toll free) number|the number for|"
    r"number (?:\w+ ){0,3}(?:call|ring)|the (?:tele)?phone$",
    _TELEPHONE,
    "phone telephone number contact call ring",
    is_distinct=True,
)
EMAIL = _kind(
    r"e ?mail address|(?:the|their|your|an) (?:\w+ ){0,2}e ?mail$",
    r"\w@[\w-]+\.\w",
    "e mail email address contact",
    is_distinct=True,
)
POSTCODE = _kind(r"post(?:al)? ?code|zip code", _POSTCODE, "postcode postal post zip code", is_distinct=True)
ADDRESS = _kind(
    r"(?<!web )(?<!ip )(?<!to )address|where (?:are (?:they|you)|is (?:it|this))(?: located| based)?$",
    f"{_STREET}|{_POSTCODE}",
    "address street postal mailing located based",
    is_distinct=True,
)
TIME = _kind(
    r"what times?|how (?:late|early)|(?:opening|business|office|the|their|your) hours|(?:opening|closing) times?|"
    r"when (?:do|does|is|are|will) .*\b(?:open|close|shut)",
    f"{_CLOCK}|{_HOURS}|{_ALL_OR_NO_HOURS}",
    "time late early",
)
DURATION = _kind(
    r"how (?:long (?:do|does|did|will|can|to|has|have)|long is .*(?:trial|warranty|guarantee|course|tour|film|wait)|"
    r"soon|quickly)",
    _SPAN,
    "long take last soon quickly",
)
PUBLISHED = _kind(
    rf"(?:when|what date) was {_THIS} (?:published|posted|written)$|date of {_THIS}$|how old is {_THIS}$|"
    r"(?:publication|publish) date$",
    _DATE,
    f"published publication posted written date old {_WRITING}",
    is_distinct=True,
)
DATE = _kind(r"(?:what|which) (?:date|day|month|year)|the (?:\w+ )?date", _DAY, "date day month year")
WHEN = _kind(r"^whens?", rf"{_DAY}|{_CLOCK}|{_HOURS}|{_SPAN}|\b(?=[A-Z])(?i:{_MONTH})\b|spring|summer|autumn|winter")
COUNT = _kind(r"how (?:many|much|long|old|big|large|far|tall|high|wide|deep|heavy|fast)", _NUMBER, "many much long")
AUTHOR = _kind(
    rf"who (?:wrote|posted) {_THIS}$|the (?:author|writer)(?: of {_THIS})?$|who(?: is|s| was) {_THIS} (?:written )?by$",
    r"(?:^|(?i:written|posted|published|words|story|reviewed|\d|[·•]|\d [ap]m),? )(?:[Bb]y|BY):? [A-Z]|"
    r"(?i:\bposted by \w|^(?:about the )?author: \w)",
    f"wrote posted author {_WRITING}",
    is_distinct=True,
)
PERSON = _kind(r"^(?:who|whos|whom|whose)", rf"\S {_NAME}|^{_NAME}$|^{_NAME} (?:[a-z]+ed|is|was)\b", "name")
PLACE = _kind(
    r"^wheres? .*\b(?:held|based|located|born|from|made|live|take place|happen)",
    rf"\b(?:in|at|from|on|near) (?:the )?\W?{_NAME}|^{_NAME}|{_STREET}",
    "located take place happen",
)
# The first that a question fits is the one that it asks for.
KINDS = (PHONE, EMAIL, POSTCODE, ADDRESS, PRICE, TIME, DURATION, PUBLISHED, DATE, WHEN, COUNT, AUTHOR, PERSON, PLACE)


def counts(noun: str, text: str) -> bool:
    """Whether a number stands just before this keyword, or just after it as its value."""
    start = re.escape(noun[:5])
    return bool(re.search(rf"{_NUMBER}\S* (?:\S+ ){{0,2}}(?i:{start})|(?i:{start})\w* ?: ?\d", text))
