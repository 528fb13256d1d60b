from pathlib import Path

from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from sayward.page.html import parse_html
from sayward.page.page import Page
from sayward.page.tree import Node, Tree, View

WIDGETS = (Path(__file__).parent / "pages" / "widgets.html").read_text(encoding="utf-8")


def summary(page):
    return [
        (
            page.selector(c.id),
            c.role,
            c.name,
            c.text,
            c.value,
            c.checked,
            c.disabled,
            [o.text for o in c.options],
        )
        for c in page.controls
    ]


def test_roles_names_and_state():
    controls = Page(parse_html(WIDGETS)).controls
    assert [(c.role, c.name) for c in controls] == [
        *[("link", name) for name in ("Harbour Books", "New arrivals", "Reduced")],
        *[("button", name) for name in ("Close", "Basket", "Save")],
        *[("textbox", name) for name in ("Town", "Notes", "Gift message")],
        ("searchbox", "Find a book"),
        *[("combobox", name) for name in ("Month", "Size")],
        *[("checkbox", name) for name in ("Wrap it", "Styled")],
        ("radio", "Fast"),
        *[("button", name) for name in ("Submit", "Preview", "Go")],
        ("switch", "Dark mode"),
        *[("button", name) for name in ("Replies", "More detail")],
        ("textbox", "Review"),
        ("button", "Delivery"),
        *[("link", name) for name in ("One", "Two", "Three", "Mis", "nested")],
    ]
    values = {c.name: c.value for c in controls if c.value}
    assert values == {
        "Town": "Leeds",
        "Notes": "Ring twice",
        "Month": "May",
        "Size": "Large",
        "Review": "Good read",
    }
    assert [c.name for c in controls if c.checked] == ["Wrap it", "Dark mode"]
    assert [c.name for c in controls if c.disabled] == ["Fast"]


def test_snapshot_and_html_agree(visit):
    live, saved = visit(WIDGETS).page(), Page(parse_html(WIDGETS))
    assert summary(live) == summary(saved)
    assert live.text == saved.text
    assert "Delivery" in live.text and "Folded" not in live.text and "Gone" not in live.text


def test_changes_give_the_same_page_as_a_fresh_snapshot(visit):
    driver = visit(WIDGETS)
    document = driver.page().tree.document
    driver.evaluate("""
        document.querySelector('nav').remove();
        document.querySelector('details').open = true;
        document.querySelector('h1').after(Object.assign(document.createElement('button'), {textContent: 'Late'}));
        document.querySelector('main').append(document.querySelector('header'));
    """)
    changed = driver.page()
    assert changed.tree.document == document
    assert {"Late", "Rates"} <= {control.name for control in changed.controls}
    assert summary(changed) == summary(Page(parse_html(driver.evaluate("document.documentElement.outerHTML"))))


def test_secrets_stay_in_the_page(visit):
    driver = visit(
        "<input type=password id=p value=hunter2><input autocomplete=cc-number value=4111111111111111>"
        "<input type=hidden value=tok123><input name=otp value=987654>"
    )
    driver.evaluate("p.type = 'text'")
    everything = repr(driver.page().tree)
    assert not any(secret in everything for secret in ("hunter2", "4111111", "tok123", "987654"))


FRAGMENTS = [
    "<div>",
    "</div>",
    "<p>",
    "<table>",
    "<td>",
    "<b>",
    "</b>",
    "<button>x</button>",
    "<input>",
    "<svg>",
]
FRAGMENTS += [
    "<a href=a>",
    "</a>",
    "<input id=a>",
    "<div id=A>",
    "<i id='1 \"'>",
    "<o:p>",
    "<select><option>",
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25))
def test_selectors_match_one_element_of_any_markup(fragments):
    markup = "".join(fragments)
    page, soup = Page(parse_html(markup)), BeautifulSoup(markup, "html5lib")
    elements = soup.find_all(True)
    for control in page.controls:
        [match] = soup.select(page.selector(control.id))
        assert match is elements[control.id]


def test_deep_nesting_and_loops_do_not_hang():
    assert Page(parse_html("<div>" * 1500 + "<button>Deep")).controls[0].name == "Deep"
    nodes = {0: Node(id=0, tag="html", children=[1]), 1: Node(id=1, tag="button", children=["Loop", 0, 1, 7])}
    assert Page(Tree("", nodes, View())).controls[0].name == "Loop"


def test_the_guide_of_a_huge_page_follows_the_names_near_the_screen(engine):
    saved = parse_html("".join(f"<button>Row {n}</button>" for n in range(1500)) + "<input aria-label=Search>")
    placed = [node.model_copy(update={"box": (0, 20 * node.id, 90, 20)}) for node in saved.nodes.values()]
    tree = saved.updated(placed, [], View(viewport=(0, 0, 800, 600)))
    first = engine.prepare(tree)
    page = first.scene.page
    assert [c.name for c in page.near_view(1000).controls][-2:] == ["Row 999", "Search"]

    def keeps_guide(renamed):
        after = tree.updated([renamed.node.model_copy(update={"children": ["Other"]})], [], tree.view)
        return engine.prepare(after, first).expectation is first.expectation

    assert keeps_guide(page.controls[1400]) and not keeps_guide(page.controls[0])


def test_the_guide_is_kept_only_while_the_names_are(engine):
    first = engine.prepare(parse_html("<button>Edit</button>"))
    assert engine.prepare(parse_html("<p>News</p><button>Edit</button>"), first).expectation is first.expectation
    assert engine.prepare(parse_html("<button>Delete</button>"), first).expectation is not first.expectation
