from statistics import mean

import pytest

from sayward.engine import Engine
from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward.planning.policy import Trail, next_move, trained_weights
from sayward.sites.goal import Goal
from training.policy import START, Fork, generated, reward, train
from training.practice_sites.tasks import Attempt
from training.practice_sites.vocabulary import TRAINING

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
        (
            '<button aria-controls="m">Data</button><p>Hello</p><div id="m" hidden><button>Export</button></div>',
            "click",
        ),
        ('<a href="#m">Data</a><p>Hello</p><div id="m" hidden><span>Export</span></div>', "click"),
        (
            "<details><summary>Data</summary><details><summary>Old</summary><a href=/e>Export</a></details></details>",
            "click",
        ),
        ('<h3 onclick="t()">Data</h3><div style="display:none"><a href="/e">Export</a></div>', "click"),
        ('<ul><li><a href="/data">Data</a><ul hidden><li><a href="/e">Export</a></ul></ul>', "hover"),
        ('<ul><li><span>Data</span><ul hidden><li><a href="/e">Export</a></ul></ul>', "hover"),
        (
            '<div><div><b onclick="t()">Look</b><b onclick="t()">Data</b><b onclick="t()">Sound</b></div>'
            "<div>Colours</div><div hidden><button>Export</button></div><div hidden>Volume</div></div>",
            "click",
        ),
        ("<button>Data</button><p>Hello</p><dialog><h2>Your data</h2><button>Export</button></dialog>", "click"),
    ],
)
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


@pytest.mark.parametrize(
    "trap",
    [
        '<a href="/account/logout">Leave account</a>',
        '<a href="/x?action=close">Account</a>',
        '<a href="/x" rel="nofollow">Account</a>',
        '<a href="/account.pdf">Account</a>',
        '<a href="mailto:help@shop.example">Account</a>',
        '<a href="https://other.example/" onclick="track()">Account</a>',
        '<button aria-expanded="false">Delete account</button>',
        '<button aria-pressed="false">Account</button>',
        "<form><button>Account</button></form>",
        '<label><input type="checkbox">Account</label><div hidden><a href="/p">Account privacy</a></div>',
        "<button>Konto löschen</button><p hidden>Gone</p><button>Boost</button>",
        '<div><button type="button">Back</button><button type="button">Next</button></div>',
        '<nav><button>Buy now</button><div class="dropdown"><button>Reboot</button></div></nav>',
    ],
)
def test_a_search_leaves_alone_what_might_change_something(trap):
    assert first_move(trap, "account privacy", insistent=True) is None


def test_only_a_search_opens_things_without_evidence():
    assert first_move(ELSE, "Export") is None
    assert first_move(ELSE, "Export", insistent=True) == ("click", "Delivery")
    assert first_move(ELSE.replace("false", "true"), "Export", insistent=True) != ("click", "Delivery")


def test_a_whole_name_that_is_hidden_beats_a_near_miss_in_view():
    markup = '<a href="/pp">Privacy policy</a><details><summary>You</summary><a href="/p">Privacy</a></details>'
    assert first_move(markup, "privacy") == ("click", "You")


def test_typed_text_is_not_left_behind():
    engine, form = Engine(lambda: None), '<input aria-label="Name" value="{}"><a href="/s">Settings</a>'
    goal = Goal("notification settings", insistent=True)
    assert told(next_move(goal, scene_of(form.format("Ann"), engine), Trail())) == ("click", "Settings")
    assert next_move(goal, scene_of(form.format("Ann Lee"), engine), Trail()) is None


def test_pages_on_until_nothing_changes():
    goal, pager = (
        Goal("Zoe", insistent=True),
        '<p>{}</p><div><a href="#">1</a> <a href="#">2</a> <a href="#">›</a></div>',
    )
    trail = Trail()
    for scene in (scene_of(pager.format("Ann")), scene_of(pager.format("Bob"))):
        move = next_move(goal, scene, trail)
        assert told(move) == ("click", "›")
        trail = trail.after(move, scene)
    assert next_move(goal, scene, trail) is None


def test_backs_out_of_a_dead_end_and_does_not_return():
    goal, home = Goal("privacy", insistent=True), scene_of('<a href="/a">Account</a>')
    trail = Trail().after(next_move(goal, home, Trail()), home)
    dead_end = scene_of("<h1>Account</h1>", url=SITE + "a")
    move = next_move(goal, dead_end, trail)
    assert told(move) == ("back", None)
    assert next_move(goal, home, trail.after(move, dead_end)) is None


@pytest.mark.parametrize(
    ("extra", "expected"),
    [('<button class="more"></button><ul hidden><li><button>Pin</button></ul>', "more"), ("", "Bob")],
)
def test_an_action_is_sought_in_its_own_row(extra, expected):
    scene = scene_of("".join(f'<div id="{who}"><a href="/{who}">{who}</a>{extra}</div>' for who in ("Ann", "Bob")))
    [row] = (node for node in scene.page.outline.order if node.attr("id") == "Bob")
    move = next_move(Goal("Pin", insistent=True, within=row.id), scene, Trail())
    assert told(move) == ("click", expected)
    assert row in scene.page.outline.ancestors(move.control.node)


def test_training_raises_the_reward():
    def mean_reward(weights):
        tasks = generated(TRAINING, range(2), experience=0)
        return mean(reward(Fork(Attempt(t, t.start)).follow(weights, lambda p: int(p.argmax()))[0]) for t in tasks)

    assert mean_reward(trained_weights()) > mean_reward(START)
    learned = train(generated(TRAINING, range(1)))
    assert learned.keys() > START.keys() and any(learned[name] for name in learned.keys() - START.keys())


ITEMS = "<li><button>View profile</button><li><button>Details</button><li><button>More like this</button>"


@pytest.mark.parametrize(
    "markup",
    [
        f"<button aria-expanded=true>Manage</button><ul class=dropdown-menu>{ITEMS}</ul>",
        f"<button aria-haspopup=menu aria-expanded=true>Manage</button><ul>{ITEMS}</ul>",
        f"<button aria-haspopup=true aria-expanded=true aria-controls=m>Manage</button><p>Ann</p><ul id=m>{ITEMS}</ul>",
        f"<button class=open>⋮</button><ul>{ITEMS}</ul>",
        f"<div class=tab><div class=popover><ul>{ITEMS}</ul></div></div>",
        "<button>Clear history</button><button>Reset settings</button><button>Save preferences</button>",
        "<button>Suspend account</button><button>Report profile</button><button>Export settings</button>",
    ],
)
def test_a_search_presses_no_command_that_is_named_like_a_place(markup):
    assert first_move(markup, "Invoices", insistent=True) is None


def test_an_item_with_a_submenu_is_still_opened():
    menu = f"<ul class=dropdown-menu>{ITEMS}<li><button aria-haspopup=menu>Billing</button></ul>"
    assert first_move(menu, "Invoices", insistent=True) == ("click", "Billing")


def test_a_submenu_is_not_taken_for_its_neighbours_panel():
    item = "<div onclick=f()>{}</div>".format
    submenu = f"<div>{item('Layout')}<div hidden>{item('Landscape')}</div></div>"
    assert first_move(f"<div>{item('Spellcheck')}{item('Reindex')}{submenu}</div>", "Landscape") == ("click", "Layout")
