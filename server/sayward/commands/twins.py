"""Words that tell controls of one name apart, for someone who cannot see their numbers."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from sayward.context.descriptions import describe, secret_words
from sayward.grounding.layout import layout_of
from sayward.page.controls import Control
from sayward.phrasing import brief, called
from sayward.reading.announce import ROLE_WORDS
from sayward.scene import Scene
from sayward_lm.words import match_key

# Best first: what a listener is likeliest to know of the one that they want.
_CLUES = ("whole name", "role", "item", "title", "heading", "region", "before", "address")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_QUOTE, _LONGEST_QUOTE = re.compile(r"(?<=“).*(?=”$)"), 36


def told_apart(controls: Sequence[Control], scene: Scene, name: Callable[[Control], str] = called) -> list[str]:
    """Each control's name, with a clue only where another of them has the same."""
    names, alike = {control: name(control) for control in controls}, defaultdict(list)
    for control, words in names.items():
        alike[match_key(words)].append(control)
    for twins in (twins for twins in alike.values() if len(twins) > 1):
        names |= _with_clues(twins, names, scene)
    return [names[control] for control in controls]


def _with_clues(twins: list[Control], names: dict[Control, str], scene: Scene) -> dict[Control, str]:
    secrets = secret_words(scene.page, scene.forms)
    clues = [_clues(twin, scene, secrets) for twin in twins]

    def worth(kind: str) -> tuple[int, int, bool]:
        given = [own.get(kind, "") for own in clues]
        return len(set(map(match_key, given))), sum(map(bool, given)), not any("…" in clue for clue in given)

    kind = max(_CLUES, key=worth)
    given = [own.get(kind, "") * (worth(kind)[0] > 1) for own in clues]
    told = {}
    for twin, clue in zip(twins, given, strict=True):
        same = [other for other, theirs in zip(twins, given, strict=True) if match_key(theirs) == match_key(clue)]
        order = sorted(same, key=scene.page.controls.index).index(twin)
        place = f"the {_ORDINALS[order]}" if order < len(_ORDINALS) else "a later one"
        words = (clue or names[twin],) if kind == "whole name" else (names[twin], clue)
        told[twin] = ", ".join(filter(None, (*words, place * (len(same) > 1))))
    return told


def _clues(control: Control, scene: Scene, secrets: set[str]) -> dict[str, str]:
    document, page = scene.document, scene.page
    heading = document.heading_over(document.ranges.get(control.id, range(0)).start)
    title = brief(document.name(heading), _LONGEST_QUOTE) if heading else ""
    own = {"role": ROLE_WORDS.get(control.role, control.role)}
    if title and match_key(title) != match_key(control.label):
        own["heading"] = f"under “{title}”"
    facts = describe(control, page, layout_of(page), scene.forms, secrets).facts
    return own | {kind: _QUOTE.sub(lambda quote: brief(quote[0], _LONGEST_QUOTE), fact) for kind, fact in facts.items()}
