"""The messages on the websocket. docs/architecture.md describes their order and meaning.

Text frames hold these models as JSON. Binary frames hold 16 kHz mono 16-bit PCM.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat, TypeAdapter

from sayward.page.size import Excess
from sayward.page.tree import Box, Node, View

VERSION = 2

Action = Literal[
    # On an element, or at a point.
    "click", "double_click", "right_click", "open_in_tab", "hover", "drag",
    "focus", "fill", "select", "check", "uncheck", "select_text", "type_keys", "upload",
    # In the page.
    "scroll", "press", "edit", "find", "find_previous", "media", "accept", "dismiss",
    # In the browser.
    "back", "forward", "reload", "open", "search", "zoom", "bookmark",
    "new_tab", "close_tab", "reopen_tab", "duplicate_tab", "switch_tab", "new_window", "switch_window", "close_window",
]  # fmt: skip
Failure = Literal["gone", "covered", "unfocusable", "edge", "chooser", "restricted", "unresponsive"]
CaptionSize = Literal["small", "medium", "large", "huge"]
Corner = Literal["bottom-left", "bottom-right", "top-left", "top-right"]
Tone = Literal["plain", "done", "question", "problem"]


class Step(BaseModel, frozen=True):
    action: Action
    node: int | None = None
    # What the field will hold, or else the action's own detail: a direction, a chord, an address.
    value: str | None = None
    # For `fill`: type just this at the caret, and keep the field's other text.
    insert: str | None = None
    # For `select`: the option's node.
    option: int | None = None
    # For `scroll`: how far, in screens.
    screens: float | None = None
    # For `select_text`: from and to, in characters of the field's text.
    span: tuple[int, int] | None = None
    # For `drag`: the node to drop on.
    onto: int | None = None
    # In place of nodes: shares of the screen's width and height.
    point: tuple[float, float] | None = None
    end_point: tuple[float, float] | None = None
    # For the reply, and never sent: what to say when it works, and when there is nothing to act on.
    says: str = Field(default="", exclude=True)
    if_not: str = Field(default="", exclude=True)
    # The reply holds even if this fails.
    optional: bool = Field(default=False, exclude=True)


class Hello(BaseModel):
    type: Literal["hello"] = "hello"
    version: int
    person: str = ""
    nonce: str = ""


class Challenge(BaseModel):
    """The server's proof of the key, and the nonce for the extension's."""

    type: Literal["challenge"] = "challenge"
    nonce: str
    proof: str


class Proof(BaseModel):
    type: Literal["proof"] = "proof"
    proof: str
    # Sayward was asleep when the extension last heard from a server.
    asleep: bool = False
    # An earlier connection was lost.
    returning: bool = False


class Welcome(BaseModel):
    type: Literal["welcome"] = "welcome"
    # Lets Sayward's own pages in this browser read and write the person's settings, while the connection lasts.
    ticket: str


class Tick(BaseModel):
    """The extension's clock, in milliseconds, once for each second of sound."""

    type: Literal["tick"] = "tick"
    at: FiniteFloat


class Recovered(BaseModel):
    type: Literal["recovered"] = "recovered"
    what: Literal["worker", "tab", "tab again"]


class Snapshot(BaseModel):
    type: Literal["snapshot"] = "snapshot"
    # Empty for the top document, and like "/0/2" for a frame's.
    frame: str = ""
    document: str
    nodes: list[Node]
    view: View


class Changes(BaseModel):
    type: Literal["changes"] = "changes"
    frame: str = ""
    document: str
    nodes: list[Node]
    removed: list[int]
    view: View


class Restricted(BaseModel):
    """The active tab is one that the browser keeps extensions out of, or its page is past a limit."""

    type: Literal["restricted"] = "restricted"
    excess: Excess | None = None


class Dialog(BaseModel):
    """The page's alert, confirm or prompt; `message` is None once it has closed."""

    type: Literal["dialog"] = "dialog"
    message: str | None


class Place(BaseModel, frozen=True):
    title: str = ""
    url: str
    tab: int | None = None

    @property
    def site(self) -> str:
        return self.url.partition("//")[2].partition("/")[0].removeprefix("www.")


class Places(BaseModel):
    type: Literal["places"] = "places"
    tabs: tuple[Place, ...] = ()
    bookmarks: tuple[Place, ...] = ()
    history: tuple[Place, ...] = ()


class Microphone(BaseModel):
    type: Literal["microphone"] = "microphone"
    state: Literal["on", "missing", "denied", "busy"]
    # The label of each device that could be chosen.
    devices: tuple[str, ...] = ()


class Talk(BaseModel):
    """The person pressed the talk key or the toolbar button."""

    type: Literal["talk"] = "talk"


class Done(BaseModel):
    type: Literal["done"] = "done"
    request: int
    failure: Failure | None = None
    # The extension's clock, in milliseconds.
    at: FiniteFloat = 0


class Look(BaseModel):
    """Asks for the page's changes: those noticed, those found by a fresh scan, or those once still."""

    type: Literal["look"] = "look"
    request: int
    when: Literal["noticed", "now", "settled"]


class Act(BaseModel):
    type: Literal["act"] = "act"
    request: int
    document: str
    step: Step
    # By the extension's clock. After that it is refused.
    expires: float


class Show(BaseModel, frozen=True):
    """Everything that the overlay displays."""

    type: Literal["show"] = "show"
    state: Literal["listening", "hearing", "asleep", "off"] = "off"
    # What will become of words that are no command.
    note: str = ""
    heard: str = ""
    reply: str = ""
    tone: Tone = "plain"
    # Number n is drawn on the node at index n - 1.
    numbers: tuple[int, ...] = ()
    # The node that a question is about.
    marked: int | None = None
    # The node at the reading place, and whether to keep it in view.
    reading: int | None = None
    follow: bool = False
    tips: tuple[str, ...] = ()
    # The part of the screen to divide into nine, in shares of it.
    grid: Box | None = None
    # A direction and screens a second, for as long as this is shown.
    scrolling: tuple[str, float] | None = None
    size: CaptionSize = "medium"
    corner: Corner = "bottom-left"
    # The label of the device to listen on, or empty for the default.
    microphone: str = ""


class Play(BaseModel):
    """Is done when the sound has ended. Speech cuts off earlier speech, and with no sound it only does that."""

    type: Literal["play"] = "play"
    request: int
    kind: Literal["speech", "cue"]
    # A WAV file, in base64.
    sound: str = ""
    # The microphone hears the loudspeakers, so the echo canceller is needed while this plays.
    echoes: bool = True


class Announce(BaseModel):
    """Words for the screen reader."""

    type: Literal["announce"] = "announce"
    text: str
    interrupt: bool


Report = Snapshot | Changes | Restricted | Dialog | Places | Done
Incoming = Hello | Proof | Tick | Recovered | Microphone | Talk | Report
Outgoing = Challenge | Welcome | Look | Act | Show | Play | Announce

INCOMING: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])
