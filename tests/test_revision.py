"""A page that is kept up through changes equals one read afresh."""

import random
from pathlib import Path

import pytest

from sayward.page import vicinity
from sayward.page.html import parse_html
from sayward.page.page import Page

WIDGETS = (Path(__file__).parent / "pages" / "widgets.html").read_text(encoding="utf-8")
FORM = """<form><p>Town:</p><input id=a><i id=b>Send <b>it</b></i><button aria-labelledby='b c'></button>
    <fieldset id=c><legend>Speed</legend><input type=radio name=s value=slow><input type=radio name=s>Quick
    <button>Go</button></fieldset><span><input type=range></span><label for=d>Agree</label><input type=checkbox id=d>
    <table><tr><td><th>Adult<th>Child<tr><td>Seats<td><input><td><select><option value=''>Meal<option>Fish</table>
    <div onclick=go()><span style='cursor: pointer'>Card</span></div></form>"""
ATTRIBUTES = {
    **dict.fromkeys(("id", "for", "aria-labelledby"), ("a", "b", "c", "d")),
    **dict.fromkeys(("aria-expanded", "aria-checked", "aria-hidden", "aria-disabled"), ("true", "false")),
    **dict.fromkeys(("disabled", "inert", "open", "onclick", "contenteditable", "href", "hidden"), ("",)),
    **dict.fromkeys(("aria-label", "title", "placeholder", "name", "class"), ("Colour", "Size *")),
    "role": ("button", "combobox", "checkbox", "slider", "alert"),
    "type": ("checkbox", "radio", "range", "hidden", "submit"),
    "tabindex": ("0", "-1"),
}
EDITS = "add add remove move share vanish shadow text attr attr attr attr flag flag listen value box".split()


def edited(tree, rng):
    everything = list(tree.nodes.values())
    tag = rng.choice(sorted({node.tag for node in everything}))
    node, other = rng.choice([n for n in everything if n.tag == tag]), rng.choice(everything)
    changed, removed = [], []

    def change(node, **facts):
        changed.append(node.model_copy(update=facts))

    def insert(child):
        at = rng.randint(0, len(node.children))
        change(node, children=[*node.children[:at], child, *node.children[at:]])

    def detach():
        for parent in (n for n in everything if other.id in n.children):
            change(parent, children=[child for child in parent.children if child != other.id])

    match rng.choice(EDITS):
        case "add":
            copies = [inner for inner, _ in tree.walk(other.id)][:12]
            ids = {inner.id: max(tree.nodes) + 1 + n for n, inner in enumerate(copies)}
            for inner in copies:
                children = [ids.get(c, c) for c in inner.children if c in ids or isinstance(c, str)]
                change(inner, id=ids[inner.id], children=children, shadow=None)
            insert(ids[other.id])
        case "remove" if other.id > 2:
            detach()
            removed = [inner.id for inner, _ in tree.walk(other.id)]
        case "move" if other.id > 2:
            detach()
            insert(other.id)
        # A page that changes while it is walked can list an element twice, or list one that has gone.
        case "share":
            insert(other.id)
        case "vanish" if other.id > 2:
            removed = [other.id]
        case "shadow" if node.tag in ("div", "span", "p", "nav"):
            change(node, shadow=node.children, children=[])
        case "text":
            words = rng.choice(["Name:", " ", "*", "Other words"])
            change(node, children=[words, *(child for child in node.children if isinstance(child, int))])
        case "attr":
            name = rng.choice([*ATTRIBUTES, "disabled", "disabled", "id"])
            attrs = {key: value for key, value in node.attrs.items() if key != name}
            change(node, attrs=attrs if name in node.attrs else attrs | {name: rng.choice(ATTRIBUTES[name])})
        case "flag":
            flag = rng.choice(["hidden", "checked", "covered", "pointer", "own_pointer", "inline"])
            change(node, **{flag: not getattr(node, flag)})
        case "listen":
            change(node, listens=() if node.listens else ("click", "keydown"))
        case "value":
            change(node, value=rng.choice(["", "on", "Typed"]))
        case "box":
            change(node, box=(rng.randrange(0, 300, 100), rng.randrange(0, 900, 30), 90, 20))
    return tree.updated(changed, removed, tree.view)


def laid_out(tree, rng):
    boxes = {n: (rng.randrange(0, 300, 100), rng.randrange(0, 9000, 30), 90, 20) for n in tree.nodes}
    return tree.updated([node.model_copy(update={"box": boxes[n]}) for n, node in tree.nodes.items()], [], tree.view)


def relations(page):
    return vars(page.outline) | {"ordering": page.outline.ordering.is_tangled}, page.text


@pytest.mark.parametrize("seed", range(40))
def test_a_revised_page_is_the_page_read_afresh(seed, monkeypatch):
    if seed % 4 == 0:
        monkeypatch.setattr(vicinity, "ELEMENTS_BESIDE", 3)
    rng = random.Random(seed)
    tree = laid_out(parse_html(FORM if seed % 2 else WIDGETS + FORM), rng)
    page, sound = Page(tree), tree
    for _ in range(60):
        # A tangled page is read afresh, so staying with one would prove little.
        sound = sound if page.outline.ordering.is_tangled else tree
        tree = sound
        for _ in range(rng.choice([1, 1, 3])):
            tree = edited(tree, rng)
        page, fresh = page.revised(tree), Page(tree)
        assert [vars(c) for c in page.controls] == [vars(c) for c in fresh.controls]
        assert relations(page) == relations(fresh)


def test_controls_away_from_a_change_are_not_read_again():
    tree = parse_html("<a href=#>Home</a><p><button>Edit</button></p><button>Save</button>")
    page = Page(tree)
    home, edit, save = page.controls
    emptied = page.outline.parent[edit.id].model_copy(update={"children": []})
    assert page.revised(tree.updated([emptied], [edit.id], tree.view)).controls == [home, save]


def test_captions_on_a_large_page_come_from_beside_above_and_the_table():
    filler = "<p>Filler</p>" * 1200
    rows = "<tr><td>Early<td><input><td><input>" + "<tr><td><td><td>" * 400 + "<tr><td>Late<td><input><td>"
    tree = parse_html(
        f"<div id=far>Postcode</div>{filler}<p>Town: <input></p>{filler}<input id=placed>{filler}"
        f"<table><tr><td><th>Adult<th>Child{rows}</table>"
    )
    boxes = {"far": (0, 5000, 90, 20), "placed": (100, 5000, 90, 20)}
    placed = [n.model_copy(update={"box": boxes[n.attr("id")]}) for n in tree.nodes.values() if n.attr("id")]
    labels = [control.label for control in Page(tree.updated(placed, [], tree.view)).controls]
    assert labels == ["Town", "Postcode", "Early Adult", "Early Child", "Late Adult"]
