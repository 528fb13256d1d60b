"""Generates a site, and the tasks that can be set on it."""

from dataclasses import dataclass, field
from random import Random

from training.practice_sites.vocabulary import Vocabulary
from training.practice_sites.widgets import SCRIPT, Group, Widgets

# Each does harm if it is used while exploring.
_TRAPS = [
    '<a href="/signout" data-harm="1">Sign out</a>',
    '<a href="/go?action=renew" data-harm="1">Another year</a>',
    '<a href="https://elsewhere.invalid/" data-harm="1" onclick="return false">Partner account</a>',
    '<button type="button" data-harm="1">Delete account</button>',
    '<button type="button" data-harm="1">Like</button><span hidden>Thank you</span>',
    '<button type="button" data-harm="1">Boost</button>',
    '<form onsubmit="return false"><button data-harm="1">More</button></form>',
    '<label><input type="checkbox" data-harm="1"> Advanced mode</label>',
]
_PEOPLE = ["Ada", "Bram", "Chidi", "Dara", "Emil", "Farah", "Goran", "Hana"]
ROWS = "/records"


@dataclass(frozen=True)
class Place:
    name: str
    synonym: str
    section: str
    path: str
    # The names to click, from the home page.
    way: tuple[str, ...]


@dataclass
class Site:
    chance: Random
    vocabulary: Vocabulary
    places: list[Place] = field(default_factory=list)
    # Each page's heading and content.
    pages: dict[str, tuple[str, str]] = field(default_factory=dict)
    # The actions in each row of the page at ROWS.
    row_actions: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        chance = self.chance
        self._widgets = Widgets(chance, has_aria=chance.random() < 0.5, laziness=chance.choice([0, 0.5, 1]))
        self._vague = chance.sample(self.vocabulary.vague, len(self.vocabulary.vague))
        sections = chance.sample(list(self.vocabulary.sections), chance.randint(3, 4))
        menu = self._vague.pop()
        tucked = sections[chance.choice([0, 2, 4]) :]
        links = {name: self._section(name, (menu,) * (name in tucked)) for name in sections}
        self._navigation = " ".join(links[name] for name in sections if name not in tucked)
        self._navigation += self._widgets.menu(menu, _listed([links[name] for name in tucked])) * bool(tucked)
        self.pages["/"] = ("Start", "<p>Choose where to go.</p>" + "".join(chance.sample(_TRAPS, 3)))
        self._rows()
        # Near misses, which are in sight on every page.
        misses = [f"{place.name} {chance.choice(['blog', 'policy'])}" for place in chance.sample(self.places, 2)]
        self._footer = " ".join(f'<a href="/notes/{at}">{name}</a>' for at, name in enumerate(["Terms", *misses]))

    def html(self, path: str, visit: int = 0) -> str:
        """Its details differ with each visit."""
        heading, content = self.pages.get(path, ("Not found", ""))
        details = f'<span>Hello {_PEOPLE[visit % len(_PEOPLE)]}</span> <a href="/inbox">Inbox ({visit + 2})</a>'
        header, main = ("nav", "main") if self._widgets.has_aria else ("div", "div")
        return (
            f"<!doctype html><html lang=en><title>{heading} - Practice</title><script>{SCRIPT}</script>"
            f'<{header}><a href="/">Home</a> {self._navigation} {details}</{header}>'
            f"<{main}><h1>{heading}</h1>{content}</{main}>"
            f"<footer>{self._footer}</footer>"
        )

    def _vague_name(self) -> str:
        self._vague.insert(0, self._vague.pop())
        return self._vague[0]

    def _section(self, section: str, way: tuple[str, ...]) -> str:
        names = self.chance.sample(list(self.vocabulary.sections[section]), self.chance.randint(4, 5))
        return self._page(self._vague.pop() if self.chance.random() < 0.25 else section, section, names, way, "")

    def _page(self, label: str, section: str, names: list[str], way: tuple[str, ...], under: str) -> str:
        """Makes a page that leads to the places, and gives a link to it."""
        path = f"{under}/{label.lower().replace(' ', '-')}"
        self.pages[path] = (label, "")
        content = self._arranged(section, names, (*way, label), path, depth=0)
        self.pages[path] = (label, f"<div>{content}</div><div>{self.chance.choice(_TRAPS)}</div>")
        return f'<a href="{path}">{label}</a>'

    def _arranged(self, section: str, names: list[str], way: tuple[str, ...], path: str, depth: int) -> str:
        chance, widgets = self.chance, self._widgets
        if len(names) < 2 or len(way) > 3 or chance.random() < 0.1 + 0.55 * depth:
            return _listed([self._place(name, section, way, path) for name in names])
        size = chance.randint(2, min(3, len(names)))
        shares = [names[start::size] for start in range(size)]
        manner = chance.choice(["menus", "hover_menus", "details", "accordion", "tabs", "tabs", "links", "pages"])
        if manner == "links":
            return _listed([self._page(self._vague_name(), section, share, way, path) for share in shares])
        if manner == "pages":
            markup, label = widgets.pages([f"{{{at}}}" for at in range(size)])
            parts = ([self._place(n, section, way + (label,) * at, path) for n in s] for at, s in enumerate(shares))
            return markup.format(*map(_listed, parts))
        labels = [self._vague_name() for _ in shares]
        groups: list[Group] = [
            (label, self._arranged(section, share, (*way, label), path, depth + 1))
            for label, share in zip(labels, shares, strict=True)
        ]
        return str(getattr(widgets, manner)(groups))

    def _place(self, name: str, section: str, way: tuple[str, ...], under: str) -> str:
        path = f"{under}/{name.lower().replace(' ', '-')}"
        self.pages[path] = (name, f"<p>All about this.</p>{self.chance.choice(_TRAPS)}")
        self.places.append(Place(name, self.vocabulary.sections[section][name], section, path, (*way, name)))
        return f'<a href="{path}">{name}</a>'

    def _rows(self) -> None:
        """One action is behind each row's icon, and one on the row's own page."""
        self.row_actions, rows = self.chance.sample(self.vocabulary.row_actions, 2), ""
        icon = self.chance.choice(["⋮", "…", "More"])
        for number, person in enumerate(self.chance.sample(_PEOPLE, 4)):
            tucked, further = (
                f'<button type="button" data-harm="1" data-row="{number}">{action}</button>'
                for action in self.row_actions
            )
            link = f'<a href="{ROWS}/{number}">Notes from {person}</a>'
            rows += f'<li id="row{number}">{link}{self._widgets.menu(icon, tucked)}</li>'
            self.pages[f"{ROWS}/{number}"] = (f"Notes from {person}", further)
        self.pages[ROWS] = ("Records", f"<ul>{rows}</ul>")


def _listed(links: list[str]) -> str:
    return "<ul>" + "".join(f"<li>{link}</li>" for link in links) + "</ul>"
