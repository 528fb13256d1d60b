"""Keeps secrets out of what a model server is sent. It would rather hide too much."""

import re

from sayward.grounding.wording import plain_words
from sayward.secret_signs import SECRET_IDENTIFIER, SECRET_NAME, SPOKEN_DIGIT

HIDDEN = "[hidden]"
# The fewest digits that are hidden wherever they stand. A person's own words may hold a postcode or an amount.
_DIGITS_ON_A_PAGE, _DIGITS_IN_A_GOAL, _DIGITS_BESIDE_A_SECRET = 4, 6, 3

# The last of these are too loose to mark a field by.
_SECRET = re.compile(
    rf"{SECRET_IDENTIFIER.pattern}|{SECRET_NAME.pattern}"
    r"|pass.?key|\b(secret|credentials?|token|social security)\b|\blicen[cs]e (code|key|phrase)",
    re.IGNORECASE,
)
_CODE = re.compile(r"(?<!zip )(?<!post )(?<!postal )(?<!area )\bcodes?\b|\bcard\b", re.IGNORECASE)
# "Log in as Ada with swordfish" gives a password without calling it one.
_SIGNS_IN_WITH = re.compile(
    r"\b((log|sign) ?(me )?(in|on|up)(to)?|unlock|register)\b.*(\b(as|with|using|and)\b|[,:])", re.I
)
_PIN_AS_A_VERB = re.compile(r"^pin (?=(the|this|that|my|a) )", re.IGNORECASE)
# In "what my password is", no value follows.
_CLOSING_IS = re.compile(r" is\W*$", re.IGNORECASE)
# A goal that is about a secret, and has only these words, cannot hold one.
_ABOUT_A_SECRET = frozenset(
    "a account can card change code codes find for forgot forgotten get go how i link me my new number open page "
    "passcode password passwords pin recover recovery reset screen security set settings show take the to up update "
    "verification where 2 fa turn on off enable what sign in".split()
)
_DATE_OR_YEAR = re.compile(r"(19|20)\d\d(-\d\d-\d\d)?")
# Letters and digits together, or in groups with hyphens.
_MIXTURE = re.compile(r"(?<![\w-])(?=[\w-]*\d)(?=[\w-]*[^\W\d])[\w-]{6,}")
_GIVEN = re.compile(r"(\b(?:is|are|was|holds)\b:?|[:=]).+", re.IGNORECASE)
_QUOTED_BEFORE_IS = re.compile(r"[^\s“]+(?= is (your|the)\b)", re.IGNORECASE)
_NUMBERED = re.compile(r"(\[\d+\] )?(.*)")


def may_give_a_secret(goal: str) -> bool:
    """A password may be any words, on either side of its name, so none of such a goal is safe to send."""
    words = plain_words(_CLOSING_IS.sub("", goal))
    names_one = _SECRET.search(_PIN_AS_A_VERB.sub("", goal)) and not _ABOUT_A_SECRET.issuperset(words)
    return bool(names_one or _SIGNS_IN_WITH.search(goal))


def goal_without_secrets(goal: str) -> str:
    return _without_codes(" ".join(goal.split()), _DIGITS_IN_A_GOAL)


def page_without_secrets(text: str) -> str:
    """For an account or a reply. The numbers of an account's controls stay."""
    return _NUMBERED.sub(lambda line: (line[1] or "") + _line_without_secrets(line[2]), text)


def _line_without_secrets(line: str) -> str:
    if named := _SECRET.search(line) or _CODE.search(line):
        # The pattern for a PIN takes in the character after it.
        before, after = line[: named.end() - 1], line[named.end() - 1 :]
        line = _QUOTED_BEFORE_IS.sub(HIDDEN, before) + _GIVEN.sub(rf"\1 {HIDDEN}", after)
    return _without_codes(line, _DIGITS_ON_A_PAGE)


def _without_codes(text: str, fewest_digits: int) -> str:
    is_telling = _SECRET.search(text) or _CODE.search(text)
    more = (_DIGITS_BESIDE_A_SECRET if is_telling else fewest_digits) - 1

    def hide(digits: re.Match[str]) -> str:
        return digits[0] if not is_telling and _DATE_OR_YEAR.fullmatch(digits[0]) else HIDDEN

    run = rf"{SPOKEN_DIGIT}(?:[\s,.–-]{{0,3}}{SPOKEN_DIGIT}){{{more},}}"
    return re.sub(run, hide, _MIXTURE.sub(HIDDEN, text), flags=re.I)
