"""Everything about a page's controls that does not depend on what is said, as arrays."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA
from text_to_num import alpha2digit

from sayward.grounding.encoder import TextEncoder, unit
from sayward.grounding.groups import destination, find_groups, kind_of
from sayward.grounding.layout import REGION_NAMES, Layout, layout_of
from sayward.grounding.wording import description, hidden_words, markup_words, plain_words, shown_words, stem
from sayward.page.controls import Control
from sayward.page.page import Page

# The places where a command's word may be found, for one control.
PLACES = ("shown", "markup", "title", "outer titles", "item", "before", "after", "containers", "kind")
KINDS = ("link", "button", "textbox", "textarea", "password", "select", "checkbox", "radio")
_KIND_NOUNS = {
    "link": "link",
    "button": "button",
    "textbox": "box field input bar type enter",
    "textarea": "box field area write type",
    "password": "box field password",
    "select": "dropdown drop list menu box picker selector",
    "checkbox": "checkbox check tick untick uncheck box option",
    "radio": "radio button option",
}
_REGION_NOUNS = {
    "header": "top",
    "footer": "bottom",
    "sidebar": "side",
    "menu": "navigation nav bar",
    "dialog": "popup",
}
_NEAR_SPELLING, _WITHIN_WORD = 0.75, 0.7


@lru_cache(maxsize=4096)
def search_term(word: str) -> str:
    return stem(str(alpha2digit(word, "en", 0)))


@lru_cache(maxsize=5000)
def _terms(text: str) -> frozenset[str]:
    words = plain_words(text)[:60]
    # "Log in" also answers to "login".
    joined = map("".join, pairwise(words)) if len(words) < 5 else ()
    return frozenset(map(search_term, (*words, *joined)))


class _Table:
    """Numbers distinct texts, since many controls share a title or a container."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def number(self, texts: Iterable[str]) -> list[int]:
        return [self.numbers.setdefault(text, len(self.numbers)) for text in texts]


class Survey:
    def __init__(self, page: Page, encoder: TextEncoder) -> None:
        self.page, self.controls = page, page.controls
        layout = layout_of(page)
        bags, texts = _Table(), _Table()
        bag_rows, text_rows = [], []
        self.names: list[str] = []
        for control in self.controls:
            setting, hidden, item = layout.settings[control.id], hidden_words(control, page), layout.item_text(control)
            shown, title = shown_words(control), "".join(setting.titles[:1])
            regions = [f"{region} {_REGION_NOUNS.get(region, '')}" for region in sorted(setting.regions)]
            containers = " ".join([*regions, *_container_words(setting.names)])
            kind = _KIND_NOUNS.get(kind_of(control), control.role) + " icon picture image logo photo" * (
                not control.text
            )
            around = (title, " ".join(setting.titles[1:]), item, *layout.neighbours(control), containers)
            bag_rows.append(bags.number((shown, " ".join(hidden), *around, kind)))
            # Embedding is the costly part, so an item is read only where the control's own words do not suffice.
            is_vague = layout.label_counts[control.label.lower()] > 1 or len(shown) < 3
            text_rows.append(texts.number((description(control, hidden), title[:80], item[:140] * is_vague)))
            self.names.append(" ".join(plain_words(shown)))

        self.bags = np.array(bag_rows, np.int32).reshape(-1, len(PLACES))
        self.bag_count = len(bags.numbers)
        postings = defaultdict(list)
        for text, number in bags.numbers.items():
            for term in _terms(text):
                postings[term].append(number)
        self.postings: dict[str, list[int]] = dict(postings)
        self._vocabulary = list(self.postings)
        self.texts = np.array(text_rows, np.int32).reshape(-1, 3)
        self.vectors = encoder.embed(list(texts.numbers))

        self.groups = find_groups(page, layout)
        means = [self.vectors[self.texts[group.members[:12], 0]].mean(axis=0) for group in self.groups]
        self.group_vectors = unit(np.array(means, np.float32).reshape(-1, self.vectors.shape[1]))
        firsts: dict[object, int] = {}
        # Links to one place are one answer, known by the first of them.
        self.answers = np.array([firsts.setdefault(destination(c) or n, n) for n, c in enumerate(self.controls)], int)
        self.traits = np.array(list(self._traits(layout)), np.float32)

    def _traits(self, layout: Layout) -> Iterable[list[float]]:
        repeats = Counter(self.answers.tolist())
        places = Counter(name for name, _ in set(zip(self.names, self.answers.tolist(), strict=True)))
        seen, peers = Counter[str](), Counter[int]()
        for group in self.groups:
            for member in group.members if 1 in group.ways else ():
                peers[member] = min(peers[member] or len(group.members), len(group.members))
        for index, (control, name) in enumerate(zip(self.controls, self.names, strict=True)):
            setting, kind, href = layout.settings[control.id], kind_of(control), control.node.attr("href")
            seen[name] += 1
            counts = (
                len(name.split()),
                places[name] - 1,
                seen[name] - 1,
                repeats[self.answers[index]] - 1,
                peers[index],
            )
            yield [
                *(kind == known for known in KINDS),
                *(region in setting.regions for region in REGION_NAMES),
                *(math.log1p(count) / 2 for count in (*counts, index, len(self.controls) - 1 - index)),
                index / len(self.controls),
                setting.in_heading,
                not control.text,
                not control.label,
                control.disabled,
                name.isdigit(),
                self.answers[index] == index,
                href.startswith("#"),
                href.startswith("http"),
                href.startswith(("mailto", "tel")),
                _is_home(href),
                bool(setting.titles),
            ]

    def likenesses(self, word: str) -> dict[str, float]:
        """The page's terms that a spoken word may be, each with how like it they are."""
        term = search_term(word)
        found: dict[str, float] = {}
        if len(term) > 3 and term.isalpha():
            found = dict.fromkeys((other for other in self._vocabulary if term in other), _WITHIN_WORD)
            if term not in self.postings:
                scorer: Any = OSA.normalized_similarity
                near = process.extract(term, self._vocabulary, scorer=scorer, score_cutoff=_NEAR_SPELLING, limit=3)
                found |= {other: likeness for other, likeness, _ in near}
        return found | ({term: 1.0} if term in self.postings else {})

    def allowed(self, controls: Iterable[Control]) -> NDArray[np.bool_]:
        return np.fromiter(map(frozenset(controls).__contains__, self.controls), bool)


@lru_cache(maxsize=4096)
def _container_words(names: tuple[str, ...]) -> list[str]:
    return markup_words(" ".join(names))


def _is_home(href: str) -> bool:
    path = href.partition("//")[2].partition("/")[2] if "//" in href else href.lstrip("./")
    return bool(href) and path.partition(".")[0] in ("", "index", "home", "default")
