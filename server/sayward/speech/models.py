"""Fetches and converts the speech model, once."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from sayward.errors import UserError

DEFAULT_MODEL = "openai/whisper-base.en"
# Raise this when the converted files change; older ones are then left aside.
FORMAT_VERSION = 1
SOURCE_FILES = ("generation_config.json", "tokenizer.json", "model.safetensors")
_MANIFEST = "sayward-model.json"

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("SAYWARD_CACHE") or user_cache_path("sayward", appauthor=False))


def prepared_model(model: str = DEFAULT_MODEL) -> Path:
    """The folder of converted files for a model's Hugging Face name, or for a folder that holds it."""
    source = Path(model).expanduser()
    if _is_whole(source):
        return source
    target = cache_folder() / f"speech-v{FORMAT_VERSION}" / _cache_name(model, source)
    if _is_whole(target):
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not _is_whole(target):
                _convert(source if source.is_dir() else _download(model), target)
    except OSError as error:
        raise UserError(
            f"Cannot store the speech model in {target.parent} ({error.strerror}): "
            "make room there or set SAYWARD_CACHE to another folder."
        ) from error
    return target


def _cache_name(model: str, source: Path) -> str:
    if not source.is_dir():
        if model.count("/") != 1 or model.startswith((".", "/", "~")):
            raise UserError(f"There is no model folder {model}: name a folder, or a model like {DEFAULT_MODEL}.")
        return model.replace("/", "--")
    for name in SOURCE_FILES:
        if not (source / name).is_file():
            raise UserError(f"The model folder {source} has no {name}: copy it there from {DEFAULT_MODEL}.")
    stamp = f"{source.resolve()} {(source / 'model.safetensors').stat().st_mtime_ns}"
    return f"folder-{hashlib.sha256(stamp.encode()).hexdigest()[:16]}"


def _is_whole(folder: Path) -> bool:
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        sizes = {name: (folder / name).stat().st_size for name in manifest["sizes"]}
    except (OSError, ValueError):
        return False
    return bool(manifest == {"version": FORMAT_VERSION, "sizes": sizes})


def _download(model: str) -> Path:
    # Slow to import, and needed only on the first run.
    from huggingface_hub import hf_hub_download

    log.info("Downloading the speech model %s. This happens once.", model)
    try:
        return [Path(hf_hub_download(model, name)) for name in SOURCE_FILES][-1].parent
    except Exception as error:  # The hub's errors and its HTTP client's share no narrower base.
        raise UserError(
            f"Cannot download {model} from huggingface.co ({type(error).__name__}): "
            "check the name and your connection, or give a model folder with --model."
        ) from error


def _convert(source: Path, target: Path) -> None:
    """The manifest is written last, so an interrupted conversion is simply done again."""
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    # A process of its own gives the memory back afterwards.
    command = [sys.executable, "-m", "sayward.speech.convert", str(source), str(target)]
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False).returncode:
        raise UserError(
            f"Cannot convert the model in {source}: check that it is a whole Whisper model "
            f"and that {target.parent} has 200 MB free."
        )
    sizes = {path.name: path.stat().st_size for path in target.iterdir()}
    (target / _MANIFEST).write_text(json.dumps({"version": FORMAT_VERSION, "sizes": sizes}))
