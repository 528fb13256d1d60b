"""The messages on the websocket. docs/protocol.md describes their order and meaning.

Text frames hold these models as JSON. Binary frames hold 16 kHz mono 16-bit PCM.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from sayward.page.tree import Node, View

VERSION = 1

Action = Literal[
    "click", "focus", "fill", "select", "check", "uncheck", "scroll", "back", "forward", "accept", "dismiss"
]  # fmt: skip
Failure = Literal["gone", "covered", "unfocusable", "edge", "restricted", "unresponsive"]
Tone = Literal["plain", "done", "question", "problem"]


class Step(BaseModel, frozen=True):
    action: Action
    node: int | None = None
    # What the field will hold, or a direction for `scroll`.
    value: str | None = None
    # For `fill`: type just this at the caret, and keep the field's other text.
    insert: str | None = None
    # For `select`: the option's node.
    option: int | None = None
    # For `scroll`: how far, in screens.
    screens: float | None = None


class Hello(BaseModel):
    type: Literal["hello"] = "hello"
    version: int


class Snapshot(BaseModel):
    type: Literal["snapshot"] = "snapshot"
    document: str
    nodes: list[Node]
    view: View


class Changes(BaseModel):
    type: Literal["changes"] = "changes"
    document: str
    nodes: list[Node]
    removed: list[int]
    view: View


class Restricted(BaseModel):
    """The active tab is one that the browser keeps extensions out of."""

    type: Literal["restricted"] = "restricted"


class Dialog(BaseModel):
    """The page's alert, confirm or prompt; `message` is None once it has closed."""

    type: Literal["dialog"] = "dialog"
    message: str | None


class Microphone(BaseModel):
    type: Literal["microphone"] = "microphone"
    state: Literal["on", "missing", "denied", "busy"]


class Done(BaseModel):
    type: Literal["done"] = "done"
    request: int
    failure: Failure | None = None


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


class Show(BaseModel, frozen=True):
    """Everything that the overlay displays."""

    type: Literal["show"] = "show"
    state: Literal["listening", "hearing", "asleep", "off"] = "off"
    heard: str = ""
    reply: str = ""
    tone: Tone = "plain"
    # Number n is drawn on the node at index n - 1.
    numbers: tuple[int, ...] = ()
    # The node that a question is about.
    marked: int | None = None
    tips: tuple[str, ...] = ()


Incoming = Hello | Snapshot | Changes | Restricted | Dialog | Microphone | Done
Outgoing = Look | Act | Show

INCOMING: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])
