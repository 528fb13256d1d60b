import gzip
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sayward.errors import UserError
from sayward.page.html import parse_html
from sayward.page.page import Page
from training.baselines import first_picks, retrieval_picks
from training.baselines.geometry import neighbours, visual_features
from training.baselines.release import DATASET, release_pages
from training.labelled_pages import Command, LabelledPage

ROOT = Path(__file__).parents[1]


def entry(tag, box, **rest):
    return {"tag": tag, **dict(zip(("left", "top", "width", "height"), box, strict=True)), **rest}


ENTRIES = [
    entry("BODY", (0, 0, 400, 200), children=[1, 4, 5, 6, 7, 8], xid=10),
    # Fixed in position, which the release records as hidden.
    entry("A", (0, 0, 100, 20), children=[2, 3], attributes={"href": "/in", "data-xid": "11"}, xid=11, hidden=True),
    entry("t", (0, 0, 50, 20), text="Sign"),
    entry("B", (50, 0, 50, 20), text="in", xid=12),
    entry("DIV", (300, 0, 100, 20), text="Basket", styles={"cursor": "pointer"}, xid=13),
    entry("INPUT", (0, 180, 20, 20), attributes={"type": "checkbox", "title": "Remember"}, value=True, xid=14),
    entry("A", (0, 0, 0, 0), text="Folded away", attributes={"href": "/away"}, xid=15),
    entry("P", (0, 100, 400, 20), text="Welcome", xid=16),
    entry("A", (0, 50, 50, 20), text="Unseen", attributes={"href": "/"}, styles={"visibility": "hidden"}, xid=17),
]
EXAMPLES = {"sign in": 11, "log in": 12, "basket": 13, "the greeting": 16, "lost": 99}


@pytest.fixture
def release(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "infos" / "v6").mkdir(parents=True)
    info = {"metadata": {}, "common_styles": {"cursor": "auto", "visibility": "visible"}, "info": ENTRIES}
    (tmp_path / "infos" / "v6" / "info-shop.example.gz").write_bytes(gzip.compress(json.dumps(info).encode()))
    rows = [{"version": "v6", "webpage": "shop.example", "phrase": say, "xid": xid} for say, xid in EXAMPLES.items()]
    for split in ("train", "test"):
        (tmp_path / "data" / f"{DATASET}.{split}.jsonl").write_text("\n".join(map(json.dumps, rows)) + "\n\n")
    return tmp_path


def labelled(markup, wishes):
    """`wishes` gives the text of the control that each command means."""
    page = Page(parse_html(markup))
    commands = [
        Command(say, "", frozenset(c.id for c in page.controls if c.text == text)) for say, text in wishes.items()
    ]
    return LabelledPage(Path(), page, commands)


def run_python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)


def test_the_release_gives_controls_with_boxes(release):
    [shop] = release_pages(release, "train")
    assert [(c.role, c.name, c.node.box, c.checked) for c in shop.page.controls] == [
        ("link", "Sign in", (0, 0, 100, 20), None),
        ("button", "Basket", (300, 0, 100, 20), None),
        ("checkbox", "Remember", (0, 180, 20, 20), True),
    ]
    assert shop.page.controls[0].node.attrs == {"href": "/in"}


def test_a_target_becomes_its_control_and_is_never_dropped(release):
    [shop] = release_pages(release, "train")
    targets = {command.say: command.targets for command in shop.commands}
    assert targets == {"sign in": {1}, "log in": {1}, "basket": {4}, "the greeting": {7}, "lost": {-1}}


def test_the_release_is_read_without_torch():
    assert run_python("-c", "import sys; sys.modules['torch'] = None; import training.baselines.release").stderr == ""


@pytest.mark.parametrize("name", [f"data/{DATASET}.train.jsonl", "infos/v6/info-shop.example.gz"])
@pytest.mark.parametrize("content", [None, b"{}", gzip.compress(b"{}"), gzip.compress(b"{}")[:-5]], ids=range(4))
def test_a_missing_or_damaged_file_is_named(release, name, content):
    (release / name).unlink()
    if content:
        (release / name).write_bytes(content)
    with pytest.raises(UserError, match=Path(name).name):
        release_pages(release, "train")


def test_geometry_follows_boxes(release):
    page = release_pages(release, "train")[0].page
    assert neighbours(page).tolist() == [[-1, 1, -1, 2], [0, -1, -1, -1], [-1, -1, 0, -1]]
    assert visual_features(page)[1].tolist() == pytest.approx([0.875, 0.05, 1])


def test_geometry_follows_the_document_without_boxes():
    page = Page(parse_html("<button>a</button>" * 3))
    assert neighbours(page).tolist() == [[-1, 1, -1, 2], [0, 2, -1, -1], [1, -1, 0, -1]]
    first, second, third = visual_features(page)[:, 1]
    assert first < second < third


def test_retrieval_prefers_text_to_attributes_and_may_find_nothing():
    markup = "<button class=basket>Help</button><button>Your basket</button>"
    shop = labelled(markup, {"open basket": "Your basket", "zebra": ""})
    assert retrieval_picks([shop]) == [*shop.commands[0].targets, None]


@pytest.mark.parametrize("count", [3, 15, 200])
def test_sampled_negatives_are_wrong_and_stand_for_all_that_are(count):
    torch = pytest.importorskip("torch")
    from training.baselines.learning import sample_candidates

    right, overlap = torch.zeros(8, count, dtype=torch.bool), torch.zeros(8, count)
    right[:, :2], overlap[:, :3] = True, 1
    candidates, weights = sample_candidates(right, overlap, 20)
    assert (candidates[:, 0] < 2).all()
    assert (candidates[:, 1] == 2).all()
    assert (candidates[:, 1:][weights[:, 1:].isfinite()] >= 2).all()
    assert weights[:, 1:].exp().sum(1).tolist() == pytest.approx([count - 2] * 8, rel=1e-4)


def shops(count, seed):
    """Nothing but training can tell that a zebra means help."""
    random, pages = Random(seed), []
    for _ in range(count):
        names = random.sample("shoes garden music books toys food cars lamps coats maps".split(), 4)
        markup = "".join(f"<a href=#>{name}</a>" for name in random.sample([*names, "help"], 5))
        pages.append(labelled(markup, {f"open {name}": name for name in names} | {"zebra": "help"}))
    return pages


def test_the_models_learn_what_retrieval_cannot():
    pytest.importorskip("torch")
    test = shops(3, seed=1)
    commands = [command for shop in test for command in shop.commands]
    missed = {
        name: {command.say for command, pick in zip(commands, picks, strict=True) if pick not in command.targets}
        for name, picks in first_picks(shops(40, seed=0), test).items()
    }
    assert missed == {
        "retrieval": {"zebra"},
        "embedding": set(),
        "embedding with neighbours": set(),
        "alignment": set(),
    }


def test_picks_repeat_keep_their_order_and_ignore_the_answers():
    torch = pytest.importorskip("torch")
    bare = labelled("<p>Nothing to press", {"go": ""})
    vague = replace(shops(1, seed=2)[0], commands=[Command(say, "", frozenset()) for say in ("", "why", "blue", "up")])
    train, test = [*shops(2, seed=0), bare, vague], [bare, vague, *shops(3, seed=1)]
    picks = first_picks(train, test)
    assert all(len(nodes) == 20 and nodes[0] is None and None not in nodes[5:9] for nodes in picks.values())
    torch.manual_seed(7)
    unlabelled = [replace(p, commands=[replace(c, targets=frozenset()) for c in p.commands]) for p in test]
    assert first_picks(train, unlabelled) == picks


def test_the_command_scores_the_release(release):
    pytest.importorskip("torch")
    output = run_python("-m", "training.baselines", "--phrasenode", release).stdout
    assert "| retrieval | 60.0% |" in output
    assert "| alignment |" in output
    assert "60.0% of the targets are controls" in output


def test_the_command_explains_a_wrong_folder(tmp_path):
    done = run_python("-m", "training.baselines", "--phrasenode", tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot read")
