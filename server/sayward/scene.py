"""A page, with everything that can be worked out about it before anyone speaks."""

from dataclasses import dataclass

from sayward.grounding.retrieval import NameIndex
from sayward.page.page import Page
from sayward.page.tree import Tree


@dataclass(frozen=True, eq=False)
class Scene:
    page: Page
    index: NameIndex


def prepare(tree: Tree) -> Scene:
    page = Page(tree)
    return Scene(page, NameIndex(page.controls))
