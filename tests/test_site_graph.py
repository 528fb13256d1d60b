import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from sayward.engine import Engine
from sayward.errors import UserError
from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward.planning.policy import Trail, next_move
from sayward.protocol import Step
from sayward.sites.goal import Goal
from sayward.sites.graphs import SiteGraphs
from sayward.sites.states import State
from sayward.sites.store import Store
from training.practice_sites.simulator import Simulator, Window
from training.practice_sites.site import Site
from training.practice_sites.tasks import Attempt, Task, visit
from training.practice_sites.vocabulary import HELD_OUT

WAY = ["Account", "More", "Privacy"]


def page(path, markup, count=3, site="shop.example"):
    menu = f'<a href="/u/{count}">Account</a> <a href="/inbox">Inbox ({count})</a>'
    return Page(parse_html(menu + markup, url=f"https://{site}{path}"))


def account(inside="", count=3, **details):
    more = f'<button aria-expanded="{str(bool(inside)).lower()}">More</button>{inside}'
    return page(f"/u/{count}", f'<h1>Hello no. {count}</h1><a href="/o">Order 100{count}</a>{more}', count, **details)


def click(sites, before, name, after):
    [control] = (control for control in before.controls if control.label.startswith(name))
    sites.observe(before, Step(action="click", node=control.id), after)


def go_once(sites, change=lambda page: page, **details):
    pages = [page("/", "<h1>Shop</h1>", **details), account(**details), account('<a href="/p">Privacy</a>', **details)]
    pages = [*map(change, [*pages, page("/p", "<h1>Privacy</h1><button>Hide my age</button>", **details)])]
    for before, name, after in zip(pages, WAY, pages[1:], strict=False):
        click(sites, before, name, after)
    return sites


def scene(sites, on):
    return Engine(lambda: None, sites=sites).scene_of(on)


def route(sites, words="privacy", on=None):
    return sites.route(Goal(words), on or page("/", "<h1>Shop</h1>", count=8), None)


def stored(home):
    return b"".join(path.read_bytes() for path in home.iterdir()).lower()


def test_a_way_taken_once_is_known_after_a_restart_and_with_other_details(tmp_path):
    assert route(SiteGraphs(tmp_path)) == []
    go_once(SiteGraphs(tmp_path))
    sites = SiteGraphs(tmp_path)
    assert route(sites) == WAY
    assert route(sites, "hide my age") == [*WAY, "Hide my age"]
    assert sites.chart(account(count=77)).here is not None
    assert next_move(Goal("privacy"), scene(sites, account(count=77)), Trail()).control.label == "More"


def test_a_site_wide_link_serves_on_a_page_never_seen_but_not_on_another_site():
    sites = go_once(SiteGraphs())
    assert route(sites, on=page("/news", "<h1>News</h1>")) == WAY
    assert route(sites, on=page("/", "<h1>Shop</h1>", site="other.example")) == []


def test_a_way_survives_a_visit_to_another_tab_while_its_menu_is_open():
    sites, opened = go_once(SiteGraphs()), account('<a href="/p">Privacy</a>')
    go_once(sites, site="other.example")
    click(sites, opened, "Privacy", page("/p", "<h1>Privacy</h1>"))
    assert route(sites) == WAY


def test_pages_of_one_kind_are_one_state():
    sites, links = SiteGraphs(), '<a href="/f">Friends</a><a href="/g">Photos</a>'
    click(sites, page("/", '<a href="/people/ann">Ann</a>'), "Ann", page("/people/ann", f"<h1>Ann</h1>{links}"))
    assert sites.chart(page("/people/bob", f"<h1>Bob</h1>{links}")).here is not None
    assert sites.chart(page("/people/rules", "<h1>Rules</h1><button>Print</button>")).here is None


def test_a_menu_that_has_changed_is_repaired():
    sites = go_once(SiteGraphs())
    click(sites, account(), "More", account('<a href="/b">Badges</a>'))
    assert (route(sites), route(sites, "badges")) == ([], ["Account", "More", "Badges"])


def test_an_edge_is_dropped_when_it_leads_elsewhere_or_twice_nowhere():
    home = page("/", "<h1>Shop</h1>")
    sites = go_once(SiteGraphs())
    click(sites, home, "Account", page("/gone", "<h1>Not found</h1>"))
    assert route(sites) == []
    sites = go_once(SiteGraphs())
    click(sites, home, "Account", home)
    assert route(sites) == WAY
    click(sites, home, "Account", home)
    assert route(sites) == []


def test_a_click_that_changes_things_is_no_edge():
    sites = SiteGraphs()
    click(sites, page("/", "<button>Buy now</button>"), "Buy now", page("/done", "<h1>Receipt</h1>"))
    assert route(sites, "receipt", page("/", "<button>Buy now</button>")) == []


def test_typed_values_are_not_stored(tmp_path):
    sites = SiteGraphs(tmp_path)
    for value in ("", "gout"):
        sites.notice(page("/", f'<input aria-label="Ailment" value="{value}">'))
    found = page("/s/gout?q=eczema", '<h1>Gout</h1><a href="/e">Eczema cream</a><a href="/g">Gout diet</a>')
    click(sites, found, "Eczema", page("/e", "<title>Eczema</title><a href=/r>Reviews</a>"))
    assert b"reviews" in stored(tmp_path)
    assert b"gout" not in stored(tmp_path) and b"eczema" not in stored(tmp_path)


def test_nothing_is_learned_in_incognito(tmp_path):
    def incognito(seen):
        return Page(replace(seen.tree, view=seen.view.model_copy(update={"incognito": True})))

    assert route(go_once(SiteGraphs(tmp_path), incognito)) == []
    assert b"shop" not in stored(tmp_path)


def test_forgetting_erases_one_site_from_the_file(tmp_path):
    sites = go_once(go_once(SiteGraphs(tmp_path)), site="other.example")
    sites.forget(account())
    assert route(sites) == [] and b"shop.example" not in stored(tmp_path)
    assert route(sites, on=page("/", "", site="other.example")) == WAY
    sites.forget(account(site="other.example"))
    assert b"privacy" not in stored(tmp_path)


@pytest.mark.parametrize("is_newer", [True, False])
def test_a_newer_or_damaged_file_is_never_overwritten(tmp_path, caplog, is_newer):
    path = tmp_path / "sites.sqlite"
    if is_newer:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 2")
    else:
        path.write_bytes(b"not a database" * 100)
    before, sites = path.read_bytes(), go_once(SiteGraphs(tmp_path))
    assert route(sites) == WAY and ("newer Sayward" if is_newer else "kept aside") in caplog.text
    assert (path if is_newer else next(tmp_path.glob("*.damaged*"))).read_bytes() == before
    if is_newer:
        with pytest.raises(UserError, match="Delete it"):
            sites.forget(account())


def test_the_oldest_states_make_room(tmp_path):
    store = Store(tmp_path / "s", most_bytes=100_000)
    for number in range(40):
        store.save(f"site{number}", [State(str(number), (), "", (("name " * 1000,),))])
    assert (tmp_path / "s").stat().st_size <= 100_000
    assert store.states("site39") and not store.states("site0")


def test_several_threads_may_observe(tmp_path):
    sites = SiteGraphs(tmp_path)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: go_once(sites, site=f"{n}.example"), range(4)))
    assert all(route(sites, on=page("/", "", site=f"{n}.example")) == WAY for n in range(4))


def test_the_shortest_known_way_is_taken():
    site, sites = Site(Random(20_000), HELD_OUT), SiteGraphs()
    simulator, engine = Simulator(site), Engine(lambda: None, sites=sites)
    for place in site.places:
        last = visit(simulator, place, sites)
        click(sites, simulator.page(last), "Home", simulator.page(Window()))
    for place in site.places[:6]:
        attempt = Attempt(Task(Goal(place.name), simulator, engine, path=place.path), Window())
        while not attempt.result:
            seen = attempt.scene
            attempt = attempt.after(next_move(attempt.task.goal, seen, attempt.trail), seen)
        assert (attempt.result, attempt.trail.names) == ("right", place.way[:-1])
