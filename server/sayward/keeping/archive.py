"""A person's belongings as one zip file."""

import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from sayward.errors import UserError
from sayward.files import write_whole
from sayward.filling.packs import FORMAT_VERSION, Pack
from sayward.grounding.memory import CHOICES_FILE, Choices
from sayward.keeping.belongings import Belongings, Sites
from sayward.settings import SETTINGS_FILE, Settings
from sayward.stored import MOST_FILE_BYTES, Model, parse_stored

MOST_BYTES, MOST_MEMBERS = 200_000_000, 5000
_MANIFEST, _SITES, _PACKS = "sayward.json", "sites.json", "packs/"
# A plain file name on every system: no folder, drive, stream or device.
_PACK_NAME = re.compile(r'(?!(con|prn|aux|nul|com\d|lpt\d) *\.)[^/\\:*?"<>|\x00-\x1f]{1,200}\.json', re.IGNORECASE)
# What a file manager adds when the archive is unpacked, mended and zipped again.
_LITTER = re.compile(r"__MACOSX/.*|(.*/)?(\.DS_Store|Thumbs\.db|desktop\.ini|)")


class _Manifest(BaseModel):
    version: Literal[1]
    # A zip whose directory is garbled can lose files without any error.
    files: tuple[str, ...] = ()


def write_archive(path: Path, belongings: Belongings) -> None:
    if path.exists():
        raise UserError(f"{path} exists already: choose another name.")
    members: dict[str, BaseModel | None] = {
        SETTINGS_FILE: belongings.settings,
        CHOICES_FILE: belongings.choices,
        _SITES: belongings.sites,
    }
    texts = {
        name: value.model_dump_json(indent=1 if name != _SITES else None) for name, value in members.items() if value
    }
    for name, pack in belongings.packs.items():
        if not _PACK_NAME.fullmatch(name):
            raise UserError(f"The site pack {name!r} has a name that not every system allows: rename it.")
        texts[_PACKS + name] = pack.model_dump_json(exclude_defaults=True)
    texts[_MANIFEST] = _Manifest(version=1, files=tuple(texts)).model_dump_json(indent=1)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
        # An export that could not be imported would be found out too late.
        _check_sizes(path, archive.infolist())
    write_whole(path, content.getvalue())


def read_archive(path: Path) -> Belongings:
    members = _unpack(path)

    def take(kind: type[Model], name: str, newest: int = 1) -> Model:
        return parse_stored(kind, members.pop(name), f"{name} in {path}", newest)

    if _MANIFEST not in members:
        raise UserError(f"{path} has no {_MANIFEST} at its top: give a file that “sayward export” made.")
    if missing := [name for name in take(_Manifest, _MANIFEST).files if name not in members]:
        raise UserError(f"{path} lacks {missing[0][:100]!r}, which its {_MANIFEST} lists: export again.")
    names = [name.removeprefix(_PACKS) for name in members if name.startswith(_PACKS)]
    belongings = Belongings(
        take(Settings, SETTINGS_FILE) if SETTINGS_FILE in members else None,
        take(Choices, CHOICES_FILE) if CHOICES_FILE in members else None,
        {name: take(Pack, _PACKS + name, FORMAT_VERSION) for name in names if _PACK_NAME.fullmatch(name)},
        take(Sites, _SITES) if _SITES in members else None,
    )
    if members:
        raise UserError(f"{path} holds {min(members)[:100]!r}, which is no part of an export: export again.")
    return belongings


def _unpack(path: Path) -> dict[str, bytes]:
    """Into memory, so that no name in it is ever used as a path before it has been checked."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise _too_large(path)
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not _LITTER.fullmatch(member.filename)]
            _check_sizes(path, members)
            if len({member.filename for member in members}) < len(members):
                raise UserError(f"{path} holds two files of one name: export again.")
            return {member.filename: _content_of(member, archive) for member in members}
    except OSError as error:
        raise UserError(f"Cannot open {path} ({error.strerror}): check the path.") from error
    # The last two are how zipfile refuses a password and an unknown feature, and meets a garbled name.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise UserError(f"{path} is not a whole, plain zip file: give a file that “sayward export” made.") from error


def _content_of(member: zipfile.ZipInfo, archive: zipfile.ZipFile) -> bytes:
    # Other methods, and a read with no size, unpack all that is there whatever size is declared.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check_sizes(path: Path, members: list[zipfile.ZipInfo]) -> None:
    sizes = [member.file_size for member in members]
    if len(sizes) > MOST_MEMBERS or sum(sizes) > MOST_BYTES or max(sizes, default=0) > MOST_FILE_BYTES:
        raise _too_large(path)


def _too_large(path: Path) -> UserError:
    return UserError(
        f"{path} is too large: an export holds at most {MOST_MEMBERS} files, "
        f"{MOST_FILE_BYTES // 10**6} MB in each and {MOST_BYTES // 10**6} MB in all."
    )
