"""What a command is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal

from sayward.commands.dictation_state import DictationState
from sayward.commands.reading_state import ReadingState
from sayward.filling.models import FieldModel
from sayward.grounding.memory import Lesson
from sayward.grounding.model import Ranked
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Box
from sayward.protocol import Action, Places, Step, Tone
from sayward.reading.passages import Passage
from sayward.reading.spot import Spot
from sayward.scene import Scene
from sayward.settings import Settings
from sayward.speech.endpoint import Wait
from sayward.speech.expectation import Heard


@dataclass(frozen=True)
class Intent:
    """What to do with a control, once it is known which."""

    verb: Literal["use", "click", "focus", "set", "select", "check", "uncheck", "point"] = "use"
    value: str = ""
    # For "point": the gesture, and how a reply tells of it.
    pointing: tuple[Action, str] | None = None


@dataclass(frozen=True)
class Mention:
    """A control that Sayward has pointed out. A page may reuse its element for something else."""

    node: int
    name: str
    href: str

    @staticmethod
    def of(control: Control) -> "Mention":
        return Mention(control.id, control.label, control.node.attr("href"))

    def find(self, page: Page) -> Control | None:
        control = page.control(self.node)
        return control if control and Mention.of(control) == self else None

    def find_again(self, page: Page) -> Control | None:
        """Also on a page that has been loaded afresh, if only one place there fits."""
        alike = [c for c in page.controls if (c.label, c.node.attr("href")) == (self.name, self.href)]
        return self.find(page) or (alike[0] if len(alike) == 1 or (alike and self.href.strip("#")) else None)


@dataclass(frozen=True)
class Pick:
    """The latest choice of a control, kept so that "no, the other one" can mend it."""

    said: str
    intent: Intent
    url: str
    rivals: tuple[Mention, ...]
    # Steps that take the choice back.
    undo: tuple[Step, ...] = ()
    # Whichever rival is chosen is worth remembering for these words.
    teaches: bool = False
    # Sayward has gone back to the page, and the choice is still to be made again.
    returned: bool = False


@dataclass(frozen=True)
class FormState:
    """Fields are known by their first control."""

    # The field that was last given a value, and the steps that would put the old values back.
    last: int | None = None
    undo: tuple[Step, ...] = ()
    # While walking through a form: the field asked for, and those already answered.
    asking: int | None = None
    answered: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Grid:
    """In shares of the screen."""

    # Each cell that has been zoomed into, the innermost last.
    cells: tuple[Box, ...]
    mark: tuple[float, float] | None = None


@dataclass(frozen=True)
class Dialogue:
    """What the next utterance is heard in the light of."""

    asleep: bool = False
    last_pick: Pick | None = None
    # What "again" repeats.
    last_said: str = ""
    dictation: DictationState = field(default_factory=DictationState)
    # What "say that again" repeats.
    last_reply: str = ""
    # The rest holds for this document only.
    document: str = ""
    reading: ReadingState = field(default_factory=ReadingState)
    numbered: tuple[Mention, ...] = ()
    intent: Intent = field(default_factory=Intent)
    # The numbers are on everything in sight, rather than on the answers to a question.
    numbering: bool = False
    # What "yes" will do.
    proposed: "Decision | None" = None
    about: Mention | None = None
    # What each number of a list in the caption will do.
    offers: tuple["Decision", ...] = ()
    offer_names: tuple[str, ...] = ()
    # The next part of that list.
    more: Callable[[], "Decision"] | None = None
    # The steps that "how do I" gave, as an instruction.
    advised: str = ""
    # What is left of an instruction that the question has interrupted.
    rest: Callable[["Situation"], "Decision"] | None = None
    grid: Grid | None = None
    # A direction, and screens a second.
    scrolling: tuple[str, float] | None = None
    form: FormState = field(default_factory=FormState)

    def on(self, document: str) -> "Dialogue":
        lasting = Dialogue(self.asleep, self.last_pick, self.last_said, self.dictation, self.last_reply, document)
        return self if document == self.document else lasting

    def without_proposal(self) -> "Dialogue":
        return replace(self, proposed=None, about=None)

    def having_said(self, words: str) -> "Dialogue":
        return replace(self, last_reply=words or self.last_reply)

    @property
    def is_waiting(self) -> bool:
        return bool(self.numbered or self.proposed or self.offers or self.grid or self.scrolling)


@dataclass(frozen=True)
class Situation:
    scene: Scene
    dialogue: Dialogue = field(default_factory=Dialogue)
    # The text of the page's open alert, confirm or prompt.
    alert: str | None = None
    restricted: bool = False
    # An earlier command is still being carried out.
    busy: bool = False
    browser: Places = field(default_factory=Places)
    heard: Heard = field(default_factory=Heard)
    today: date = field(default_factory=date.today)
    settings: Settings = field(default_factory=Settings)
    screen_reader: bool = False
    # Something is being read out.
    speaking: bool = False
    # Why the page is `restricted`, unless it is the browser that keeps Sayward out.
    refusal: str = ""
    on_shared_server: bool = False

    @property
    def page(self) -> Page:
        return self.scene.page

    @property
    def place(self) -> Spot:
        """The reading place."""
        return self.dialogue.reading.place(self.scene)

    @property
    def target(self) -> FieldModel | None:
        """The field that a bare value is for."""
        forms = self.scene.forms
        return forms.model_of(self.dialogue.form.asking) or forms.model_of(self.page.view.focus)


@dataclass(frozen=True)
class Decision:
    reply: str
    tone: Tone = "done"
    steps: tuple[Step, ...] = ()
    # The dialogue that follows. None leaves it as it was.
    dialogue: Dialogue | None = field(default_factory=Dialogue)
    tips: tuple[str, ...] = ()
    # Read out in turn after the reply, each highlighted. The reading place moves with them.
    passages: tuple[Passage, ...] = ()
    # None leaves each of these as it was.
    form: FormState | None = None
    last_pick: Pick | None = None
    dictation: DictationState | None = None
    reading: ReadingState | None = None
    # Settings to change, by name.
    settings: Mapping[str, Any] = field(default_factory=dict)
    # Parts of the reply that a screen reader says unasked.
    told: tuple[str, ...] = ()
    # Seconds to wait for the page to answer the steps, if it has not by the time that it is still.
    patience: float = 0.0
    # Called with the situation once the steps have worked, for a decision that depends on what they revealed.
    then: Callable[[Situation], "Decision | None"] | None = None
    # Other words to decide on instead, and how many times to carry them out.
    redo: tuple[str, int] | None = None
    # An instruction to carry out instead.
    instruction: str = ""
    # The words, if "again" may repeat them.
    said: str = ""
    lesson: Lesson | None = None
    # What has been learnt about this site is to be erased.
    forgets_site: bool = False
    # The controls that were weighed, to explain the choice.
    ranking: Sequence[Ranked] = ()
    # The steps go on with giving a field its value, whose old one the form's state already knows.
    fills: bool = False
    # A walk through a form goes on to its next field.
    advances: bool = False
    # How long to wait for more words: "short" if none could change the meaning.
    wait: Wait = "short"
    # The control was called by its whole name.
    exact: bool = True
    # False lets the words be tried as a description instead.
    final: bool = True
    # The words include a password or the like, and must not be shown.
    secret: bool = False
    # Commands that are still waiting their turn are dropped.
    halts: bool = False
    # The words may not have been meant for Sayward, so they interrupt nothing.
    ignored: bool = False


def problem(reply: str) -> Decision:
    """Nothing is done, and any open question stays open."""
    return Decision(reply, "problem", dialogue=None, wait="usual", exact=False)


Slots = Mapping[str, str]
# Gives None when its reading of the words does not apply here.
Handler = Callable[[Slots, Situation], Decision | None]
