"""The ways in which practice sites hide things, with ARIA and without.

Only `data-` attributes say what a click does, and Sayward is never shown those.
"""

from dataclasses import dataclass, field
from itertools import count
from random import Random

# A label, and the markup behind it.
Group = tuple[str, str]

# `simulator.py` does the same in Python.
SCRIPT = """
const parts = (id) => document.querySelectorAll(`[data-part="${id}"]`);
function show(id, on) {
  for (const part of parts(id)) {
    if (!part.dataset.lazy) part.hidden = !on;
    else if (!on) part.replaceChildren(part.firstElementChild);
    else if (part.children.length < 2) part.append(part.firstElementChild.content.cloneNode(true));
    part.dataset.on = on ? "1" : "";
  }
  for (const opener of document.querySelectorAll(`[data-opens="${id}"]`))
    for (const state of ["aria-expanded", "aria-selected"])
      if (opener.hasAttribute(state)) opener.setAttribute(state, on);
}
function use(event) {
  const { opens, closes, stays, hover, harm } = event.target.closest("[data-opens], [data-harm]")?.dataset ?? {};
  if (event.type !== "click" && !hover) return;
  if (harm) navigator.sendBeacon("/harm");
  if (!opens) return;
  event.preventDefault();
  closes?.split(" ").forEach((id) => show(id, false));
  show(opens, Boolean(stays) || !parts(opens)[0].dataset.on);
}
addEventListener("click", use);
addEventListener("mouseover", use);
addEventListener("pageshow", () => navigator.sendBeacon("/seen" + location.pathname));
"""
_POINTER = 'style="cursor:pointer"'


@dataclass
class Widgets:
    """In one site's manner."""

    chance: Random
    has_aria: bool
    # The share of panels that are only rendered once opened.
    laziness: float
    _numbers: "count[int]" = field(default_factory=count)

    def new_id(self) -> str:
        return f"p{next(self._numbers)}"

    def panel(self, key: str, inside: str, shown: bool = False, lazy: bool | None = None) -> str:
        start = f'<div data-part="{key}" data-on="{"1" * shown}"' + f' id="{key}"' * self.has_aria
        if not shown and (self.chance.random() < self.laziness if lazy is None else lazy):
            return f'{start} data-lazy="1"><template><div>{inside}</div></template></div>'
        return f"{start}{'' if shown else ' hidden'}>{inside}</div>"

    def _opener(self, key: str, label: str, classes: list[str], aria: str = "", does: str = "") -> str:
        if self.has_aria:
            tie = f'aria-controls="{key}" {aria or "aria-expanded=false"}'
            return f'<button type="button" {tie} data-opens="{key}" {does}>{label}</button>'
        tag, name = self.chance.choice(["div", "span", "button", "a"]), self.chance.choice(classes)
        extra = {"a": 'href="#"', "button": 'type="button"'}.get(tag, _POINTER)
        return f'<{tag} {extra} class="{name}" data-opens="{key}" {does}>{label}</{tag}>'

    def menu(self, label: str, inside: str) -> str:
        key, aria = self.new_id(), 'aria-haspopup="true" aria-expanded="false"'
        return (
            f"<div>{self._opener(key, label, ['dropdown-toggle', 'menu-button'], aria)}{self.panel(key, inside)}</div>"
        )

    def menus(self, groups: list[Group]) -> str:
        return "".join(self.menu(*group) for group in groups)

    def hover_menus(self, groups: list[Group]) -> str:
        items = ""
        for label, inside in groups:
            key = self.new_id()
            opener = f'<span {_POINTER} data-opens="{key}" data-hover="1" data-stays="1">{label}</span>'
            items += f"<li>{opener}{self.panel(key, inside, lazy=False)}</li>"
        return f"<ul>{items}</ul>"

    def details(self, groups: list[Group]) -> str:
        return "".join(f"<details><summary>{label}</summary>{inside}</details>" for label, inside in groups)

    def accordion(self, groups: list[Group]) -> str:
        keys, name = [self.new_id() for _ in groups], self.chance.choice(["accordion-head", "collapsible", "folder"])
        return "".join(
            f"<div>{self._opener(key, label, [name], does=_closing(keys, key))}{self.panel(key, inside)}</div>"
            for key, (label, inside) in zip(keys, groups, strict=True)
        )

    def tabs(self, groups: list[Group]) -> str:
        groups = [("Summary", "<p>Nothing is new.</p>"), *groups]
        keys, lazy = [self.new_id() for _ in groups], self.chance.random() < self.laziness
        strip = panels = ""
        for key, (label, inside) in zip(keys, groups, strict=True):
            is_first = key == keys[0]
            aria = f'role="tab" aria-selected="{str(is_first).lower()}"'
            name = "tab" if lazy or self.chance.random() < 0.5 else "c"
            strip += self._opener(key, label, [name], aria, f'data-stays="1" {_closing(keys, key)}') + " "
            panels += self.panel(key, inside, is_first, lazy)
        return f"<section><div>{strip}</div>{panels}</section>"

    def pages(self, parts: list[str]) -> tuple[str, str]:
        """The markup, and the name of the button that brings the next part."""
        label, markup = self.chance.choice(["Load more", "Show more", "Next page"]), parts[-1]
        for part in reversed(parts[:-1]):
            key, spent = self.new_id(), self.new_id()
            button = f'<button type="button" data-opens="{key}" data-closes="{spent}">{label}</button>'
            kept, gone = ("", part) if label == "Next page" else (part, "")
            markup = kept + self.panel(spent, gone + button, shown=True) + self.panel(key, markup, lazy=True)
        return markup, label


def _closing(keys: list[str], own: str) -> str:
    others = " ".join(key for key in keys if key != own)
    return f'data-closes="{others}"' * bool(others)
