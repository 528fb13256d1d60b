"""What a person has stored: old files, damage, kills, export and import."""

import json
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner

from benchmarks.driver import driving
from sayward.browser.find import find_browser
from sayward.cli import app
from sayward.errors import UserError
from sayward.grounding.memory import Lesson
from sayward.keeping.archive import read_archive
from sayward.keeping.belongings import read_home
from sayward.keeping.transfer import export_home, import_into
from sayward.live.launch import Launch
from sayward.options import Models
from sayward.page.html import parse_html
from sayward.settings import OwnCommand, Settings, stored_settings
from sayward.sites.states import State
from sayward.sites.store import MOST_STATES_A_SITE, Store

# Written by Sayward 0.1.0 itself.
RELEASED = Path(__file__).parent / "released_home"
FILES = ("settings.json", "choices.json", "packs/example.com.json", "sites.sqlite")
STATE = State("a", ("x",), "Bills", (("Menu", "Bills"),), {"bills": ("b", 0)})


def save_states(home, *states):
    with closing(Store(home / "sites.sqlite")) as store:
        store.save("example.com", states)


@pytest.fixture
def home(tmp_path):
    shutil.copytree(RELEASED, home := tmp_path / "my home")
    save_states(home, STATE)
    return home


@pytest.fixture
def archive(home, tmp_path):
    list(export_home(home, tmp_path / "export.zip"))
    return tmp_path / "export.zip"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_released_versions_files_open_whole(home):
    before, engine = contents(home), Models().engine(home)
    written = json.loads((home / "settings.json").read_bytes())
    assert engine.settings.value.model_dump(mode="json", include=set(written)) == written
    markup = "<a href=/bills>Bills</a><label>Stop <input name=stop></label><label>Airport <input name=port></label>"
    scene = engine.prepare(parse_html(markup, url="https://example.com/")).scene
    assert engine.memory.recall(scene.page, "money").name == "Bills"
    assert [entry.value for entry in scene.forms.models[0].values.exact("the tree")] == ["Elm Street"]
    [pack] = engine.packs.by_path.values()
    assert pack.model_dump(mode="json", exclude_defaults=True) == json.loads((home / FILES[2]).read_bytes())
    assert engine.take_notices() == [] and contents(home) == before


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_kept_aside_and_reported_and_saving_goes_on(home, name):
    for damaged in (b"\xff\x00 scribble" * 20, (home / name).read_bytes()[:-40]):
        (home / name).write_bytes(damaged)
        engine = Models().engine(home)
        [notice] = engine.take_notices()
        assert Path(name).name in notice and "kept aside" in notice and engine.take_notices() == []
        assert damaged in [path.read_bytes() for path in home.glob(f"{name}.damaged-*")]
        engine.settings.replace(Settings(sounds=False))
        engine.memory.learn(Lesson("new.test", "pay", ("Pay", "", "")))
        save_states(home, STATE)
        saved, problems = read_home(home)
        assert not problems and not saved.settings.sounds and "new.test" in saved.choices.sites and saved.sites
    assert len(list(home.glob(f"{name}.damaged-*"))) == 2


def make_newer(path):
    if path.suffix == ".json":
        path.write_text('{"version": 2, "vocabulary": {"new": "shape"}}')
    else:
        # SQLite's header holds the user's version here.
        path.write_bytes(path.read_bytes()[:63] + b"\2" + path.read_bytes()[64:])


@pytest.mark.parametrize("name", FILES)
def test_a_newer_file_is_left_where_it_is(home, archive, name):
    make_newer(home / name)
    before, engine = (home / name).read_bytes(), Models().engine(home)
    [notice] = engine.take_notices()
    assert "newer Sayward" in notice
    engine.memory.learn(Lesson("new.test", "pay", ("Pay", "", "")))
    save_states(home, STATE)
    if name.startswith("packs"):
        list(import_into(home, archive))
        assert list(read_home(home)[0].packs) == ["example.com-2.json"]
    else:
        with pytest.raises(UserError, match="newer Sayward"):
            list(import_into(home, archive))
    if name == "settings.json":
        with pytest.raises(UserError, match="newer Sayward"):
            engine.settings.replace(Settings())
    assert (home / name).read_bytes() == before and not list(home.rglob("*.damaged-*"))


def test_a_file_that_is_spoilt_while_in_use_stays_until_the_next_save(home):
    settings = stored_settings(home)
    (home / "settings.json").write_text('{"vocab')
    assert "Llanelli" in settings.value.vocabulary and not list(home.glob("*.damaged-*"))
    settings.replace(settings.value)
    assert [path.read_text() for path in home.glob("*.damaged-*")] == ['{"vocab']
    assert "Llanelli" in stored_settings(home).value.vocabulary


def test_the_person_is_told_of_damage(home):
    (home / "settings.json").write_text("{")
    launch = Launch(find_browser(), headless=True, browser_flags=["--use-fake-device-for-media-stream"])
    with driving(launch, Models().engine(home)) as driver:
        driver.wait_until(lambda: "settings.json was damaged" in driver.session.presenter.shown.reply)


WRITER = """
import itertools, sys
from pathlib import Path
from sayward.files import write_whole
from sayward.grounding.memory import Lesson, Memory
from sayward.sites.states import State
from sayward.sites.store import Store
from sayward.settings import Settings, stored_settings
home, name = Path(sys.argv[1]), sys.argv[2]
settings, memory, store = stored_settings(home), Memory(home), Store(home / "sites.sqlite")
pack = (home / "packs/example.com.json").read_text().strip()
write = {
    "settings.json": lambda n: settings.replace(Settings(vocabulary=[f"{n:0100}"] * 500)),
    "choices.json": lambda n: memory.learn(Lesson("a.test", str(n % 9), ("x" * 99999, "", ""))),
    "packs/example.com.json": lambda n: write_whole(home / name, " " * 999999 + pack),
    "sites.sqlite": lambda n: store.save("a.test", [State(str(i), (), f"{n:09999}") for i in range(50)]),
}[name]
for n in itertools.count():
    write(n)
    if not n:
        print(flush=True)
"""


@pytest.mark.parametrize("name", FILES)
def test_a_kill_in_mid_write_leaves_a_whole_file(home, name):
    def unfinished():
        return [*home.rglob(".*.tmp"), *home.glob("*-journal")]

    # Until a kill is seen to have cut a write short.
    for _ in range(20):
        with subprocess.Popen([sys.executable, "-c", WRITER, home, name], stdout=subprocess.PIPE) as writer:
            assert writer.stdout.readline()
            while not unfinished():
                time.sleep(0)
            writer.kill()
        if unfinished():
            break
    assert unfinished()
    saved, problems = read_home(home)
    assert not problems and saved.settings.vocabulary and saved.choices.sites and saved.packs
    assert len({state.heading for state in saved.sites.sites.get("a.test", [STATE])}) == 1


def test_everything_comes_back_from_an_export(home, tmp_path):
    (home / "pairing.json").write_text('{"key": "secret"}')
    file, new = str(tmp_path / "all.zip"), tmp_path / "new"
    said = CliRunner().invoke(app, ["export", file, "--home", str(home)]).stdout
    assert "2 vocabulary words, 2 own commands, 1 choice, 1 site pack, 1 site graph" in said
    assert "pairing.json" not in zipfile.ZipFile(file).namelist()
    for _ in range(2):
        assert CliRunner().invoke(app, ["import", file, "--home", str(new)]).exit_code == 0
        assert read_home(new) == read_home(home)
    with pytest.raises(UserError, match="exists already"):
        list(export_home(home, Path(file)))


def test_an_import_loses_nothing_and_reaches_a_running_server(archive, tmp_path):
    home = tmp_path / "other"
    engine = Models().engine(home)
    commands = [OwnCommand(phrase=phrase, kind="text", value="mine") for phrase in ("My Bank", "hello")]
    engine.settings.replace(Settings(vocabulary=("Ystrad",), commands=commands))
    engine.memory.learn(Lesson("example.com", "pay", ("Pay", "", "")))
    (home / "packs").mkdir()
    pack = {"version": 1, "site": "example.com", "fields": [{"match": {"name": "zone"}}]}
    (home / "packs" / "mine.json").write_text(json.dumps(pack))
    save_states(home, *(State(f"s{n}", (), "") for n in range(MOST_STATES_A_SITE)))
    before, _ = read_home(home)

    list(import_into(home, archive))
    assert engine.settings.value.vocabulary == ("Ystrad", "Siobhán", "Llanelli")
    assert [command.phrase for command in engine.settings.value.commands] == ["hello", "my bank", "sign off"]
    assert [len(pack.fields) for pack in engine.packs.current().by_path.values()] == [3]
    engine.memory.learn(Lesson("example.com", "help", ("Help", "", "")))
    after, _ = read_home(home)
    assert set(after.choices.sites["example.com"]) == {"pay", "money", "help"} and after.sites == before.sites
    [backup] = (home / "backups").iterdir()
    list(import_into(tmp_path / "restored", backup))
    assert read_home(tmp_path / "restored")[0] == before


PACK = '{"version": 1}'


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"../outside.json": PACK}, "no part of an export"),
        ({"packs/../../outside.json": PACK}, "no part of an export"),
        ({"packs/..\\..\\outside.json": PACK}, "no part of an export"),
        ({"/outside.json": PACK}, "no part of an export"),
        ({"packs/C:outside.json": PACK}, "no part of an export"),
        ({"packs/NUL.json": PACK}, "no part of an export"),
        ({"pairing.json": PACK}, "no part of an export"),
        ({"packs/large.json": 50_000_001}, "too large"),
        ({"sayward.json": '{"version": 2}'}, "newer Sayward"),
        ({"sayward.json": '{"version": 1, "files": ["choices.json"]}'}, "lacks"),
        ({"choices.json": '{"version": 2}'}, "newer Sayward"),
        ({"sites.json": '{"sites": {"a": [1]}}'}, "sites.json in .* is damaged"),
        ({"settings.json": json.dumps({"vocabulary": list(map(str, range(499)))})}, "too many together"),
    ],
)
def test_a_bad_archive_changes_nothing(home, tmp_path, members, cause):
    good = {"sayward.json": PACK, "packs/good.json": '{"version": 1, "site": "good.test"}'}
    with zipfile.ZipFile(tmp_path / "bad.zip", "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in (good | members).items():
            file.writestr(name, " " * text if isinstance(text, int) else text)
    before = contents(tmp_path)
    with pytest.raises(UserError, match=cause):
        list(import_into(home, tmp_path / "bad.zip"))
    assert contents(tmp_path) == before


def test_a_cut_or_garbled_archive_is_refused_or_read_rightly(home, archive):
    whole, expected = archive.read_bytes(), read_home(home)[0]
    for at in range(0, len(whole), 3):
        for spoilt in (whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            archive.write_bytes(spoilt)
            with suppress(UserError):
                assert read_archive(archive) == expected


def test_an_export_names_what_it_had_to_leave_out(home, tmp_path):
    (home / "choices.json").write_text("{")
    with pytest.raises(UserError, match=r"Left out: .*choices\.json is damaged"):
        list(export_home(home, tmp_path / "most.zip"))
    assert "settings.json" in zipfile.ZipFile(tmp_path / "most.zip").namelist()
    assert (home / "choices.json").read_text() == "{"
