"""Recognises a site, a saved page or a field again, though the page around it has changed."""

import hashlib
import re
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel

from sayward.errors import UserError
from sayward.filling.form import Field
from sayward.page.page import Page


class Clues(BaseModel, frozen=True, extra="forbid"):
    name: str = ""
    id: str = ""
    label: str = ""
    # The id or name of its form.
    form: str = ""


# What agreeing and differing count for. Ids are often generated, so a new one means little.
_WEIGHTS = {"name": (3.0, -3.0), "id": (3.0, -1.0), "label": (2.0, -2.0)}
_SAME_FORM = 0.5
_FORM_TAGS = ("form", "input", "select", "textarea")


def clues_of(field: Field, page: Page) -> Clues:
    node = field.controls[0].node
    form = next((a.attr("id") or a.attr("name") for a in page.outline.ancestors(node) if a.tag == "form"), "")
    label = " ".join(re.findall(r"\w+", field.label.casefold()))
    return Clues(name=node.attr("name"), id=node.attr("id"), label=label, form=form)


def agreement(wanted: Clues, found: Clues) -> float:
    """Zero unless they are probably the same field."""
    pairs = ((getattr(wanted, clue), getattr(found, clue), weights) for clue, weights in _WEIGHTS.items())
    score: float = sum(agree if a == b else differ for a, b, (agree, differ) in pairs if a and b)
    return score + _SAME_FORM * (wanted.form == found.form) if score > 0 else 0.0


def assign(wanted: Sequence[Clues], found: Sequence[Clues]) -> dict[int, int]:
    """From places in `found` to places in `wanted`. Each wanted field takes only its best matches."""
    best: dict[int, tuple[float, int]] = {}
    for index, clues in enumerate(wanted):
        scores = [agreement(clues, other) for other in found]
        top = max(scores, default=0.0)
        for place, score in enumerate(scores):
            if score == top > best.get(place, (0.0, 0))[0]:
                best[place] = (score, index)
    return {place: index for place, (_, index) in best.items()}


def read_site(text: str) -> str:
    """The host, with any port, of a host name or web address as a person types it."""
    text = text.strip()
    try:
        address = urlsplit(text if "://" in text else f"//{text}")
        host, port = (address.hostname or "").encode("idna").decode().rstrip("."), address.port
    except ValueError:
        host = ""
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", host) or address.scheme not in ("", "http", "https"):
        raise UserError(f"{text!r} is not a site: give its host, such as example.com.")
    is_usual_port = port in (None, 80, 443)
    return host.removeprefix("www.") + ("" if is_usual_port else f":{port}")


def sites_of(page: Page) -> set[str]:
    """The sites that a live page belongs to: its host, with and without its port."""
    if not page.view.url.startswith(("http://", "https://")):
        return set()
    try:
        site = read_site(page.view.url)
    except UserError:
        return set()
    return {site, site.partition(":")[0]}


def saved_page_marks(page: Page) -> tuple[str, ...]:
    """One survives edits to a saved page, and one a move. They are digests, so a shared pack shows no paths."""
    address = urlsplit(page.view.url)
    if address.scheme != "file":
        return ()
    path = unquote(address.path)
    names = [f"{node.attr('name')}#{node.attr('id')}" for node in page.outline.order if node.tag in _FORM_TAGS]
    facts = ([path, page.view.title], [path.rpartition("/")[2], page.view.title, *names])
    return tuple(hashlib.sha256(ascii(fact).encode()).hexdigest()[:16] for fact in facts)
