"""Fetches and converts each model, once."""

import hashlib
import json
import logging
import os
import re
import shutil
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock
from platformdirs import user_cache_path

from sayward.errors import UserError
from sayward.resources import TUNING


@dataclass(frozen=True)
class Recipe:
    """How to get one kind of model."""

    purpose: str
    default: str
    # The option that names another.
    option: str
    files: tuple[str, ...]
    # A module that converts a source folder into a target folder.
    converter: str
    # Raised when the converted files change; older ones are then left aside.
    version: int
    # A shipped file that the converter builds in. When it changes, the model is converted again.
    ingredient: Path | None = None


SPEECH = Recipe(
    "speech",
    "openai/whisper-base.en",
    "--model",
    ("generation_config.json", "tokenizer.json", "model.safetensors"),
    "sayward.speech.convert",
    version=2,
)
TEXT = Recipe(
    "text",
    "sentence-transformers/all-MiniLM-L6-v2",
    "--text-model",
    ("tokenizer.json", "model.safetensors"),
    "sayward.grounding.convert",
    version=1,
    ingredient=TUNING,
)
_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
VOICE = Recipe("voice", "rhasspy/piper-voices", "SAYWARD_VOICE", (f"{_VOICE}.json", _VOICE), "sayward.speech.voice", 1)
_MANIFEST = "sayward-model.json"
_HUB_NAME = re.compile(r"\w[\w.-]*/[\w.-]+")

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("SAYWARD_CACHE") or user_cache_path("sayward", appauthor=False))


def prepared_model(model: str | None = None, recipe: Recipe = SPEECH) -> Path:
    """The folder of converted files for a model's Hugging Face name, or for a folder that holds it."""
    model = model or recipe.default
    source = Path(model).expanduser()
    if _is_whole(source, recipe):
        return source
    flavour = f"-{zlib.crc32(recipe.ingredient.read_bytes()):08x}" if recipe.ingredient else ""
    target = cache_folder() / f"{recipe.purpose}-v{recipe.version}{flavour}" / _cache_name(model, source, recipe)
    if _is_whole(target, recipe):
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not _is_whole(target, recipe):
                _convert(source if source.is_dir() else download(model, recipe), target, recipe)
    except OSError as error:
        raise UserError(
            f"Cannot store the {recipe.purpose} model in {target.parent} ({error.strerror}): "
            "make room there or set SAYWARD_CACHE to another folder."
        ) from error
    return target


def _cache_name(model: str, source: Path, recipe: Recipe) -> str:
    if not source.is_dir():
        if not _HUB_NAME.fullmatch(model):
            raise UserError(f"There is no model folder {model}: name a folder, or a model like {recipe.default}.")
        return model.replace("/", "--")
    names = [Path(name).name for name in recipe.files]
    for name in names:
        if not (source / name).is_file():
            raise UserError(f"The model folder {source} has no {name}: copy it there from {recipe.default}.")
    stamp = f"{source.resolve()} {(source / names[-1]).stat().st_mtime_ns}"
    return f"folder-{hashlib.sha256(stamp.encode()).hexdigest()[:16]}"


def _is_whole(folder: Path, recipe: Recipe) -> bool:
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        sizes = {name: (folder / name).stat().st_size for name in manifest["sizes"]}
    except (OSError, ValueError):
        return False
    return bool(manifest == {"version": recipe.version, "sizes": sizes})


def download(model: str, recipe: Recipe) -> Path:
    # Slow to import, and needed only on the first run.
    from huggingface_hub import hf_hub_download

    log.info("Downloading the %s model %s. This happens once.", recipe.purpose, model)
    try:
        return [Path(hf_hub_download(model, name)) for name in recipe.files][-1].parent
    except Exception as error:  # The hub's errors and its HTTP client's share no narrower base.
        raise UserError(
            f"Cannot download {model} from huggingface.co ({type(error).__name__}): "
            f"check the name and your connection, or give a model folder with {recipe.option}."
        ) from error


def _convert(source: Path, target: Path, recipe: Recipe) -> None:
    """The manifest is written last, so an interrupted conversion is simply done again."""
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    # A process of its own gives the memory back afterwards.
    command = [sys.executable, "-m", recipe.converter, str(source), str(target), str(os.getpid())]
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False).returncode:
        raise UserError(
            f"Cannot convert the model in {source}: check that it is a whole model like {recipe.default} "
            f"and that {target.parent} has 200 MB free."
        )
    sizes = {path.name: path.stat().st_size for path in target.iterdir()}
    (target / _MANIFEST).write_text(json.dumps({"version": recipe.version, "sizes": sizes}))


def run_converter(convert: Callable[[Path, Path], None]) -> None:
    """The other end of `_convert`, which explains any failure in a sentence."""
    threading.Thread(target=_end_with, args=[int(sys.argv[3])], daemon=True).start()
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]))
    except (Exception, KeyboardInterrupt):
        sys.exit(1)


def _end_with(pid: int) -> None:
    """Sayward's server is ended with no warning, so it cannot end the converter itself."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(pid).wait()
    os._exit(1)
