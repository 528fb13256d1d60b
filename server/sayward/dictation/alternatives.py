"""What else some dictated words may have been."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

_HOMOPHONES = [
    group.split("/")
    for group in """there/their/they're to/too/two your/you're its/it's for/four hear/here right/write know/no new/knew
    by/buy/bye where/wear/were weather/whether then/than affect/effect accept/except whose/who's one/won our/hour/are
    meet/meat week/weak would/wood see/sea sun/son mail/male piece/peace break/brake whole/hole wait/weight plain/plane
    sale/sail site/sight/cite peak/peek principal/principle passed/past through/threw allowed/aloud board/bored
    flour/flower road/rode red/read led/lead lose/loose made/maid pair/pear sent/cent/scent some/sum which/witch
    fair/fare dear/deer eight/ate blue/blew be/bee cell/sell check/cheque course/coarse die/dye hi/high""".split()
]


def alternatives(words: str, readings: Iterable[Sequence[str]]) -> list[str]:
    """`readings` holds, for each recent utterance, what was written and then the recogniser's other guesses."""
    wanted = _plain(words)
    found = []
    for written, *others in readings:
        mine = _plain(written)
        starts = [n for n in range(len(mine)) if mine[n : n + len(wanted)] == wanted]
        for other in others if starts else ():
            found.append(_aligned(mine, other.split(), starts[-1], starts[-1] + len(wanted)))
    found += [twin for group in _HOMOPHONES if words.lower() in group for twin in group]
    cased = [option[:1].upper() + option[1:] if words[:1].isupper() else option for option in found]
    return [
        option for option in dict.fromkeys([*cased, words[:1].swapcase() + words[1:]]) if option and option != words
    ]


def _plain(text: str) -> list[str]:
    return [word.strip(",.?!;:").lower() for word in text.split()]


def _aligned(mine: list[str], theirs: list[str], start: int, end: int) -> str:
    """Their words in the place of mine from `start` to `end`."""
    taken: list[str] = []
    for tag, low, high, their_low, their_high in SequenceMatcher(None, mine, _plain(" ".join(theirs))).get_opcodes():
        if tag == "equal":
            taken += theirs[their_low:their_high][max(start - low, 0) : max(end - low, 0)]
        elif low < end and high > start:
            taken += theirs[their_low:their_high]
    return " ".join(taken).strip(",.?!;:")
