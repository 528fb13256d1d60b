"""Finds something on a page, and says where it is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sayward.context.answers import answer_to
from sayward.context.facts import listed
from sayward.context.question import Question
from sayward.grounding.keywords import keywords
from sayward.grounding.target import by_name
from sayward.page.controls import Control
from sayward.page.roles import LANDMARK_ROLES
from sayward.phrasing import brief
from sayward.reading.announce import ROLE_WORDS, element_words
from sayward.reading.document import Document
from sayward.reading.passages import Passage, passage_about
from sayward.scene import Scene

_PLACE_WORDS = {"main": "main content", "complementary": "sidebar", **ROLE_WORDS}
_THIRDS = ("near the top of the page", "in the middle of the page", "near the end of the page")
_NAMES_A_CONTROL = re.compile(
    r"(?<!^the)(?<!^a) (button|link|box|field|bar|menu|tab|checkbox|drop.?down|icon)\W*$", re.I
)
_SEARCH_BOX = re.compile(r"(the |a )?search( (box|bar|field))?\W*", re.I)
# Nothing is pressed, so a likely control is worth pointing out.
_LIKELY = 0.5


def sought(scene: Scene, thing: str, question: Question) -> Passage | None:
    """By its whole name first, then as something that the page states, and last by what a control means."""
    document, words = scene.document, keywords(thing)
    boxes = [model.field.controls[0] for model in scene.forms.models if model.type == "search"]
    if _SEARCH_BOX.fullmatch(thing) and (box := _first([box for box in boxes if box.takes_text], document)):
        return box
    stated = None
    if not _NAMES_A_CONTROL.search(thing):
        found = answer_to(scene, question)
        text = listed([match.fact.passage.text for match in found])
        stated = replace(found[0].fact.passage, text=text) if found else None
        if stated and question.kind:
            return stated
        if heading := next((node for node in document.headings if keywords(document.name(node)) == words != []), None):
            is_section = stated and stated.position in document.ranges[heading.id]
            return stated if is_section else passage_about(heading, element_words(heading, document), document)
    if named := _first(by_name(thing, scene.page, scene.index, lambda _: True).controls, document) or stated:
        return named
    if question.kind:
        # A link called “Contact” is no phone number.
        return None
    meant = [
        ranked.control for ranked in scene.grounder.rank(question.text, scene.page.controls) if ranked.chance >= _LIKELY
    ]
    return _first(meant or by_name(thing, scene.page, scene.index, lambda _: True, whole=False).controls, document)


def _first(controls: Sequence[Control], document: Document) -> Passage | None:
    shown = next((control for control in controls if control.id in document.ranges), None)
    return passage_about(shown.node, element_words(shown.node, document), document) if shown else None


def whereabouts(passage: Passage, document: Document) -> str:
    """Its heading and its landmark or, where the page gives neither, how far down it is."""
    places = []
    landmark = document.around(passage.node, *LANDMARK_ROLES - {"form", "region", "search"}, "dialog", "alertdialog")
    heading = document.heading_over(passage.position)
    # The last heading of the main content does not stand over the footer.
    if heading and (landmark is None or document.ranges[heading.id].start in document.ranges[landmark.id]):
        name = document.name(heading)
        places += [f"under the heading {brief(name, 50).rstrip('.:')}"] * (not passage.text.startswith(name))
    if landmark:
        role = document.roles[landmark.id]
        places.append(f"in the {_PLACE_WORDS.get(role, role)}")
    third = 3 * max(document.index_at(passage.position), 0) // max(len(document.blocks), 1)
    place = ", ".join(places) or _THIRDS[third]
    return f"{place[0].upper()}{place[1:]}."
