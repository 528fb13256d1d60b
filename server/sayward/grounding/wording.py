"""Controls and commands as words."""

import re
from functools import lru_cache
from itertools import islice
from urllib.parse import unquote

from anyascii import anyascii

from sayward.grounding.groups import kind_of
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward_lm.words import identifier_words

_WORD = re.compile(r"[a-z]+|\d+")
_SUFFIX = re.compile(r"(?<=[a-z]{3})(ies|ing|ed|es|(?<!s)s|e|y)$")
_MARKUP_WORDS = frozenset(
    "http https www com org net html htm php asp aspx jsp cfm index png jpg jpeg gif svg img images image static "
    "javascript void btn fa col id default link links item content wp uploads en us the and of".split()
)
# What a sign stands for when it is all that a control shows.
_SIGNS = {
    "close x": "×✕✖✗╳xX",
    "next right arrow": "›»>→▶►",
    "previous left arrow": "‹«<←◀◄",
    "menu three lines": "☰≡",
    "more dots": "…⋮⋯",
    "plus add": "+",
    "minus": "-−",
    "up arrow": "↑▲^",
    "down arrow": "↓▼▾",
    "help question mark": "?",
    "star": "★☆⭐",
    "heart": "♥♡❤",
    "search magnifying glass": "🔍🔎",
    "settings cog": "⚙",
    "delete bin": "🗑",
    "edit pencil": "✎✏",
    "notifications bell": "🔔",
    "cart": "🛒",
}
_MEANING_OF_SIGN = {sign: meaning for meaning, signs in _SIGNS.items() for sign in signs}
_KIND_WORDS = {"textbox": "text box", "textarea": "text area", "select": "dropdown", "combobox": "dropdown"}
_KIND_WORDS |= {"password": "password box", "radio": "radio option", "link": ""}


def plain_words(text: str) -> list[str]:
    return _WORD.findall((text if text.isascii() else anyascii(text)).lower().replace("'", ""))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Goes further than `singular`: "booking", "booked" and "books" meet."""
    return _SUFFIX.sub("", word)


def markup_words(text: str) -> list[str]:
    """The telling words of ids, classes and addresses."""
    words = dict.fromkeys(identifier_words(text))
    return [word for word in words if 1 < len(word) < 22 and word.isalpha() and word not in _MARKUP_WORDS]


def shown_words(control: Control) -> str:
    texts = [control.label] if control.text.strip(" :*") in control.label else [control.label, control.text]
    return " ".join(_MEANING_OF_SIGN.get(text[0], text) if len(set(text)) == 1 else text for text in texts).strip()


def hidden_words(control: Control, page: Page) -> list[str]:
    """What a control's markup says of it, most telling first."""
    node = control.node
    inner = list(islice(page.outline.descendants(node), 4)) if node.children and not control.options else []
    address = unquote(node.attr("href")).rstrip("/")
    host = re.match(r"(?:\w+:)?//([^/]+)", address)
    tail = " ".join(address.split("/")[:2:-1][:2] if host else address.split("/")[::-1][:2])
    clues = [node.attr("title"), node.attr("placeholder"), *(option.text for option in control.options[:4])]
    pictures = [part.picture or part.attr("src").rpartition("/")[2][:50] for part in (node, *inner)]
    names = [node.attr("name"), node.attr("id"), node.attr("class"), *(part.attr("class") for part in inner)]
    site = host[1] if host and (not control.text or not tail) else ""
    clues += [tail, site, node.attr("rel"), *pictures, *names] if control.text else [*pictures, *names, site, tail]
    if not control.label and (parent := page.outline.parent.get(control.id)):
        clues.append(parent.attr("class"))
    return markup_words(" ".join(clues))


def description(control: Control, hidden: list[str]) -> str:
    """What the sentence encoder reads. The fewer words a control shows, the more its markup has to say."""
    shown = shown_words(control)
    said = set(plain_words(shown))
    kind = kind_of(control)
    kind = "icon" if not control.text and kind in ("link", "button") else _KIND_WORDS.get(kind, kind)
    room = 0 if len(said) > 4 else 3 if control.text and not control.is_field else 6
    extra = " ".join([kind, *[word for word in hidden if word not in said][:room]]).strip()
    return f"{shown[:140]}; {extra}" if extra else shown[:140]
