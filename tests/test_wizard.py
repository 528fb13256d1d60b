import json
import shutil

import pytest
import typer
from typer.testing import CliRunner

from sayward.filling.form import find_fields
from sayward.filling.models import model_fields
from sayward.filling.packs import SitePacks
from sayward.page.html import parse_html, read_page
from sayward.page.page import Page
from sayward.wizard import command
from sayward_lm.automaton import compile_expansion
from sayward_lm.parsing import Parser
from sayward_lm.srgs.abnf import read_grammar
from sayward_lm.srgs.expansion import Reference

BOOKING = """<title>Book</title><form><label>Branch <input name="branch"></label>
<label>Flavour <input name="flavour"></label><label>Day <input type="date" name="day"></label></form>"""
DIRECTORY = "<title>Find</title><form><label>Our branch <select name=b><option>Elm<option>Oak</select></label></form>"
SITE = "https://example.com/book"

app = typer.Typer()
app.command()(command.wizard)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.html").write_text(BOOKING)
    (tmp_path / "find.html").write_text(DIRECTORY)
    (tmp_path / "my list.csv").write_text("Kind;Nickname\nMint;Green one\nPlum;\n")
    return tmp_path


def run(script, *arguments):
    result = CliRunner().invoke(app, [*(arguments or ["book.html", "find.html"]), "--home", "home"], input=script)
    assert not isinstance(result.exception, Exception), repr(result.exception)
    return result


@pytest.fixture
def sources(folder):
    """Where the server finds the values of the booking form's first two fields, given a URL or a saved file."""

    def sources(where=SITE):
        page = Page(parse_html(BOOKING, url=where) if "://" in where else read_page(folder / where))
        return [model.source for model in model_fields(page, find_fields(page), SitePacks.load(folder / "home"))[:2]]

    return sources


def test_a_pack_serves_its_site_and_its_saved_page_and_nothing_else(folder, sources):
    result = run("site 1 https://www.example.com/x\nlink 1 4\nlist 2 my list.csv column kind alias nickname\n")
    assert result.exit_code == 0
    assert "Likely match: 4, Our branch." in result.output and "Mint (also Green one); Plum" in result.output
    (folder / "find.html").unlink()
    (folder / "my list.csv").unlink()
    (folder / "moved").mkdir()
    shutil.copy("book.html", "moved")
    shutil.copy("book.html", "another.html")
    [pack] = (folder / "home/packs").iterdir()
    assert str(folder) not in pack.read_text()
    pack.rename(pack.with_name("shared.json"))
    wanted = ["the field Our branch of find.html", "the list my list.csv"]
    assert sources() == sources("book.html") == sources("moved/book.html") == wanted
    assert sources("https://other.test/book") == sources("another.html") == ["", ""]


def test_a_list_that_fits_none_of_a_menus_options_is_pointed_out(folder):
    (folder / "trees.csv").write_text("value,alias\nelm,Ulmus\n")
    assert "Elm (also elm, Ulmus); Oak." in run("list 4 trees.csv\n").output
    assert "gained no names" in run("list 4 my list.csv column kind\n").output


def test_a_second_run_edits_the_pack(folder, sources):
    run("prebuilt 1 states\nprebuilt 2 months\n", "book.html", "--site", "example.com")
    run("type 1 country\nreset 1\ntype 1 airport\n", "book.html")
    assert sources() == ["prebuilt airports", "prebuilt months"]
    assert [path.name for path in (folder / "home/packs").iterdir()] == ["example.com.json"]


def test_undo_goes_back_step_by_step(folder, sources):
    run("prebuilt 1 states\nprebuilt 1 months\nsite wrong.test\nundo\nundo\n", "book.html", "--site", "example.com")
    assert (sources(), sources("https://wrong.test/")) == (["prebuilt states", ""], ["", ""])
    run("prebuilt 1 months\nundo\n", "find.html")
    assert len(list((folder / "home/packs").iterdir())) == 1


def test_work_without_a_site_is_kept_until_one_is_given(folder, sources):
    assert "for the saved page only" in run("prebuilt 1 states").output
    assert (sources("book.html"), sources()) == (["prebuilt states", ""], ["", ""])
    run("", "book.html", "--site", "example.com")
    assert sources("book.html") == sources() == ["prebuilt states", ""]
    assert len(list((folder / "home/packs").iterdir())) == 1


def test_a_terminal_asks_for_the_site_and_an_interrupt_loses_nothing(monkeypatch, sources):
    typed = ["prebuilt 1 states", "not a host", "example.com", "prebuilt 2 months"]

    def type_next(_):
        if not typed:
            raise KeyboardInterrupt
        return typed.pop(0)

    monkeypatch.setattr(command, "_has_terminal", lambda: True)
    monkeypatch.setattr("builtins.input", type_next)
    assert "The site pack is saved in" in run("").output
    assert sources() == ["prebuilt states", "prebuilt months"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lnik 1 4", "did you mean link?"),
        ("link 1 9", "from 1 to 4"),
        ("link 1 2", "nothing to give"),
        ("prebuilt 1 airport", "did you mean airports?"),
        ("type 1 zzz", "type type to list"),
        ("list 1", "Type it as: list FIELD FILE"),
        ("list 1 none.txt", "cannot open"),
        ('list 1 "my list.csv"', "1 “Kind”, 2 “Nickname”"),
        ("site ../x", "not a site"),
        ("export book.html", "Cannot write"),
        ("undo", "nothing to undo"),
    ],
)
def test_a_mistake_is_explained_and_the_rest_goes_on(sources, line, message):
    result = run(f"{line}\nprebuilt 2 months\n")
    assert result.exit_code == 1 and message in result.stderr
    assert sources("book.html") == ["", "prebuilt months"]


@pytest.mark.parametrize("text", ["{broken", '{"version": 99}'])
def test_an_unreadable_pack_is_never_overwritten(folder, text):
    pack = folder / "home/packs/example.com.json"
    pack.parent.mkdir(parents=True)
    pack.write_text(text)
    result = run("prebuilt 1 states\n", "book.html", "--site", "example.com")
    assert result.exit_code == 1 and "example.com.json" in result.stderr
    assert pack.read_text() == text


def exported_meanings(folder, name, text):
    rules = {}
    for path in folder.glob("*.gram"):
        document = read_grammar(path.read_text(encoding="utf-8"))
        rules |= {f"{path.name}#{n}": compile_expansion(rule, path.name) for n, rule in document.rules.items()}
        rules[path.name] = compile_expansion(Reference(document.root), path.name)
    return [match.value for match in Parser(rules, text).whole(name)]


def test_exports_hold_each_fields_model(folder):
    assert run("list 2 my list.csv column kind alias nickname\nexport out\n").exit_code == 0
    out = folder / "out"
    assert exported_meanings(out, "2-flavour.gram", "green one") == ["Mint"]
    assert json.loads((out / "2-flavour.vosk.json").read_text()) == ["mint", "green one", "plum", "[unk]"]
    assert "\tgreen one" in (out / "2-flavour.arpa").read_text()
    assert dict(exported_meanings(out, "3-day.gram", "may fifth")[0]) == {"month": 5, "day": 5}
    assert {"friday", "twelfth"} <= set(" ".join(json.loads((out / "3-day.vosk.json").read_text())).split())


def test_page_text_stays_text(folder):
    value = 'a"}; $b = {!{ c \\ */'
    label = "../../x\x1b[2J\u202e"
    (folder / "odd.html").write_text(f"<label>{label} <select><option>{value}<option>d</select></label>", "utf-8")
    output = run("show 1\nexport out\n", "odd.html").output
    assert "../../x" in output and "\x1b" not in output and "\u202e" not in output
    [grammar] = folder.rglob("*.gram")
    assert grammar.parent == folder / "out"
    heard = json.loads(grammar.with_suffix(".vosk.json").read_text())[0]
    assert exported_meanings(grammar.parent, grammar.name, heard) == [value]
