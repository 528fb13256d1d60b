"""Finds the controls that a noun phrase plainly means, with no guessing."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sayward.grounding.groups import destination
from sayward.grounding.wording import hidden_words, plain_words, shown_words, stem
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Child
from sayward.planning.reference import SMALL_WORDS, Reference, anything, at_place, readings
from sayward.sites.openers import openers_of
from sayward_lm.words import match_key, terms

# What one picture or action is variously called.
_ALIKE = [
    set(map(stem, words.split()))
    for words in (
        "delete trash bin remove discard, star important favourite favorite flag, close x dismiss cross, like heart, "
        "edit pencil modify rename, search magnifier, settings gear cog preferences, more ellipsis kebab dots, "
        "reply respond answer, add plus, login signin, logout signout, forward fwd, retweet repost, buy purchase, "
        "call phone telephone dial, email envelope mail"
    ).split(", ")
]
_MOST_OTHER_WORDS, _LONGEST_LEAD_IN = 4, 4


@dataclass(frozen=True)
class Referents:
    controls: tuple[Control, ...] = ()
    # By a whole name, a kind or a place, rather than by some of a name or by markup.
    exact: bool = False
    named: bool = False

    @property
    def by_whole_name(self) -> bool:
        return self.exact and self.named


_Test = Callable[[str, Control, Page], bool]


def referents(phrase: str, controls: Sequence[Control], page: Page) -> Referents:
    options = list(dict.fromkeys(readings(phrase)))
    tests: tuple[_Test, ...] = (_is_called, is_pictured, _has_words, _means, _is_introduced)
    index = index_of(page)
    possible = {option: index.possible(option.name, controls) if option.name else controls for option in options}
    for test in tests:
        # A page may draw a link as a button, or a tab as a plain link, so a name outweighs a kind.
        for minds_kind in (True, False):
            for option in options:
                is_by_kind = minds_kind and test is _is_called and option.kind not in (None, anything)
                if not (option.name or is_by_kind):
                    continue
                pool = list(filter(option.kind if minds_kind else None, possible[option]))
                fitting = _named(option, test, pool, page) if option.name else pool
                # "The first recipe" is not the one control that has the word.
                fitting = [] if option.place and option.name and not fitting[1:] else fitting
                if chosen := _narrowed(fitting, option, page):
                    return Referents(chosen, test in (_is_called, is_pictured), bool(option.name))
    return Referents()


class _Index:
    """Rules out, at once, the controls that share nothing with a name."""

    def __init__(self, page: Page) -> None:
        self._holding: dict[str, set[Control]] = defaultdict(set)
        lead_ins = _lead_ins(page)
        # The rest are known by their markup.
        self._worded = {c for c in page.controls if sum(map(str.isalnum, c.label)) > 1}
        for control in self._worded:
            keys = [match_key(text) for text in (control.label, control.text, control.name)]
            for term in (*keys, stem(keys[0]), *stems_of(control.label), *lead_ins.get(control.id, ())[:1]):
                self._holding[term].add(control)

    def possible(self, name: str, controls: Sequence[Control]) -> list[Control]:
        wanted = (match_key(name), *stems_of(name)[:1], *_alike(name))
        sharing = {control for term in wanted for control in self._holding.get(term, ())}
        return [control for control in controls if control in sharing or control not in self._worded]


index_of = lru_cache(maxsize=2)(_Index)


def is_hidden(name: str, page: Page) -> bool:
    """Something out of sight has just this name."""
    return match_key(name) in _hidden_names(page).values()


def begins_a_command(word: str, page: Page) -> bool:
    """A button's name begins with it, or something out of sight does."""
    names = (*(c.label for c in page.controls if c.role in ("button", "menuitem")), *_hidden_names(page))
    firsts = (words[0] for name in names if 0 < len(words := name.lower().split()) <= _MOST_OTHER_WORDS)
    return word.lower() not in SMALL_WORDS and word.lower() in firsts


def is_hidden_as_written(name: str, page: Page) -> bool:
    return name in _hidden_names(page)


@lru_cache(maxsize=2)
def _hidden_names(page: Page) -> dict[str, str]:
    hiding = openers_of(page).hiding
    names = {way[-1] for ways in (*hiding.behind.values(), hiding.unclaimed) for way in ways}
    return {name: key for name in names if (key := match_key(name))}


def _named(reference: Reference, test: _Test, pool: list[Control], page: Page) -> list[Control]:
    fitting = [control for control in pool if test(reference.name, control, page)]
    as_written = [control for control in fitting if reference.name in (control.label, control.text)]
    return as_written if reference.quoted and as_written else fitting


def _narrowed(controls: list[Control], reference: Reference, page: Page) -> tuple[Control, ...]:
    if reference.place:
        return tuple(at_place(reference.place, controls))
    controls = [c for c in controls if not c.disabled] or controls
    controls = [c for c in controls if not c.face.covered] or controls
    # A tab and the link inside it are one thing, and so are buttons that nothing tells apart.
    ids, distinct = {control.id for control in controls}, dict[object, Control]()
    wrappers = {a.id for control in controls for a in page.outline.ancestors(control.node) if a.id in ids}
    if not reference.name and controls[1:]:
        wrappers |= {a.id for c in page.controls for a in page.outline.ancestors(c.node) if _echoes(a.id, c, page)}
    for control in [c for c in controls if c.id not in wrappers] or controls:
        parent = page.outline.parent.get(control.id)
        is_same_in_all = reference.quoted and not control.is_field
        twin = (parent and parent.id, control.text, *sorted(control.node.attrs.items())) if is_same_in_all else control
        distinct.setdefault(destination(control) or twin, control)
    return tuple(distinct.values())[: 1 if reference.indefinite else None]


def _echoes(outer: int, inner: Control, page: Page) -> bool:
    wrapper = page.control(outer)
    return wrapper is not None and wrapper.label == inner.label and inner.role == "button"


@lru_cache(maxsize=5000)
def stems_of(text: str) -> tuple[str, ...]:
    return tuple(map(stem, terms(text)))


def _is_called(name: str, control: Control, page: Page) -> bool:
    texts, key = (control.label, control.text, control.name), match_key(name)
    return name in texts or (bool(key) and any(match_key(text) == key for text in texts))


def is_pictured(name: str, control: Control, page: Page) -> bool:
    """A control with no words of its own is known by its sign or its markup."""
    if sum(map(str.isalnum, control.label)) > 1:
        return False
    wanted = set(map(stem, plain_words(name)))
    return bool(wanted) and wanted <= set(map(stem, (*plain_words(shown_words(control)), *hidden_words(control, page))))


def _has_words(name: str, control: Control, page: Page) -> bool:
    wanted, own = stems_of(name), stems_of(control.label)
    return len("".join(wanted)) > 1 and set(wanted) <= set(own) and len(own) <= len(wanted) + _MOST_OTHER_WORDS


def _alike(name: str) -> set[str]:
    root = stem(match_key(name))
    return next((words for words in _ALIKE if root in words), set())


def _means(name: str, control: Control, page: Page) -> bool:
    others = _alike(name)
    label = [stem(match_key(control.label)), *stems_of(control.label)[:1]] if others else []
    return any(word in label or is_pictured(word, control, page) for word in others)


def introduces_a_control(words: str, page: Page) -> bool:
    return any(_is_introduced(words, control, page) for control in page.controls)


def _is_introduced(name: str, control: Control, page: Page) -> bool:
    """In "Phone: 555-0100" the link is the phone number."""
    lead_in = _lead_ins(page).get(control.id)
    return bool(lead_in) and lead_in in (stems_of(name), stems_of(re.sub(r" (number|address)$", "", name)))


@lru_cache(maxsize=2)
def _lead_ins(page: Page) -> dict[int, tuple[str, ...]]:
    """For each control, the few plain words that come just before it."""
    found: dict[int, tuple[str, ...]] = {}
    stack: list[Child] = [node.id for node in page.outline.order[:1]]
    words, seen = "", set[int]()
    while stack:
        child = stack.pop()
        if isinstance(child, str):
            words = child if any(map(str.isalpha, child)) else words
        elif child not in seen and (node := page.tree.nodes.get(child)) and not node.hidden:
            seen.add(child)
            if page.control(child):
                found[child], words = stems_of(words) if len(words.split()) <= _LONGEST_LEAD_IN else (), ""
            else:
                stack += reversed(node.rendered)
    return found
