"""Values made of letters: spelling, addresses on the internet, and words taken as they are."""

import re

from text_to_num import alpha2digit

from sayward.filling.meaning import Context, Meaning
from sayward.filling.models import FieldModel
from sayward_lm.grammar_files import grammar_rules
from sayward_lm.parsing import Parser
from sayward_lm.srgs.semantics import Value
from sayward_lm.words import words_of

NAME_TYPES = ("name", "given-name", "additional-name", "family-name", "cc-name")
PLACE_TYPES = ("address-level1", "address-level2", "address-level3", "country", "airport")
STREET_TYPES = ("street-address", "address-line2")
LOGIN_TYPES = ("username", "username-or-email")

_LONGEST_NAME = 5
# No name holds these, so they mark conversation.
_SENTENCE_WORDS = frozenset(
    "is was are were it that this we they you have has not what dont its im ill am without need want".split()
)
_ASIDE = re.compile(
    r"( ?\b(thanks|thank you|yeah|okay|um|uh|hmm|sorry|hello|never mind|let me (see|think|check)|(hold|hang) on|wait"
    r"|(just |give me )?(a|one) (sec|second|minute|moment)|please|good (morning|afternoon|evening)( \w+)?))+"
)
_SMALL_WORDS = frozenset("of the upon on and de van von der".split())
_SPELLING_MARKS = frozenset("capital double uppercase lowercase underscore".split())
_EMAIL = re.compile(r"[\w.+-]+@([a-z\d-]+\.)+[a-z]{2,}")
_URL = re.compile(r"(https?://)?([a-z\d-]+\.)+[a-z]{2,}(:\d+)?(/\S*)?")


def separate_letters(text: str) -> str:
    """Recognisers join spelled letters in capitals ("SMITH", "S-M-I-T-H"). This parts them again."""
    spaced = re.sub(r"(?<![A-Za-z])[A-Z]{2,}(?![a-z])", lambda run: " ".join(run[0]), text)
    return re.sub(r"(?<=\b[A-Za-z])[-.,]+ ?(?=[A-Za-z]\b)", " ", spaced)


def spelled(text: str, model: FieldModel) -> str | None:
    """The word that a run of letters spells, or None if these are ordinary words."""
    is_free_text = model.type not in (*NAME_TYPES, *PLACE_TYPES, *STREET_TYPES, *LOGIN_TYPES)
    if is_free_text and re.fullmatch(r"[A-Z\d]+\.?", text):
        return None
    letters = separate_letters(text)
    words = words_of(letters)
    singles = sum(len(word) == 1 and word.isalpha() for word in words)
    if not singles and len(words) < 3 and not _SPELLING_MARKS.intersection(words):
        return None
    matches = Parser(grammar_rules(), letters).whole("spelling.gram")
    # "See you" is two letters only among plainer ones.
    if not matches or matches[0].weight < -0.5 * singles - 0.25 - 1.3 * (singles > 1):
        return None
    return str(matches[0].value) if any(map(str.isalpha, str(matches[0].value))) else None


def without_full_stop(text: str) -> str:
    """Recognisers end even a single word with one."""
    return re.sub(r"(?<!\.\w)[.!]+$", "", text.strip())


def free_text(text: str, model: FieldModel) -> list[Meaning]:
    if model.field.controls[0].node.tag != "input":
        return [Meaning(text, free=True)]
    text = without_full_stop(text)
    if model.type in (*NAME_TYPES, *PLACE_TYPES):
        words = words_of(text)
        is_name = 0 < len(words) <= _LONGEST_NAME and not _is_conversation(words)
        is_name = is_name and not (model.type in NAME_TYPES and re.search(r"\b\d+\b", text))
        return [Meaning(capitalised(text.rstrip("?,")), free=True)] if is_name else []
    if model.type in STREET_TYPES:
        words = words_of(text)
        text = capitalised(re.sub(r"(?<=\d) (?=\d+\b)", "", alpha2digit(text, "en", 0)))
        text = re.sub(r"(?<=\d)(?:[a-z]\b| [A-H]$)", lambda letter: letter[0].strip().upper(), text)
        if _is_conversation(words) and (_ASIDE.fullmatch(" ".join(words)) or not re.search(r"\d", text)):
            return []
    elif model.type in LOGIN_TYPES:
        text = "".join((text.lower() if text.istitle() else text).split())
    return [Meaning(text, free=True)]


def _is_conversation(words: tuple[str, ...]) -> bool:
    if len(words) > 2 and _SENTENCE_WORDS.intersection(words):
        return True
    return (len(words) == 2 and words[0] in ("its", "thats", "not")) or bool(_ASIDE.fullmatch(" ".join(words)))


def capitalised(text: str) -> str:
    """Only words in lower case are touched, so "McLeod" stays as it is."""

    def capitalise(found: re.Match[str]) -> str:
        word = found[0]
        keep = not word.islower() or (found.start() > 0 and word in _SMALL_WORDS)
        return word if keep else word[0].upper() + word[1:]

    return re.sub(r"[^\W_]+(?:['’]s\b)?", capitalise, text)


def _address(found: Value) -> str:
    return re.sub(r"[\s,]", "", str(found)).lower().rstrip(".")


def email_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    address = _address(found)
    if _EMAIL.fullmatch(address):
        return [Meaning(address)]
    return [Meaning(address, refusal="An email address ends like “at example dot com”.", unfinished=True)]


def url_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    address = _address(found)
    needs_scheme = model.field.controls[0].node.input_type == "url" and "://" not in address
    return [Meaning("https://" * needs_scheme + address)] if _URL.fullmatch(address) else []
