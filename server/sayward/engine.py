"""Joins the stages: a page is prepared ahead, and then speech becomes a decision."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

from sayward.commands.decision import Decision, Situation
from sayward.commands.guide import expect
from sayward.commands.own import decide_with_own
from sayward.context.catalogue import catalogue_of
from sayward.damage import take_notices
from sayward.filling.packs import NO_PACKS, SitePacks
from sayward.grounding.memory import Memory
from sayward.grounding.model import Grounder, GroundingModel
from sayward.models.store import TEXT, prepared_model
from sayward.page.page import Page
from sayward.page.tree import Tree
from sayward.planning.referents import index_of
from sayward.scene import Scene
from sayward.settings import Settings, stored_settings
from sayward.sites.graphs import SiteGraphs
from sayward.sites.lookahead import prepare_lookahead
from sayward.speech.audio import Floats
from sayward.speech.expectation import Expectation, Guide, Heard, Recogniser
from sayward.stored import Stored

# On a page of more controls, what only a search for a goal needs is left until there is one.
_MOST_PREPARED = 1000

# Words, typed or already recognised, or a recording.
Utterance = str | Heard | Floats
# Each name in the guide takes time to add. One further away can still be said, but is heard without its help.
_MOST_GUIDED_NAMES = 1000


@dataclass(frozen=True)
class Prepared:
    scene: Scene
    expectation: Expectation
    # What the expectation follows.
    settings: Settings
    sayable: object


@dataclass(frozen=True)
class Outcome:
    decision: Decision
    situation: Situation
    ms: float
    # Once carried out: the page that each step was taken on, and then the page that they left.
    pages: tuple[Page, ...] = ()

    @property
    def heard(self) -> Heard:
        return self.situation.heard


def _sayable(page: Page) -> object:
    """All of a page that the recogniser's guide follows."""
    fields = [(c.id, c.node.attrs, c.value, [o.text for o in c.options]) for c in page.controls if c.caption]
    return (
        page.tree.document,
        page.view.focus,
        page.view.url,
        fields,
        [(c.name, c.text, c.caption) for c in page.controls],
    )


@cache
def grounding_model(name: str | None) -> GroundingModel:
    return GroundingModel(prepared_model(name, TEXT))


def complete(scene: Scene) -> None:
    """Names come first, then what the controls mean, and last what they hide."""
    _ = (
        scene.index,
        scene.field_index,
        scene.page.influences,
        scene.page.by_initial,
        scene.grounder.survey(),
        scene.document.headings,
    )
    if len(scene.page.controls) <= _MOST_PREPARED:
        catalogue_of(scene)
        prepare_lookahead(scene.page, scene.grounder.embed)
        index_of(scene.page)


@dataclass(frozen=True)
class Engine:
    # Called when first needed, since typed words need no speech model.
    load_recogniser: Callable[[], Recogniser]
    packs: SitePacks = NO_PACKS
    # Guides what is dictated into text areas.
    dictation: Guide | None = None
    memory: Memory = field(default_factory=Memory)
    text_model: str | None = None
    settings: Stored[Settings] = field(default_factory=stored_settings)
    sites: SiteGraphs = field(default_factory=SiteGraphs)
    # The server is not the person's own computer, so its files, network and screen reader are not theirs.
    is_shared: bool = False

    @cached_property
    def recogniser(self) -> Recogniser:
        return self.load_recogniser()

    def loaded(self) -> "Engine":
        """Loads the models now, so that a first command does not wait and a bad model is reported at once."""
        _ = self.recogniser, grounding_model(self.text_model)
        return self

    def take_notices(self) -> list[str]:
        """What the person has yet to be told about their stored data."""
        return take_notices(self.settings.path.parent) if self.settings.path else []

    def scene_of(self, page: Page) -> Scene:
        self.sites.notice(page)
        grounder = Grounder(page, partial(grounding_model, self.text_model))
        return Scene(page, self.packs, grounder, self.memory, self.sites)

    def prepare(self, tree: Tree, earlier: Prepared | None = None) -> Prepared:
        """Keeps from `earlier` what the change to `tree` cannot have affected."""
        page, settings = earlier.scene.page.revised(tree) if earlier else Page(tree), self.settings.value
        scene = self.scene_of(page)
        near = page.near_view(_MOST_GUIDED_NAMES)
        sayable = _sayable(near)
        if earlier and earlier.settings == settings and earlier.sayable == sayable:
            return replace(earlier, scene=scene)
        guiding = scene if near is page else replace(scene, page=near)
        return Prepared(scene, expect(guiding, settings, self.dictation), settings, sayable)

    def understand(self, utterance: Utterance, situation: Situation, expectation: Expectation) -> Outcome:
        if isinstance(utterance, str | Heard):
            began, heard = time.perf_counter(), Heard(utterance) if isinstance(utterance, str) else utterance
        else:
            recogniser, began = self.recogniser, time.perf_counter()
            heard = recogniser.recognise(utterance, expectation)
        situation = replace(situation, heard=heard, settings=self.settings.value)
        decision = decide_with_own(self.settings.value.commands, situation)
        return Outcome(decision, situation, (time.perf_counter() - began) * 1000)
