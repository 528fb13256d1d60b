import json
import subprocess
import sys

import pytest
import soundfile
import soxr
import typer

from benchmarks.voices import speak
from sayward import sharing
from sayward.cli import app
from sayward.live.port import claim_port
from sayward.resources import PACKAGE
from sayward.speech.audio import RATE

PAGE = str(PACKAGE / "pages" / "index.html")


def sayward(*arguments, stdin="", cwd=None):
    command = [sys.executable, "-m", "sayward", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, cwd=cwd)


def results(process):
    return [json.loads(line) for line in process.stdout.splitlines()]


@pytest.fixture
def recording(tmp_path):
    stereo = soxr.resample(speak("Click sign in"), RATE, 44100)[:, None].repeat(2, axis=1)
    soundfile.write(tmp_path / "click.flac", stereo, 44100)
    return tmp_path / "click.flac"


def test_try_prints_the_promised_result():
    [result] = results(sayward("try", PAGE, "--say", "set town to Maple Falls", "--json"))
    assert isinstance(result.pop("ms"), float)
    assert result == {
        "heard": "set town to Maple Falls",
        "steps": [{"action": "fill", "selector": "#town", "value": "Maple Falls"}],
        "choices": [],
        "confirm": False,
        "reply": "Town: Maple Falls",
    }


def test_a_batch_answers_each_line_in_order_and_afresh(tmp_path, recording):
    cases = [
        {"page": PAGE, "say": "go to sleep"},
        {"page": PAGE, "audio": recording.name},
        {"page": "missing.html", "say": "back"},
        {"page": PAGE, "say": "type York", "focus": "#town"},
    ]
    lines = ["\ufeff" + json.dumps(cases[0]), "", *map(json.dumps, cases[1:]), "{oops"]
    (tmp_path / "cases.jsonl").write_text("\r\n".join(lines), encoding="utf-8", newline="")
    process = sayward("try", "--batch", tmp_path / "cases.jsonl")
    answers = results(process)
    assert [[step["selector"] for step in a["steps"]] for a in answers] == [
        [],
        ["#sign-in"],
        [],
        ["#town"],
        [],
    ]
    assert answers[2]["error"].startswith("Line 4: Cannot open the page")
    assert process.returncode == 1


def test_run_drives_a_browser_and_keeps_nothing(tmp_path, recording, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    process = sayward("run", PAGE, "--headless", stdin=f"@{recording}\n\n@nothing.wav\nset town to York\n")
    replies = [result["reply"] for result in results(process)]
    assert replies[0::2] == ["Clicked Sign in. New: Welcome! That worked.", "Town: York"]
    assert replies[1].startswith("Cannot open the recording")
    assert process.returncode == 0
    assert not (tmp_path / "data" / "sayward").exists()


def test_run_answers_an_alert_that_opens_with_the_first_page(tmp_path):
    (tmp_path / "page.html").write_text("<script>alert('Welcome')</script><button>Go</button>")
    process = sayward("run", tmp_path / "page.html", "--headless", stdin="click go\nok\nclick go\n")
    first, _, last = (result["reply"] for result in results(process))
    assert "Welcome" in first and last == "Clicked Go"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without warning it.")
def test_a_terminated_run_leaves_no_profile(tmp_path_factory, monkeypatch):
    # Short, since the browser puts a socket there.
    folder = tmp_path_factory.mktemp("t")
    monkeypatch.setenv("TMPDIR", str(folder))
    command = [sys.executable, "-m", "sayward", "run", PAGE, "--headless"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"stop\n")
        assert process.stdout.readline() and list(folder.glob("sayward-*"))
        process.terminate()
        process.wait(30)
    assert not list(folder.glob("sayward-*"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["try", "nowhere.html", "--say", "back"], "Cannot open the page"),
        (["try", "click.flac", "--say", "back"], "no HTML"),
        (["try", PAGE, "--audio", PAGE], "not a readable recording"),
        (["try", PAGE, "--say", "back", "--focus", "#nothing"], "matches nothing"),
        (["try", PAGE], "either"),
        (["try", PAGE, "--audio", "click.flac", "--model", "."], "has no generation_config.json"),
        (["serve", "--port", "0", "--home", "home", "--model", "."], "has no generation_config.json"),
        (["--browser", "no-such-browser"], "no program"),
        (["run", "nowhere.html"], "neither a file"),
    ],
)
def test_problems_are_one_sentence(arguments, cause, recording):
    process = sayward(*arguments, cwd=recording.parent)
    assert (process.returncode, process.stdout, len(process.stderr.splitlines())) == (1, "", 1)
    assert cause in process.stderr


def test_a_taken_port_is_explained():
    with claim_port(0) as taken:
        assert "is taken" in sayward("serve", "--port", taken.getsockname()[1]).stderr


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["--help"], {"fastapi", "uvicorn", "onnxruntime", "numpy"}),
        (["fields", PAGE], {"fastapi", "uvicorn", "onnxruntime"}),
        (["try", PAGE, "--say", "go back"], {"fastapi", "uvicorn"}),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, unneeded, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    process = sayward(*arguments)
    imported = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert process.returncode == 0 and "typer" in imported and not imported & unneeded


def test_the_help_lists_each_of_the_shared_servers_commands():
    assert set(typer.main.get_group(sharing.commands).commands) <= set(typer.main.get_group(app).commands)
    assert "--output" in sayward("people", "add", "--help").stdout
