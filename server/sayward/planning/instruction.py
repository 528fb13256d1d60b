"""Splits an instruction into its parts, in the order in which they are to be done."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from sayward.planning.lists import Anchor
from sayward.planning.quoting import sealed, unsealed, with_quotations_sealed
from sayward.planning.rewording import reworded
from sayward.planning.verbs import SAME_AS, TICKS, VERB, VERB_OF, Verb, as_command, from_passive
from sayward_lm.words import terms

MOST_PARTS = 12
_LONGEST_BARE_NAME = 6

_COURTESY = re.compile(
    rf"^(?:(?:please|now|first(?:ly)?|also|just(?= {VERB})|finally|lastly|next|then|kindly|ok(?:ay)?|go ahead and|and|"
    r"(?:can|could|would|will) you|i(?:['’]d| would) like (?:you )?to|i (?:want|need) (?:you )?to|let['’]s|"
    r"make sure (?:you|to)|be sure to|remember to|don['’]t forget to|start by|finish by|so|"
    r"you (?:should|must|need to)|try to|help me|your (?:task|job|goal) is to|"
    r"(?:when|once) (?:you['’]re |you are |that['’]s |that is |it['’]s )?(?:done|finished)|"
    r"after that|afterwards|last of all|to finish|at the end)\b[ ,]*)+",
    re.I,
)
_TRAILING = re.compile(
    r"(?:[ ,]+(?:please|for me|in that order|too|as well|thanks|afterwards|"
    r"(?:when|once) (?:you(?:['’]re| are) )?(?:done|finished)))*"
    r"[ .!?,;]*$",
    re.I,
)
_JOINT = re.compile(
    r"(?:[,;.]? (?:and |but )?(?:then|after that|afterwards|followed by|finally|lastly)\b,?|[,;.]? and\b|[,;.](?= )) ?",
    re.I,
)
_IN_TURN = re.compile(r"then|after|followed|finally|lastly", re.I)
_STARTS = re.compile(rf"({VERB})[ ,:]*(.*)", re.I | re.S)
_WHERE = "(?:for|in|on|under|from|inside|within|using|with|next to)"
_PLACE_FIRST = re.compile(rf"{_WHERE} (.+?)(?<!\bthe)(?<!\bmy),? ({VERB}.*)", re.I)
_PLACE_THEN_COMMA = re.compile(rf"{_WHERE} ([^,]+), (?:please )?({VERB}.*)", re.I)
_TIME_FIRST = re.compile(r"(before|after|once|when) ([^,]+), (.+)", re.I)
_TIME_WITHIN = re.compile(r",? (?:but |and )?(?:only )?(before that|before|after|once|(?<=but )first),? ", re.I)
_UNTIL = re.compile(r"(?:don['’]t|do not) (.+?) (?:until|before) (.+)", re.I)
_REPEATED = re.compile(r"(.+) (twice|(?:\d+|two|three|four|five|six|seven|eight|nine|ten) times)", re.I)
_ASIDE = re.compile(r",? (?:which|that|it)(?: is|['’]s)(?: somewhere| hidden)? (?=in|under|on|inside)", re.I)


@dataclass(frozen=True)
class Part:
    """Its words keep their quotations sealed."""

    verb: Verb
    # What follows the verb.
    words: str
    # The verb as it was said.
    said: str = ""
    # Words for the row, menu or section that it is to be done in.
    within: str = ""
    # The row or field, once it is known which.
    anchor: Anchor | None = None
    # The text of the rows on the pages that have been turned, while counting to a position.
    passed: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return unsealed(self.words if self.verb == "statement" else f"{self.said or self.verb} {self.words}").strip()


def _never(_: str) -> bool:
    return False


@dataclass(frozen=True)
class Names:
    """What the page calls things. A control's name is not cut, and the name of a choice or a field is no verb."""

    is_name: Callable[[str], bool] = _never
    is_choice: Callable[[str], bool] = _never
    is_field: Callable[[str], bool] = _never
    # A button's name begins with the word, which makes a verb of it.
    is_action: Callable[[str], bool] = _never


def parts_of(instruction: str, names: Names | None = None) -> tuple[Part, ...]:
    """Opening words with no verb are a statement, which only the page can make sense of."""
    names, text = names or Names(), with_quotations_sealed(" ".join(instruction.split()))
    parts: list[Part] = []
    for clause in _in_order(reworded(_bare(_with_names_sealed(text, names.is_name)))):
        found = _parts_in(clause, names)
        if not found:
            return ()
        parts += found
    return tuple(parts) if len(parts) <= MOST_PARTS else ()


def _with_names_sealed(text: str, is_name: Callable[[str], bool]) -> str:
    """Such as "Save and close"."""
    words = text.split(" ")
    for at in (at for at, word in enumerate(words) if word.lower() in ("and", "before", "after")):
        spans = (
            (start, end) for start in range(max(at - 3, 1), at) for end in range(min(at + 4, len(words)), at + 1, -1)
        )
        if any(is_name(" ".join(words[start:end])) for start, end in spans):
            words[at] = sealed(words[at])
    return " ".join(words)


def _bare(clause: str) -> str:
    return _TRAILING.sub("", _COURTESY.sub("", clause.strip()))


def _begins_with_verb(clause: str) -> bool:
    bare = _bare(clause)
    return bool(_STARTS.match(bare) or _PLACE_THEN_COMMA.match(bare))


def _in_order(text: str) -> list[str]:
    """Cuts at "before" and "after", which may turn the order round."""
    text = _bare(text)
    if found := _UNTIL.fullmatch(text):
        text = f"{found[1]} after {found[2]}"
    if (found := _TIME_FIRST.fullmatch(text)) and _begins_with_verb(timed := as_command(from_passive(found[2]))):
        first, second = (found[3], timed) if found[1].lower() == "before" else (timed, found[3])
        return [*_in_order(first), *_in_order(second)]
    for found in _TIME_WITHIN.finditer(text):
        main, other, word = text[: found.start()], as_command(from_passive(text[found.end() :])), found[1].lower()
        if _begins_with_verb(other):
            first, second = (main, other) if word == "before" else (other, main)
            # In "open A and press B after ticking C", only B waits for C.
            joints = [j for j in _JOINT.finditer(main) if word in ("after", "once") and _STARTS.match(main[j.end() :])]
            if joints:
                return [*_in_order(main[: joints[-1].start()]), *_in_order(other), main[joints[-1].end() :]]
            return [*_in_order(first), *_in_order(second)]
    return [text]


def _parts_in(clause: str, names: Names) -> list[Part]:
    parts: list[Part] = []
    for piece in filter(None, map(_bare, _pieces(_bare(clause), names))):
        repeated = _REPEATED.fullmatch(piece)
        part = _part(repeated[1] if repeated else piece, parts[-1] if parts else None) or _verbless(piece, names)
        parts += [part] * (_times(repeated[2]) if repeated and part.verb == "click" else 1)
    return parts


def _verbless(words: str, names: Names) -> Part:
    """ "Payee: Jo" gives a field its value."""
    label, colon, _ = words.partition(": ")
    if colon and names.is_field(label):
        return Part("set", words, "set")
    first, _, rest = words.partition(" ")
    return Part("act", rest, first.lower()) if rest and names.is_action(first) else Part("statement", words)


def _times(words: str) -> int:
    return 2 if words.lower() == "twice" else min(int(terms(words)[0]), MOST_PARTS + 1)


def _pieces(clause: str, names: Names) -> list[str]:
    pieces: list[str] = []
    start = 0
    joints = list(_JOINT.finditer(clause))
    for joint, later in zip(joints, [*joints[1:], None], strict=False):
        so_far, following = _bare(clause[start : joint.start()]), clause[joint.end() : later and later.start()]
        begun, is_in_turn = _part(so_far, None), bool(_IN_TURN.search(joint[0]))
        is_only_a_place = begun is None and re.match(rf"{_WHERE} ", so_far, re.I) and not is_in_turn
        if not so_far or is_only_a_place or (not is_in_turn and _goes_on_listing(begun, following, names)):
            continue
        # "Ticking red and choosing blue" goes on in the form that it began in.
        if is_in_turn or _begins_with_verb(clause[joint.end() :]) or _is_inflected(following):
            # In "find and open it", the first verb adds nothing.
            pieces += [so_far] * (begun is None or bool(begun.words) or begun.verb in ("act", "submit", "other"))
            start = joint.end()
    return [*pieces, clause[start:]]


def _goes_on_listing(begun: Part | None, following: str, names: Names) -> bool:
    """In "tick Like and Share" and "enter name Ann and pin 12", what looks like a verb is a name."""
    if begun and begun.verb in (*TICKS, "select"):
        return names.is_choice(unsealed(following))
    found = _STARTS.fullmatch(following)
    return bool(found and found[2] and VERB_OF.get(found[1].lower()) == "act" and names.is_field(found[1]))


def _is_inflected(words: str) -> bool:
    return bool(re.match(r"\w+ing \S", words) and _STARTS.match(as_command(words)))


def _part(text: str, earlier: Part | None) -> Part | None:
    within = ""
    if found := _PLACE_THEN_COMMA.fullmatch(text) or _PLACE_FIRST.fullmatch(text):
        within, text = found[1], found[2]
    text = as_command(text) if earlier and _is_inflected(text) else text
    if not _STARTS.match(text) or text.lower().startswith(("leave", "make sure")):
        text = from_passive(text)
    if (found := _STARTS.fullmatch(text)) and (said := found[1].lower()) in VERB_OF:
        return Part(VERB_OF[said], _ASIDE.sub(" ", found[2]), SAME_AS.get(said, said), within)
    # "Click Account, then More."
    if earlier and text and len(text.split()) <= _LONGEST_BARE_NAME:
        return replace(earlier, words=text, within="") if earlier.verb in ("open", "select") else Part("click", text)
    return None
