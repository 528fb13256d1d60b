"""Roles and names that Chromium's accessibility tree gives, or the role that its role is derived from."""

import pytest

from sayward.page.html import parse_html
from sayward.page.names import accessible_name
from sayward.page.outline import Outline
from sayward.page.revision import Inventory
from sayward.page.roles import role_of


@pytest.mark.parametrize(
    ("markup", "role", "name"),
    [
        ("<a id=it href=/b><img aria-labelledby=t></a><p id=t>Basket", "link", "Basket"),
        ("<input id=it type=image value=Go>", "button", "Go"),
        ("<button id=it aria-labelledby=t>x</button><i id=t title=Close></i>", "button", "Close"),
        ("<label for=it aria-label='Full name'>Name</label><input id=it>", "textbox", "Full name"),
        ("<fieldset id=it><legend><img alt=Card> details</legend></fieldset>", "group", "Card details"),
        ("<input id=it type=password list=old aria-label=Secret>", "textbox", "Secret"),
        ("<span id=it role=doc-backlink>Back</span>", "link", "Back"),
        ("<div id=it role=image aria-label=Chart></div>", "img", "Chart"),
        ("<div id=it role=treegrid aria-label=Mail></div>", "grid", "Mail"),
        ("<menu id=it><li>One</menu>", "list", ""),
    ],
)
def test_role_and_name(markup, role, name):
    outline = Outline(parse_html(markup))
    node = next(node for node in outline.order if node.attr("id") == "it")
    assert (role_of(node), accessible_name(node, role, outline)) == (role, name)


def test_a_borrowed_name_follows_its_source():
    tree = parse_html("<button><i aria-labelledby=t></i></button><p id=t>Play")
    source = next(node for node in tree.nodes.values() if node.tag == "p")
    changed = tree.updated([source.model_copy(update={"children": ["Pause"]})], [], tree.view)
    assert [control.name for control in Inventory.of(Outline(tree)).revised(changed).controls.values()] == ["Pause"]
