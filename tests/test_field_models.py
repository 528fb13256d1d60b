import json

import pytest

from sayward.filling.form import find_fields
from sayward.filling.models import model_fields
from sayward.filling.packs import NO_PACKS, SitePacks
from sayward.page.html import parse_html
from sayward.page.page import Page

STOP = '<label>Stop <input name="stop" id="s1"></label>'
STOP_RULE = {"match": {"name": "stop", "id": "s1", "label": "stop"}, "values": [{"value": "Elm", "aliases": ["Tree"]}]}


def models(markup, packs=NO_PACKS, url="https://example.com/"):
    page = Page(parse_html(markup, url=url))
    return model_fields(page, find_fields(page), packs)


def said(model, text):
    return [entry.value for entry in model.values.exact(text)] if model.values else []


@pytest.fixture
def packed(tmp_path):
    def packed(*rules, site="example.com"):
        (tmp_path / "packs").mkdir(exist_ok=True)
        (tmp_path / "packs/a.json").write_text(json.dumps({"version": 1, "site": site, "fields": rules}))
        return SitePacks.load(tmp_path)

    return packed


def test_each_kind_of_field_gets_its_values():
    state, gift, fruit, country, phone = models(
        """<form><label>State <select autocomplete="address-level1"><option>OR<option>NY</select></label>
        <label><input type="checkbox"> Gift wrap</label>
        <label>Fruit <input list="f"></label><datalist id="f"><option>Quince</datalist>
        <label>Country <input autocomplete="country"></label>
        <label>Phone <input autocomplete="tel"></label></form>"""
    )
    assert (said(state, "new york"), said(state, "texas"), state.closed) == (["NY"], [], True)
    assert (said(gift, "no thanks"), gift.closed) == (["no"], True)
    assert (said(fruit, "quince"), fruit.closed) == (["Quince"], False)
    assert (said(country, "france"), country.closed, country.source) == (["France"], False, "prebuilt countries")
    assert (phone.values, phone.grammar) == (None, "phone.gram")


def test_a_field_borrows_the_list_of_another_form_only():
    menu = "<label>Branch <select><option>Elm<option>Oak</select></label>"
    box = "<label>Branch <input></label>"
    borrower = models(f"<form>{menu}</form><form>{box}</form>")[1]
    assert (said(borrower, "oak"), borrower.closed) == (["Oak"], False)
    assert said(models(f"<form>{menu}{box}</form>")[1], "oak") == []


def test_the_same_content_gives_the_same_value_set(packed):
    packs, menu = packed(STOP_RULE), '<label>Stop <select name="stop"><option>ELM<option>Oak</select></label>'
    first = models(menu, packs)[0]
    assert first.values is models(f"<p>News</p>{menu}", packs)[0].values
    assert (said(first, "tree"), len(first.values.entries), first.closed) == (["ELM"], 2, True)


@pytest.mark.parametrize(
    ("url", "applies"),
    [
        ("https://www.example.com/book?x=1", True),
        ("http://EXAMPLE.com:8080/", True),
        ("https://notexample.com/", False),
        ("https://shop.example.com/", False),
        ("https://example.com.other.test/example.com", False),
        ("https://example.com@other.test/", False),
        ("file:///example.com/form.html", False),
        ("", False),
    ],
)
def test_a_pack_keeps_to_its_site(packed, url, applies):
    assert said(models(STOP, packed(STOP_RULE), url)[0], "tree") == ["Elm"] * applies


@pytest.mark.parametrize(
    ("markup", "found"),
    [
        (f'<label>Note <input name="note"></label>{STOP}', [False, True]),
        ('<label>Stop * <input name="stop" id="r77"></label>', [True]),
        ('<label>Your stop <input name="stop"></label>', [True]),
        ('<label>Stop <input id="r77"></label>', [True]),
        ('<label>Stop <input name="last_stop"></label>', [False]),
        (f'<label>Other stop <input name="stop"></label>{STOP}', [False, True]),
    ],
)
def test_a_pack_finds_its_field_on_a_changed_page(packed, markup, found):
    assert [bool(said(model, "tree")) for model in models(markup, packed(STOP_RULE))] == found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version": 1, "fields": [', "is damaged"),
        ("[]", "is damaged"),
        ('{"version": 1, "fields": [{"match": {}, "prebuilt": "moons"}]}', "no such prebuilt"),
        ('{"version": 1, "fields": [{"match": {}, "type": "moon"}]}', "no such type"),
        ('{"version": 1, "fields": [{"match": {}, "values": [{"value": "a", "count": 0}]}]}', "at least 1"),
        ('{"version": 2, "fields": "anything"}', "newer Sayward"),
    ],
)
def test_a_bad_pack_is_reported_and_the_others_still_work(packed, tmp_path, caplog, text, message):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/bad.json").write_text(text)
    assert said(models(STOP, packed(STOP_RULE))[0], "tree") == ["Elm"]
    [warning] = caplog.messages
    assert message in warning and "bad.json" in warning and "\n" not in warning
