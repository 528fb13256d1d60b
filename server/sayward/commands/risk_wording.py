"""The words with which pages say that something pays, orders, sends or deletes."""

import re

from sayward.grounding.wording import plain_words

MONEY = re.compile(r"[$£€¥₹]\s?\d[\d.,]*|\d[\d.,]*\s?(?:[$£€¥₹]|(?:USD|EUR|GBP|CAD|AUD|kr|dollars?|euros?|pounds?)\b)")
TOTAL = re.compile(rf"\b(total|amount|to pay|balance|due|charged?)\b\D{{0,25}}(?:{MONEY.pattern}|\d+[.,]\d\d\b)", re.I)

_LEAD_IN = r"((yes|ok|please|permanently|i understand|i agree|\w+( \w+)? (and|then)|confirm|click (here )?to) )*"
_WHOSE = r"((my|your|this|these|the|an?|all|selected) )*"
_ONLY_THE_VIEW = r"(filters?|formatting|highlights?|sort\w*|search|ads|advert\w+|from compar\w+)\b"
_DELETES = (
    rf"(delete|erase|destroy|discard|remove|wipe|purge|shred|trash$|trash (it|this|all|selected)"
    r"|deactivate|terminate|revoke|uninstall|overwrite)"
    rf"(?! {_WHOSE}{_ONLY_THE_VIEW})|deletion|removal|cancellation$|(move|send) (\w+ )?to (the )?(trash|(recycle )?bin)"
    rf"|(empty|clear) {_WHOSE}(\w+ )?"
    r"(trash|bin|cart|basket|bag|history|data|inbox|folder|spam|messages|chat|conversation)"
    rf"|(close|cancel|end|stop) {_WHOSE}(\w+ )?"
    r"(account|order|subscription|booking|membership|reservation|plan|appointment|ticket|trip|flight|payment|policy)"
    r"|factory reset|reset (all|everything|to factory)|leave (the |this )?(group|team|workspace|organi[sz]ation)"
)
_DEALS = r"order|pay|payment|purchase|booking|reservation|transfer|transaction|donation|bid|trade|withdrawal|checkout"
_PAYS = (
    r"pay|buy|purchase|donate|transfer|withdraw|sell|refund|charge|pre ?order|re ?order (now|items?)|top up|add funds"
    r"|(order|book|reserve|rent|bid|renew|upgrade) (it )?(now|today)|(1|one) click|order with|order$|book$|reserve$"
    rf"|(place|submit|confirm|complete|make|finish|finali[sz]e|authori[sz]e|approve|process) "
    rf"{_WHOSE}(secure )?({_DEALS})"
    rf"|start {_WHOSE}(paid \w+|subscription|membership)|(apple|google|amazon|shop) pay"
)
_SENDS = (
    r"(re ?)?send|publish|tweet$|retweet|repost|(schedule|confirm) send|post (now|it|publicly|anonymously)"
    rf"|(post|submit) {_WHOSE}(\w+ )?(comment|reply|review|message|answer|question|application|feedback|claim|report"
    r"|return|ad|listing|post|complaint|[ei]nquiry|request)"
)
_DELETING = re.compile(rf"{_LEAD_IN}({_DELETES})\b")
_COMMITTING = re.compile(rf"{_LEAD_IN}({_PAYS}|{_SENDS})\b")
_AT_ONCE = re.compile(rf"(pay|buy|order|send)( it)? now$|pay \d|(place|confirm|complete) {_WHOSE}({_DEALS})$")
_WITH_A_PRICE = re.compile(
    r"(subscribe|upgrade|renew|rent|give|tip|book|order|join|get|unlock|confirm|contribute|bid)\b"
)
_ACTS = (
    r"(delet|eras|remov|discard|destroy|overwrit|wip|deactivat|terminat|revok|purchas|charg|transfer|publish|cancel)\w*"
    r"|pay(ment)?|buy|order|book(ing)?|send|post|submit|empty|clear|lose|unsaved|without saving|close (\w+ )?account"
)
_ASKS = re.compile(rf"\b({_ACTS})\b[^?]*\?|\b(sure|confirm|about to)\b.*\b({_ACTS})\b", re.I)
_WARNS = re.compile(
    r"\b((can ?not|can['’]t) be (undone|reversed|recovered)|irreversible|may not be saved"
    rf"|will (be )?(permanently )?(lost|sent|billed|{_ACTS}))\b",
    re.I,
)


def says_delete(name: str) -> bool:
    return bool(_DELETING.match(" ".join(plain_words(name))))


def says_pay_or_send(name: str) -> bool:
    words = " ".join(plain_words(name))
    return bool(_COMMITTING.match(words) or (_WITH_A_PRICE.match(words) and MONEY.search(name)))


def says_at_once(name: str) -> bool:
    """Most links about buying only lead to a shop, but these words are a button's."""
    return bool(_AT_ONCE.match(" ".join(plain_words(name))))


def warning_in(text: str) -> str:
    """The sentence of a dialog that asks about, or warns of, something that cannot be taken back."""
    parts = (part for part in re.split(r"(?<=[.?!])\s+|\n", text) if "cookie" not in part.lower())
    return next((part for part in parts if _ASKS.search(part) or _WARNS.search(part)), "")
