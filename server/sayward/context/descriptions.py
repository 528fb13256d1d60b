"""What can be said of a control, all of it taken from the page."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from sayward.filling.forms import Forms
from sayward.filling.models import is_secret
from sayward.grounding.groups import destination, kind_of
from sayward.grounding.layout import Layout
from sayward.grounding.wording import hidden_words, markup_words, plain_words, shown_words
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.phrasing import brief

# Those that a line may leave out, in the order in which they tell twins apart.
FACTS = ("item", "title", "before", "region", "address", "markup", "options", "place", "whole name")
_SHORT_NAME = 40
_KINDS = {"textbox": "field", "textarea": "text area", "password": "password field", "select": "list"}
_REGIONS = ("dialog", "footer", "sidebar", "header", "comments", "menu")
_STATES = {
    ("aria-selected", "true"): "selected",
    ("aria-pressed", "true"): "pressed",
    ("aria-current", "page"): "current",
    ("aria-invalid", "true"): "invalid",
}
# The parts of an address that may hold a secret: all after the path, a sign-in, and a long code.
_PRIVATE = re.compile(r"[?#;].*|(?<=//)[^/]*@|(?=[A-Za-z]*\d)[A-Za-z\d]{12,}")
_POPUPS = {"true": "menu", "menu": "menu", "listbox": "list", "dialog": "dialog", "tree": "list", "grid": "grid"}


@dataclass(frozen=True)
class Description:
    name: str
    # Its role, its state and what it does, which every line gives.
    essentials: tuple[str, ...]
    facts: dict[str, str]

    def line(self, chosen: list[str]) -> str:
        name = self.facts["whole name"] if "whole name" in chosen else self.name
        line = ", ".join(filter(None, (name, *self.essentials)))
        for fact in (fact for fact in dict.fromkeys(chosen) if fact != "whole name"):
            # Past its first word, such as "under", a fact may only repeat an earlier one.
            if fact == "place" or set(plain_words(self.facts[fact])[1:]) - set(plain_words(line)):
                line += f", {self.facts[fact]}"
        return line


def describe(control: Control, page: Page, layout: Layout, forms: Forms, secrets: set[str]) -> Description:
    whole = shown_words(control).strip(" :*")
    name, setting = brief(whole, _SHORT_NAME), layout.settings[control.id]
    model, named = forms.model_of(control.id), set(plain_words(whole))
    question = model.field.label if model and len(model.field.controls) > 1 else ""
    secret, href = _holds_secret(control, forms), unquote(control.node.attr("href"))
    unsaid = named | set(markup_words(" ".join(_PRIVATE.findall(href))))
    markup = " ".join([word for word in hidden_words(control, page) if word not in unsaid][:4])
    around = {
        "item": ("in “{}”", layout.item_text(control).replace(control.text, "", 1), 60),
        "title": ("under “{}”", question or "".join(setting.titles[:1]), 40),
        "before": ("after “{}”", " ".join(layout.neighbours(control)[0].split()[-5:]), 40),
        "region": ("in the {}", next((region for region in _REGIONS if region in setting.regions), ""), 20),
        "address": ("to {}", _address(control), 30),
        "markup": ("marked {}", markup, 30),
        "options": ("offers {}", " / ".join(option.text for option in control.options[:6] if not secret), 50),
        "whole name": ("{}", whole if whole != name else "", 110),
    }
    facts = {
        fact: wording.format(brief(text, width))
        for fact, (wording, text, width) in around.items()
        if (words := set(plain_words(text))) - named or (fact == "whole name" and text)
        if secrets.isdisjoint(words)
    }
    kind = _KINDS.get(kind_of(control), control.role)
    kind = f"{control.node.input_type} field" if control.node.input_type in ("date", "time", "month") else kind
    kind = "icon" if not control.text and not name and kind in ("link", "button") else kind
    # With no name, its markup is all that it can be known by.
    hint = "" if name else facts.pop("markup", "")
    required = "required" if model and model.field.required and not control.value else ""
    essentials = (kind, hint, *_states(control, secret), required, _effect(control, page))
    return Description(name, tuple(filter(None, essentials)), facts)


def secret_words(page: Page, forms: Forms) -> set[str]:
    """What a secret field holds is also part of the page's text, where the page draws the field itself."""
    drawn = (c for c in page.controls if c.value and c.node.tag not in ("input", "textarea", "select"))
    return {word for control in drawn if _holds_secret(control, forms) for word in plain_words(control.value)}


def _holds_secret(control: Control, forms: Forms) -> bool:
    model = forms.model_of(control.id)
    return control.node.secret or bool(model and is_secret(model))


def is_closed(control: Control, page: Page) -> bool:
    """A menu, tab or disclosure that would show more."""
    node = control.node
    if control.is_field or control.disabled:
        return False
    if node.tag == "summary":
        return "open" not in page.outline.parent.get(node.id, node).attrs
    if control.role == "tab":
        return node.attr("aria-selected") != "true"
    return node.attr("aria-expanded") == "false" or (
        node.attr("aria-haspopup") in _POPUPS and node.attr("aria-expanded") != "true"
    )


def _states(control: Control, secret: bool) -> list[str]:
    states = [word for (attribute, value), word in _STATES.items() if control.node.attr(attribute) == value]
    if control.checked is not None:
        states.append("checked" if control.checked else "not checked")
    elif control.value:
        states.append("filled in" if secret else f"holds “{brief(control.value, 30)}”")
    return [*states, "disabled" * control.disabled, "open" * (control.node.attr("aria-expanded") == "true")]


def _effect(control: Control, page: Page) -> str:
    node = control.node
    if is_closed(control, page):
        return f"opens a {_POPUPS.get(node.attr('aria-haspopup'), 'section')}"
    if node.input_type == "file":
        return "asks for a file"
    kind = node.input_type or (node.attr("type") or "submit" if node.tag == "button" else "")
    if kind in ("submit", "image", "reset") and any(outer.tag == "form" for outer in page.outline.ancestors(node)):
        return "clears the form" if kind == "reset" else "submits the form"
    return {"mailto": "writes an email", "tel": "makes a call"}.get(node.attr("href").partition(":")[0], "")


def _address(control: Control) -> str:
    """The last step of the path, or the site."""
    address = _PRIVATE.sub("", destination(control) or "")
    return unquote(address.rstrip("/").rpartition("/")[2]).removeprefix("www.")
