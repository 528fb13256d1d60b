"""A person's settings, vocabulary and own commands."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, HttpUrl, StringConstraints, model_validator

from sayward.protocol import CaptionSize, Corner
from sayward.stored import Stored
from sayward_lm.words import match_key

SETTINGS_FILE = "settings.json"
SLOWEST_SPEECH, FASTEST_SPEECH = 0.5, 3.0
MOST_OWN_COMMANDS = 500

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class OwnCommand(BaseModel, frozen=True):
    phrase: Words
    kind: Literal["site", "text", "commands"]
    # An address, the text to type, or commands, one a line.
    value: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]

    @model_validator(mode="after")
    def _leaves_a_way_out(self) -> Self:
        if match_key(self.phrase) in ("", "stop", "yes", "no", "wakeup", "gotosleep"):
            raise ValueError(f"“{self.phrase}” is needed by Sayward itself: choose another phrase")
        return self


class ModelServer(BaseModel, frozen=True, extra="forbid"):
    """An OpenAI-compatible server. Its key is never stored."""

    address: HttpUrl
    model: Words
    seconds: Annotated[float, Field(ge=1, le=300)] = 30

    @property
    def is_on_this_computer(self) -> bool:
        return self.address.host in ("localhost", "127.0.0.1", "[::1]")

    @model_validator(mode="after")
    def _is_private(self) -> Self:
        if self.address.scheme == "http" and not self.is_on_this_computer:
            raise ValueError("an address on another computer must begin with https")
        if self.address.username or self.address.password or self.address.query or self.address.fragment:
            raise ValueError("the address must hold no password, “?” or “#”: a key goes in the environment")
        return self


class Settings(BaseModel, frozen=True, extra="forbid"):
    version: Literal[1] = 1
    # A device's label. Empty means the system's default.
    microphone: str = ""
    pause_seconds: Annotated[float, Field(ge=0.4, le=10)] = 0.9
    listening: Literal["always", "toggle", "push"] = "always"
    model: Literal["openai/whisper-base.en", "openai/whisper-small.en"] = "openai/whisper-base.en"
    caption_size: CaptionSize = "medium"
    caption_corner: Corner = "bottom-left"
    reply_seconds: Annotated[float, Field(ge=2, le=120)] = 8
    show_words: bool = True
    # "auto" speaks through a screen reader if one is running, and otherwise with Sayward's own voice.
    output: Literal["auto", "voice", "screen_reader", "caption"] = "auto"
    speech_rate: Annotated[float, Field(ge=SLOWEST_SPEECH, le=FASTEST_SPEECH)] = 1.0
    sounds: bool = True
    # The microphone cannot hear the screen reader, so no words are mistaken for its.
    headphones: bool = False
    vocabulary: Annotated[tuple[Words, ...], Field(max_length=500)] = ()
    commands: Annotated[tuple[OwnCommand, ...], Field(max_length=MOST_OWN_COMMANDS)] = ()
    model_server: ModelServer | None = None


def stored_settings(home: Path | None = None) -> Stored[Settings]:
    return Stored(Settings, home and home / SETTINGS_FILE)
