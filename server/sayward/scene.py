"""A page, with everything that can be worked out about it before anyone speaks."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from sayward.filling.forms import Forms
from sayward.filling.packs import SitePacks
from sayward.grounding.memory import Memory
from sayward.grounding.model import Grounder
from sayward.grounding.retrieval import NameIndex
from sayward.page.page import Page
from sayward.reading.document import Document
from sayward.reading.tables import Table, data_tables
from sayward.sites.graphs import SiteGraphs


@dataclass(frozen=True, eq=False)
class Scene:
    """Each part is worked out when first needed, since many commands need none."""

    page: Page
    packs: SitePacks
    grounder: Grounder
    memory: Memory
    sites: SiteGraphs = field(default_factory=SiteGraphs)

    def of(self, page: Page) -> "Scene":
        return replace(self, page=page, grounder=self.grounder.of(page))

    @cached_property
    def index(self) -> NameIndex:
        return NameIndex(self.page.controls)

    @cached_property
    def forms(self) -> Forms:
        return Forms(self.page, self.packs)

    @cached_property
    def field_index(self) -> NameIndex:
        return NameIndex(self.forms.nameable())

    @cached_property
    def document(self) -> Document:
        return Document(self.page)

    @cached_property
    def tables(self) -> list[Table]:
        return data_tables(self.document)
