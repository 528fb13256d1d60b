"""Command-line options that several commands share. Importing this loads no model or library of weight."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from platformdirs import user_data_path

from sayward.errors import UserError

if TYPE_CHECKING:
    from sayward.engine import Engine
    from sayward.speech.expectation import Guide, Recogniser

DEFAULT_PORT = 8473


class SpeechKind(StrEnum):
    WHISPER = "whisper"
    VOSK = "vosk"


Home = Annotated[Path | None, typer.Option(metavar="DIR", help="Where Sayward keeps its data.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]
Program = Annotated[str | None, typer.Option("--browser", envvar="SAYWARD_BROWSER", help="Chrome, Chromium or Edge.")]
Start = Annotated[str | None, typer.Option("--open", metavar="URL", help="Start here, not on the practice page.")]
SpeechEngine = Annotated[SpeechKind, typer.Option("--engine", help="The speech recogniser.")]
Model = Annotated[
    str | None, typer.Option(envvar="SAYWARD_MODEL", help="A model's folder, or a Whisper model's Hugging Face name.")
]
TextModel = Annotated[
    str | None, typer.Option("--text-model", envvar="SAYWARD_TEXT_MODEL", help="A folder with all-MiniLM-L6-v2.")
]
DictationModel = Annotated[
    Path | None, typer.Option("--dictation-model", metavar="FILE", help="An ARPA or KenLM model to guide dictation.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def own_home(home: Path | None) -> Path:
    return home or user_data_path("sayward", appauthor=False)


@dataclass(frozen=True)
class Models:
    """The options that choose an engine's models."""

    kind: SpeechEngine = SpeechKind.WHISPER
    model: Model = None
    text_model: TextModel = None
    dictation: DictationModel = None

    def engine(self, home: Path | None) -> "Engine":
        from sayward.engine import Engine
        from sayward.filling.packs import SitePacks
        from sayward.grounding.memory import Memory
        from sayward.settings import stored_settings
        from sayward.sites.graphs import SiteGraphs

        settings = stored_settings(home)
        return Engine(
            lambda: self._recogniser(settings.value.model),
            SitePacks.load(home),
            self._dictation_guide(),
            Memory(home),
            self.text_model,
            settings,
            SiteGraphs(home),
        )

    def as_options(self) -> dict[str, object]:
        """For a command that starts in another working folder. None stands for a default."""
        named = {"--model": self.model, "--text-model": self.text_model, "--dictation-model": self.dictation}
        whole = {option: Path(name).absolute() for option, name in named.items() if name and Path(name).exists()}
        return {"--engine": None if self.kind is SpeechKind.WHISPER else self.kind, **named, **whole}

    def _recogniser(self, usual: str) -> "Recogniser":
        from sayward.models.store import prepared_model
        from sayward.speech.vosk_engine import VoskRecogniser
        from sayward.speech.whisper_engine import WhisperRecogniser

        if self.kind is SpeechKind.WHISPER:
            return WhisperRecogniser(prepared_model(self.model or usual))
        if self.model is None:
            raise UserError("Vosk has no default model: give the folder of one with --model.")
        return VoskRecogniser(Path(self.model).expanduser())

    def _dictation_guide(self) -> "Guide | None":
        from sayward_lm.corpus import CorpusError, CorpusGuide

        try:
            return CorpusGuide(self.dictation) if self.dictation else None
        except CorpusError as error:
            raise UserError(str(error)) from error


def with_models(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer an option for each field of `Models`, in place of the command's `models` parameter."""
    options = inspect.signature(Models).parameters
    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "models"]

    @wraps(command)
    def with_options(**given: Any) -> None:
        command(models=Models(**{name: given.pop(name) for name in options}), **given)

    signature = inspect.Signature([*own, *options.values()])
    with_options.__annotations__ = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    with_options.__signature__ = signature  # type: ignore[attr-defined]
    return with_options
