"""What a question asks for."""

import re
from dataclasses import dataclass
from datetime import date

from sayward.context.kinds import KINDS, Kind
from sayward.grounding.keywords import DAYS, days_in, keywords
from sayward.grounding.wording import plain_words

_ALIKE = [
    frozenset(keywords(words))
    for words in (
        "open close shut hours, ship deliver postage dispatch, start begin commence launch, end finish expire deadline,"
        "return refund, cost price fee charge, big size dimensions capacity, heavy weigh, old older age aged,"
        "long length, make manufacturer brand manufactured, make material, write author, publish posted released,"
        "founded established founder started, locate based address headquarters, buy purchase order,"
        "allow permit welcome accept, take accept, need require requirements, child kid, dog pet, gym fitness,"
        "guarantee warranty, color colour, licence license, serve servings yield, job vacancy career position,"
        "ticket admission entry, stock available availability, rating rated ranked score stars, phone telephone tel,"
        "update modified revised, boss ceo chief, speak language, far distance miles km, fast speed, staff employees"
    ).split(",")
]
# An answer often does without these, since the page is about its owner and says what it offers.
_OPTIONAL = frozenset(
    keywords(
        "company business shop store place restaurant author reporter article thing person name number often "
        "offer provide cover serve include sell come go use want allowed available possible able like know mean "
        "right now still currently usually total held"
    )
)
_DAY_WORDS = frozenset(keywords(" ".join([*DAYS, "weekend weekday"])))
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}


@dataclass(frozen=True)
class Wanted:
    word: str
    # Others that may stand for it.
    alike: frozenset[str]
    is_optional: bool


@dataclass(frozen=True)
class Question:
    text: str
    kind: Kind | None
    wanted: tuple[Wanted, ...]
    days: frozenset[str]
    # All its keywords, with those that its kind implies.
    words: frozenset[str]
    # The keyword after "how many".
    counted: str

    @staticmethod
    def of(text: str, today: date | None = None) -> "Question":
        plain = " ".join(plain_words(text))
        if today and re.search(r"\b(open|clos|shut|hours)", plain):
            named = {word: DAYS[(today.weekday() + ahead) % 7] for word, ahead in _DAYS_AHEAD.items()}
            plain = " ".join(named.get(word, word) for word in plain.split())
        kind = next((kind for kind in KINDS if kind.asked_by.search(plain)), None)
        words, implied = keywords(plain), kind.implied if kind else frozenset()
        own = [word for word in dict.fromkeys(words) if word not in _DAY_WORDS and word not in implied]
        # Two such words together, as in "the company number", name something.
        optional = _OPTIONAL if len(own) < 2 or not _OPTIONAL.issuperset(own) else ()
        wanted = tuple(
            Wanted(word, frozenset[str]().union(*(alike for alike in _ALIKE if word in alike)), word in optional)
            for word in own
        )
        counted = "".join(keywords(plain.partition("how many ")[2])[:1])
        return Question(text, kind, wanted, days_in(plain), implied.union(words), counted)
