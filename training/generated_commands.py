"""More commands for a training page, made by rule: plain names, places in lists, mishearings and chatter."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from sayward.grounding.groups import destination, find_groups
from sayward.grounding.layout import Layout
from sayward.grounding.wording import plain_words
from sayward.page.page import Page
from sayward_lm.number_words import ordinal
from training.labelled_pages import COMMANDS, Command

_VERBS = ("click {}", "click on {}", "open {}", "go to {}", "press {}", "select {}", "tap {}", "click the {} link")
_MISHEARINGS = (
    ("t", "d"),
    ("s", "z"),
    ("ee", "i"),
    ("a", "e"),
    ("m", "n"),
    ("c", "k"),
    ("er", "a"),
    ("o", "u"),
    ("p", "b"),
)
_ASKING = frozenset("click please sign log see read contact visit check learn find how where".split())
_EACH_KIND = 4


@cache
def _chatter() -> list[str]:
    return (COMMANDS / "chatter.txt").read_text(encoding="utf-8").split("\n")[:-1]


def prose_of(page: Page) -> list[str]:
    """Sentences from a page's paragraphs. Said at another page, they stand for radio and reading aloud."""
    paragraphs = (page.outline.text(node) for node in page.outline.order if node.tag == "p" and not node.hidden)
    sentences = (plain_words(part) for text in paragraphs if len(text) > 120 for part in re.split(r"[.;:] ", text))
    return [" ".join(words) for words in sentences if 4 <= len(words) <= 35 and _ASKING.isdisjoint(words[:4])][:40]


def generated_commands(page: Page, prose: list[str], chance: random.Random) -> Iterator[Command]:
    by_place, by_name = defaultdict(set), defaultdict(set)
    for control in page.controls:
        by_place[destination(control) or control.id].add(control.id)
        by_name[" ".join(plain_words(control.label))].add(control.id)

    def same(index: int) -> frozenset[int]:
        control = page.controls[index]
        return frozenset(by_place[destination(control) or control.id])

    names = [" ".join(plain_words(control.label)) for control in page.controls]
    unique = [n for n, name in enumerate(names) if 3 < len(name) < 40 and by_name[name] <= same(n)]
    for index in chance.sample(unique, min(_EACH_KIND, len(unique))):
        name = names[index]
        yield Command(chance.choice(_VERBS).format(name), "generated", same(index))
        misheard = chance.choice([name.replace(a, b, 1) for a, b in _MISHEARINGS if a in name] or [name])
        if misheard not in by_name and len(name) > 6:
            yield Command(chance.choice(_VERBS).format(misheard), "generated", same(index))

    layout = Layout(page)
    groups = find_groups(page, layout)
    twins = [group for group in groups if 6 in group.ways and 2 < len(names[group.members[0]]) < 25]
    titled = [group for group in groups if {4, 5} <= group.ways and len(group.members) > 2]
    for group in (*chance.sample(twins, min(2, len(twins))), *chance.sample(titled, min(_EACH_KIND, len(titled)))):
        place = chance.choice([*range(min(len(group.members), 6)), -1])
        index, word = group.members[place], "last" if place < 0 else ordinal(place + 1)
        title = plain_words("".join(layout.settings[page.controls[index].id].titles[:1]))
        if 6 in group.ways:
            yield Command(chance.choice(_VERBS[:3]).format(f"the {word} {names[index]}"), "generated", same(index))
        elif 0 < len(title) < 5:
            noun, link = chance.choice(["one", "link", "item"]), chance.choice(["under", "in"])
            phrase = f"the {word} {noun} {link} {' '.join(title)}"
            yield Command(chance.choice(("{}", *_VERBS[:3])).format(phrase), "generated", same(index))

    for line in (*chance.sample(_chatter(), 5 * _EACH_KIND), *chance.sample(prose, 3 * _EACH_KIND)):
        if line not in by_name:
            yield Command(line, "chatter", frozenset())
