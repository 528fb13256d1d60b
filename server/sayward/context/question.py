"""What a question asks for."""

from dataclasses import dataclass

from sayward.context.keywords import DAYS, days_in, keywords
from sayward.context.kinds import KINDS, Kind
from sayward.grounding.wording import plain_words

_ALIKE = [
    frozenset(keywords(words))
    for words in (
        "open close shut hours, ship deliver postage dispatch, start begin commence launch, end finish expire deadline, "
        "return refund, cost price fee charge, big size dimensions capacity, heavy weigh, old age aged, long length, "
        "make manufacturer brand manufactured, make material, write author, publish posted released date, "
        "founded established founder started, locate based address headquarters, buy purchase order, "
        "allow permit welcome accept, take accept, need require requirements, child kid, dog pet, "
        "guarantee warranty, color colour, serve servings yield, car parking, job vacancy career position, "
        "ticket admission entry, stock available availability, rating rated score stars, update modified revised, "
        "boss ceo chief, speak language, own owner copyright, far distance miles km, fast speed"
    ).split(", ")
]
_DAY_WORDS = frozenset(keywords(" ".join([*DAYS, "weekend weekday"])))


@dataclass(frozen=True)
class Question:
    text: str
    kind: Kind | None
    # Each keyword, with the others that may stand for it.
    wanted: dict[str, frozenset[str]]
    days: frozenset[str]

    @staticmethod
    def of(text: str) -> "Question":
        plain = " ".join(plain_words(text))
        kind = next((kind for kind in KINDS if kind.asked_by.search(plain)), None)
        words = [word for word in keywords(text) if word not in _DAY_WORDS and not (kind and word in kind.implied)]
        wanted = {word: frozenset[str]().union(*(alike for alike in _ALIKE if word in alike)) for word in words}
        return Question(text, kind, wanted, days_in(text))
