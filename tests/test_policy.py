import pytest

from sayward.engine import Engine
from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward.planning.goal import Goal
from sayward.planning.policy import Trail, next_move

SITE = "https://shop.example/"
ELSE = '<a href="/news">News</a> <button type="button" aria-expanded="false">Delivery</button>'


def scene_of(markup, engine=None, url=SITE):
    return (engine or Engine(lambda: None)).scene_of(Page(parse_html(markup, url=url)))


def told(move):
    return move and (move.kind, move.control and (move.control.label or move.control.node.attr("class")))


def first_move(markup, words, **details):
    return told(next_move(Goal(words, **details), scene_of(markup), Trail()))


@pytest.mark.parametrize(
    ("markup", "kind"),
    [
        ('<button aria-controls="m">Data</button><p>Hello</p><div id="m" hidden><button>Export</button></div>', "click"),
        ('<a href="#m">Data</a><p>Hello</p><div id="m" hidden><span>Export</span></div>', "click"),
        ("<details><summary>Data</summary><details><summary>Old</summary><a href=/e>Export</a></details></details>", "click"),
        ('<h3 onclick="t()">Data</h3><div style="display:none"><a href="/e">Export</a></div>', "click"),
        ('<ul><li><a href="/data">Data</a><ul hidden><li><a href="/e">Export</a></ul></ul>', "hover"),
        ('<ul><li><span>Data</span><ul hidden><li><a href="/e">Export</a></ul></ul>', "hover"),
        (
            '<div><div><b onclick="t()">Look</b><b onclick="t()">Data</b><b onclick="t()">Sound</b></div>'
            "<div>Colours</div><div hidden><button>Export</button></div><div hidden>Volume</div></div>",
            "click",
        ),
        ('<button>Data</button><p>Hello</p><dialog><h2>Your data</h2><button>Export</button></dialog>', "click"),
    ],
)  # fmt: skip
def test_opens_what_hides_the_goal(markup, kind):
    assert first_move(ELSE + markup, "Export") == (kind, "Data")
    assert first_move(ELSE + markup, "pineapple") is None


def test_arrives_and_knows_when_it_is_there():
    assert first_move(ELSE + "<button>Export</button>", "the export button") == ("arrive", "Export")
    assert first_move(ELSE + "<h1>Privacy</h1>", "privacy") == ("there", None)


def test_part_of_the_words_leads_on_and_the_rest_arrives():
    assert first_move(ELSE + '<a href="/s">Settings</a>', "my notification settings") == ("click", "Settings")
    inside = ELSE + '<h1>Settings</h1><a href="/s">Settings</a><a href="/s/n">Notifications</a>'
    assert first_move(inside, "my notification settings") == ("arrive", "Notifications")
