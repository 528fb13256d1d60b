"""Reads a noun phrase such as "the third checkbox" or "the button called Save", and finds what it plainly means."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sayward.grounding.features import place_named
from sayward.grounding.groups import destination
from sayward.grounding.target import Suits
from sayward.grounding.wording import hidden_words, plain_words, shown_words, stem
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.planning.quoting import QUOTED, unsealed
from sayward_lm.words import match_key, terms


def _role(*roles: str) -> Suits:
    return lambda control: control.role in roles


def is_closed(control: Control) -> bool:
    return control.node.attr("aria-expanded") == "false" or control.node.tag in ("summary", "h2", "h3", "h4")


def is_list(control: Control) -> bool:
    return bool(control.options) or control.is_dropdown or control.role in ("listbox", "combobox")


_ANYTHING: Suits = lambda _: True  # noqa: E731
_KINDS: dict[str, Suits] = {
    r"radio(?: button| option)?": _role("radio", "menuitemradio"),
    r"check ?box|tick ?box|switch|toggle": _role("checkbox", "switch", "menuitemcheckbox"),
    r"text ?area": lambda control: control.is_multiline,
    r"(?:input )?text ?(?:box|field|input)|input(?: field| box)?": lambda c: c.takes_text and c.role != "slider",
    r"text": lambda control: control.takes_text and not control.is_multiline,
    r"field": lambda control: control.is_field,
    r"box|bar": lambda control: control.takes_value or control.checked is not None,
    r"button": _role("button"),
    r"(?:hyper)?link": _role("link"),
    r"tab": _role("tab"),
    r"slider": _role("slider"),
    r"spinner|stepper": _role("spinbutton"),
    r"(?:scroll |drop[- ]?down |select )?list(?: ?box)?|drop[- ]?down(?: menu)?|select (?:box|menu)|picker": is_list,
    r"section|accordion|panel|folder|branch|node|group|category": is_closed,
    r"icon|symbol": lambda control: not control.text or len(control.text) < 3,
    r"menu item|menu|option|item|entry|choice|page|screen|file|setting|widget|element|control|one|result": _ANYTHING,
}
_NOUN = "|".join(_KINDS)
_DETERMINER = re.compile(r"(the|my|our|your|this|that|an?|any|some)\s+", re.I)
_ORDINAL = re.compile(
    r"(?:(?:second|next)[- ]to[- ]last|second[- ]last|\d+(?:st|nd|rd|th)|(?:twenty[- ])?(?:first|second|third|fourth|"
    r"fifth|sixth|seventh|eighth|ninth)|tenth|eleventh|twelfth|\w+teenth|last|final|top|bottom)\b ?",
    re.I,
)
_CALLED = (
    r"(?:(?:that is |which is )?(?:called|named|label+ed|titled|marked|saying)|(?:that|which) (?:says|reads)|"
    r"with (?:the )?(?:text|label|name|title|icon))"
)
_POINTING = re.compile(r"\s+(?:below|above|here|there|shown|provided|on (?:the|this) page)$", re.I)
# What one picture or action is variously called.
_ALIKE = [
    set(map(stem, words.split()))
    for words in (
        "delete trash bin remove discard, star important favourite favorite, close x dismiss cross, like heart, "
        "edit pencil modify rename, search magnifier, settings gear cog preferences, more ellipsis kebab dots, "
        "reply respond answer, add plus, login signin, logout signout, forward fwd"
    ).split(", ")
]


@dataclass(frozen=True)
class Reference:
    name: str = ""
    kind: Suits | None = None
    # From 1, or from -1 at the end.
    place: int | None = None
    # Any that fits will do.
    indefinite: bool = False
    quoted: bool = False


def readings(phrase: str) -> Iterator[Reference]:
    """The most literal first: "Tab 2" may be a name, or the second tab."""
    phrase, quoted = phrase.strip(" ,:"), bool(re.search(QUOTED, phrase))
    yield Reference(unsealed(phrase), quoted=quoted)
    determiner = _DETERMINER.match(phrase)
    indefinite = bool(determiner) and determiner[1].lower() in ("a", "an", "any", "some")  # type: ignore[index]
    rest = _POINTING.sub("", phrase[determiner.end() :] if determiner else phrase)
    yield Reference(unsealed(rest), None, None, indefinite, quoted)
    ordinal = _ORDINAL.match(rest)
    for place, words in [
        (None, rest),
        *([(place_named(plain_words(ordinal[0])), rest[ordinal.end() :])] if ordinal else []),
    ]:
        if place and not _kind_of(words):
            yield Reference(unsealed(words), None, place, indefinite, quoted)
        for name, noun in _names_and_nouns(words):
            kind = _kind_of(noun)
            # "A 'radio' widget" names a kind.
            if kind is _ANYTHING and indefinite and (named_kind := _kind_of(unsealed(name))):
                yield Reference("", named_kind, place, indefinite)
            yield Reference(unsealed(name), kind, place, indefinite, quoted)
            if number := re.fullmatch(r"(?:#|number )?(\d+)", name):
                yield Reference("", kind, int(number[1]))


def _kind_of(noun: str) -> Suits | None:
    return next((kind for pattern, kind in _KINDS.items() if re.fullmatch(pattern, noun, re.I)), None)


def _names_and_nouns(words: str) -> Iterator[tuple[str, str]]:
    if found := re.fullmatch(rf"({_NOUN})(?:e?s)?", words, re.I):
        yield "", found[1]
        return
    if found := re.fullmatch(rf"({_NOUN})(?: or \w+)? {_CALLED} (.+)", words, re.I):
        yield found[2], found[1]
    if found := re.fullmatch(rf"(.+?) ({_NOUN})(?:e?s)?", words, re.I):
        yield found[1], found[2]
    if found := re.fullmatch(rf"({_NOUN})(?:e?s)? (.+)", words, re.I):
        yield found[2], found[1]


def plainest(phrase: str) -> Reference:
    """The reading to search by, when nothing in sight fits."""
    options = list(readings(phrase))
    if quotation := re.search(QUOTED, phrase):
        return Reference(unsealed(quotation[0]), options[-1].kind, quoted=True)
    return next((o for o in options if o.name and o.kind and not o.place), options[1])


@dataclass(frozen=True)
class Referents:
    controls: tuple[Control, ...] = ()
    # By a whole name, a kind or a place, rather than by some of a name or by markup.
    exact: bool = False
    named: bool = False


def referents(phrase: str, controls: Sequence[Control], page: Page) -> Referents:
    options = list(readings(phrase))
    tests: tuple[Callable[[str, Control, Page], bool], ...] = (_is_called, _is_pictured, _has_words, _means)
    for test in tests:
        # A page may draw a link as a button, or a tab as a plain link, so a name outweighs a kind.
        for minds_kind in (True, False):
            for option in options:
                pool = [c for c in controls if option.kind(c)] if option.kind and minds_kind else controls
                if option.name:
                    fitting = [c for c in pool if test(option.name, c, page)]
                    fitting = [c for c in fitting if option.name in (c.label, c.text)] * option.quoted or fitting
                else:
                    fitting = list(pool) * (minds_kind and test is _is_called and option.kind not in (None, _ANYTHING))
                if chosen := _narrowed(fitting, option, page):
                    return Referents(chosen, test in (_is_called, _is_pictured), bool(option.name))
    return Referents()


def _narrowed(controls: list[Control], reference: Reference, page: Page) -> tuple[Control, ...]:
    if place := reference.place:
        return (controls[place - (place > 0)],) if abs(place) <= len(controls) else ()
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


def _is_called(name: str, control: Control, page: Page) -> bool:
    texts, key = (control.label, control.text, control.name), match_key(name)
    return name in texts or (bool(key) and any(match_key(text) == key for text in texts))


def _is_pictured(name: str, control: Control, page: Page) -> bool:
    """A control with no words of its own is known by its sign or its markup."""
    if sum(map(str.isalnum, control.label)) > 1:
        return False
    wanted = set(map(stem, plain_words(name)))
    return bool(wanted) and wanted <= set(map(stem, (*plain_words(shown_words(control)), *hidden_words(control, page))))


def _has_words(name: str, control: Control, page: Page) -> bool:
    wanted, own = [*map(stem, terms(name))], [*map(stem, terms(f"{control.label}"))]
    return bool(wanted) and set(wanted) <= set(own) and len(own) <= len(wanted) + 4 and len("".join(wanted)) > 1


def _means(name: str, control: Control, page: Page) -> bool:
    others = next((words for words in _ALIKE if stem(match_key(name)) in words), set())
    label = [stem(match_key(control.label)), *map(stem, terms(control.label)[:1])] if others else []
    return any(word in label or _is_pictured(word, control, page) for word in others)
