"""A page, with everything that can be worked out about it before anyone speaks."""

from dataclasses import dataclass

from sayward.filling.forms import Forms
from sayward.filling.packs import SitePacks
from sayward.grounding.retrieval import NameIndex
from sayward.page.page import Page
from sayward.page.tree import Tree


@dataclass(frozen=True, eq=False)
class Scene:
    page: Page
    index: NameIndex
    forms: Forms
    field_index: NameIndex


def prepare(tree: Tree, packs: SitePacks) -> Scene:
    page = Page(tree)
    forms = Forms(page, packs)
    return Scene(page, NameIndex(page.controls), forms, NameIndex(forms.nameable()))
