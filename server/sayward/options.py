"""Command-line options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from sayward.engine import Engine
from sayward.errors import UserError
from sayward.filling.packs import SitePacks
from sayward.grounding.memory import Memory
from sayward.models.store import prepared_model
from sayward.planning.sites import SiteGraphs
from sayward.settings import stored_settings
from sayward.speech.expectation import Recogniser
from sayward.speech.vosk_engine import VoskRecogniser
from sayward.speech.whisper_engine import WhisperRecogniser
from sayward_lm.corpus import CorpusGuide


class SpeechKind(StrEnum):
    WHISPER = "whisper"
    VOSK = "vosk"


Home = Annotated[Path | None, typer.Option(metavar="DIR", help="Where Sayward keeps its data.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]
Program = Annotated[str | None, typer.Option("--browser", envvar="SAYWARD_BROWSER", help="Chrome, Chromium or Edge.")]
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


def make_engine(
    kind: SpeechKind, model: str | None, text: str | None, dictation: Path | None, home: Path | None
) -> Engine:
    settings = stored_settings(home)

    def load_recogniser() -> Recogniser:
        if kind is SpeechKind.WHISPER:
            return WhisperRecogniser(prepared_model(model or settings.value.model))
        if model is None:
            raise UserError("Vosk has no default model: give the folder of one with --model.")
        return VoskRecogniser(Path(model).expanduser())

    return Engine(
        load_recogniser,
        SitePacks.load(home),
        CorpusGuide(dictation) if dictation else None,
        Memory(home),
        text,
        settings,
        SiteGraphs(home),
    )
