"""`sayward export` and `sayward import`. A server may be running: it follows changes to its files."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from sayward.damage import DamagedError, clear_away
from sayward.errors import UserError
from sayward.files import dated_path, write_whole
from sayward.filling.packs import pack_folder
from sayward.grounding.memory import CHOICES_FILE, Choices
from sayward.keeping.archive import read_archive, write_archive
from sayward.keeping.belongings import SITES_FILE, Belongings, read_home
from sayward.keeping.merging import merged_choices, merged_packs, merged_settings
from sayward.settings import SETTINGS_FILE, Settings
from sayward.sites.store import Store
from sayward.stored import MOST_FILE_BYTES


def export_home(home: Path, path: Path) -> Iterator[str]:
    """Gives lines to show. A file that cannot be read is an error, once the rest is safe."""
    if not home.is_dir():
        raise UserError(f"There is no data folder {home}: check --home.")
    belongings, problems = read_home(home)
    write_archive(path, belongings)
    yield f"Exported {belongings.summary()} to {path}."
    if problems:
        raise UserError("\n".join(f"Left out: {problem}" for problem in problems.values()))


def import_into(home: Path, path: Path) -> Iterator[str]:
    """Gives lines to show. Nothing is changed until all has been checked, and doing it again does no harm."""
    theirs = read_archive(path)
    ours, problems = read_home(home)
    texts = _merged_files(home, ours, theirs, {path.name for path in problems})
    in_the_way = [path for path in problems if path in texts or (theirs.sites and path == home / SITES_FILE)]
    for target in in_the_way:
        if not isinstance(problems[target], DamagedError):
            raise problems[target]
    if ours != Belongings():
        write_archive(backup := dated_path(home / "backups", "before-import-", ".zip"), ours)
        yield f"What you had before is kept in {backup}."
    for target in in_the_way:
        if not clear_away(home, target, problems[target]):
            raise problems[target]
    for target, text in texts.items():
        write_whole(target, text)
    if theirs.sites:
        with closing(Store(home / SITES_FILE)) as store:
            store.adopt(theirs.sites.sites)
    yield f"Imported {theirs.summary()}."
    server, own_server = (settings and settings.model_server for settings in (theirs.settings, ours.settings))
    if server and not own_server:
        yield f"These settings send pages to the model server at {server.address}. The settings page turns that off."


def _merged_files(home: Path, ours: Belongings, theirs: Belongings, reserved: set[str]) -> dict[Path, str]:
    texts = {
        pack_folder(home) / name: pack.model_dump_json(indent=1, exclude_defaults=True)
        for name, pack in merged_packs(ours.packs, theirs.packs, reserved).items()
    }
    if theirs.settings:
        settings = merged_settings(ours.settings or Settings(), theirs.settings)
        texts[home / SETTINGS_FILE] = settings.model_dump_json(indent=1)
    if theirs.choices:
        texts[home / CHOICES_FILE] = merged_choices(ours.choices or Choices(), theirs.choices).model_dump_json(indent=1)
    for path, text in texts.items():
        if len(text.encode()) > MOST_FILE_BYTES:
            raise UserError(f"That would make {path} over {MOST_FILE_BYTES // 10**6} MB: move yours away first.")
    return texts
