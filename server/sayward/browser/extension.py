"""Puts the extension where a browser can load it."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from sayward.errors import UserError
from sayward.files import write_whole
from sayward.pairing import Pairing
from sayward.resources import EXTENSION

MANIFEST = json.loads((EXTENSION / "manifest.json").read_bytes())


def _extension_id() -> str:
    """Chrome's rule: the start of the manifest key's hash, written with the letters a to p."""
    key = base64.b64decode(MANIFEST["key"])
    return "".join(chr(ord("a") + int(digit, 16)) for digit in hashlib.sha256(key).hexdigest()[:32])


EXTENSION_ORIGIN = f"chrome-extension://{_extension_id()}"


def install_extension(folder: Path, pairing: Pairing, microphone: bool = True, returning: bool = False) -> Path:
    """A copy of its own tells the extension where the server is, and holds the key."""
    connection = pairing.model_dump() | {"microphone": microphone, "returning": returning}
    try:
        shutil.copytree(EXTENSION, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        write_whole(folder / "connection.json", json.dumps(connection))
    except OSError as error:
        raise UserError(f"Cannot write to {folder}: choose another folder with --home.") from error
    return folder.resolve()
