"""Text as the keywords that questions and pages are matched by."""

import re

from sayward.grounding.wording import plain_words, stem

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = "january february march april may june july august september october november december".split()
_SMALL_WORDS = frozenset(
    "a an the this that these those it its they them their theirs he she his her him you your yours we us our i me my "
    "is are was were be been being am do does did done has have had having can could will would shall should may might "
    "must of to in on at for from by with about as into and or if so than then there theres here what whats when whens "
    "where wheres which who whos whom whose why how hows any some get got please tell say says said page site website "
    "s im ive id youre theyre exactly actually really also just anything something anyone someone kind sort "
    "more".split()
)
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_FORMS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS)},
    **{month[:3]: month for month in MONTHS},
    **{
        form: forms.split()[0]
        for forms in (
            "september sept, write wrote written writer, make made, buy bought, sell sold, pay paid payment, "
            "build built, begin began begun, win won winner, hold held, take took taken, find found, send sent, "
            "give gave given, go went, run ran, die died death, born birth, child children, person people, "
            "weigh weight, deliver delivery, locate location, tall height, wide width, deep depth, speak spoke spoken, "
            "teach taught, bike bicycle bicycles, "
            "meet met, lose lost, leave left, choose chose chosen, grow grew grown, use used using uses"
        ).split(", ")
        for form in forms.split()
    },
}
_DAY = r"(mon|tue|wed|thu|fri|sat|sun)(?:(?:s|nes|rs?|ur)?(?:days?)?)\b\.?"
_DAY_RANGE = re.compile(rf"\b{_DAY}\s*(?:[-–—]|to|through|thru|until)\s*{_DAY}", re.I)
# In lower case, "sat" and "sun" are other words.
_ONE_DAY = re.compile(rf"\b(?=[A-Z]|[a-z]+day)(?i:{_DAY})")
_SETS_OF_DAYS = {
    re.compile(r"\bweek ?days?\b", re.I): DAYS[:5],
    re.compile(r"\bweek ?ends?\b", re.I): DAYS[5:],
    re.compile(r"\b(daily|every ?day|(7|seven) days a week|24/7)\b", re.I): DAYS,
}
_ANY_DAY = re.compile(r"mon|tue|wed|thu|fri|sat|sun|week|day|daily|24/7")
_DOUBLED_END = re.compile(r"([bdglmnprt])\1$")


def keyword(word: str) -> str:
    # Twice, so that "surveyed" meets "survey".
    return _DOUBLED_END.sub(r"\1", stem(stem(_FORMS.get(word, word))))


def keywords(text: str) -> list[str]:
    return [keyword(word) for word in plain_words(text) if word not in _SMALL_WORDS]


def days_in(text: str) -> frozenset[str]:
    """Also those that a range such as "Mon-Fri" or a word such as "weekends" takes in."""
    if not _ANY_DAY.search(text.lower()):
        return frozenset()
    starts = [day[:3] for day in DAYS]
    days = {DAYS[starts.index(start.lower())] for start in _ONE_DAY.findall(text)}
    for ends in _DAY_RANGE.findall(text):
        first, last = (starts.index(end.lower()) for end in ends)
        days.update(DAYS[(first + step) % 7] for step in range((last - first) % 7 + 1))
    return frozenset(days.union(*(named for pattern, named in _SETS_OF_DAYS.items() if pattern.search(text))))
