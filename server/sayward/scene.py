"""A page, with everything that can be worked out about it before anyone speaks."""

from collections.abc import Callable
from dataclasses import dataclass

from sayward.filling.forms import Forms
from sayward.filling.packs import SitePacks
from sayward.grounding.memory import Memory
from sayward.grounding.model import Grounder, GroundingModel
from sayward.grounding.retrieval import NameIndex
from sayward.page.page import Page
from sayward.page.tree import Tree


@dataclass(frozen=True, eq=False)
class Scene:
    page: Page
    index: NameIndex
    forms: Forms
    field_index: NameIndex
    grounder: Grounder
    memory: Memory


def prepare(tree: Tree, packs: SitePacks, model: Callable[[], GroundingModel], memory: Memory) -> Scene:
    page = Page(tree)
    forms = Forms(page, packs)
    return Scene(page, NameIndex(page.controls), forms, NameIndex(forms.nameable()), Grounder(page, model), memory)
